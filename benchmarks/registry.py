"""The CPU time that a registry of 100,000 entries adds to a call, in each language and mixed."""

import argparse
import random
import statistics
import string
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from espnet_bisinger import Registry, parse_notes, pronounce, read_registry, underlay
from espnet_bisinger.lyrics import pinyin
from espnet_bisinger.lyrics.indonesian_speech import spoken_words
from espnet_bisinger.lyrics.japanese import tagged_spans
from espnet_bisinger.lyrics.phones import PHONES

CHARACTERS = [chr(code) for code in range(0x4E00, 0x9FA6)]
KANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモ"
LINES = 40


def entry(language: str, rng: random.Random) -> tuple[str, str]:
    size = rng.randint(2, 4)
    characters = "".join(rng.choices(CHARACTERS, k=size))
    if language == "zh":
        syllables = (each + rng.choice("12345") for each in rng.choices(pinyin.SYLLABLES, k=size))
        return characters, " ".join(syllables)
    if language == "ja":
        return characters, rng.choice(KANA) + "'" + "".join(rng.choices(KANA, k=size))
    words = ("".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 12))) for _ in range(3))
    surface = " ".join(list(words)[: rng.choice((1, 1, 2, 3))]).title()
    if language == "en":
        return surface, " ".join(rng.choices(PHONES, k=len(surface)))
    return surface, surface.replace("e", "ê")


def write_registry(path: Path, languages: list[str], count: int) -> None:
    rng, rows = random.Random(0), {}
    while len(rows) < count:
        surface, reading = entry(language := rng.choice(languages), rng)
        rows[surface] = f"{surface}\t{language}\t{reading}\n"
    path.write_text("".join(rows.values()), encoding="utf-8")


def sing(line: str, syllables: int, registry: Registry | None) -> None:
    melody = parse_notes("C4:0.5 " * syllables * LINES)
    pronounce(underlay(melody, f"{line}\n" * LINES, "line", registry=registry), registry=registry)


CALLS: dict[str, Callable[[Registry | None], object]] = {
    "en": partial(sing, "the morning light is on the hill", 8),
    "zh": partial(sing, "我在银行门口等你", 8),
    "id": partial(spoken_words, "Saya suka baju yang berwarna merah tua. " * LINES, "line"),
    "ja": partial(tagged_spans, "田中さんは橋を渡る。" * LINES, "line"),
    "en zh id ja": partial(sing, "我和你 from one world", 6),
}


def seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def added(call: Callable[[Registry | None], object], path: Path) -> float:
    return seconds(lambda: call(read_registry(path))) - seconds(lambda: call(None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    count = parser.parse_args().entries
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "registry.tsv"
        for languages, call in CALLS.items():
            write_registry(path, languages.split(), count)
            call(None)  # Dictionaries that any call needs are loaded once.
            first, *later = (added(call, path) for _ in range(3))
            print(f"{languages:12} first {first:.2f} s, then {statistics.mean(later):.2f} s")


if __name__ == "__main__":
    main()

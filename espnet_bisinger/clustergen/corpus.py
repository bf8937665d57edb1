"""From recordings with transcripts to the data directories of a speaking voice."""

import zlib
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.corpus.cache import digest
from espnet_bisinger.corpus.checks import checked
from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.load import attempt, safe_name, sift
from espnet_bisinger.corpus.prepare import SETS, TRAIN_SET
from espnet_bisinger.corpus.sound import common_gain, survey
from espnet_bisinger.corpus.tables import write_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_folder
from espnet_bisinger.lyrics.indonesian_phonemes import PHONEMES, SILENCE
from espnet_bisinger.lyrics.indonesian_speech import SpokenWord, spoken_words
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.markup import markdown_table
from espnet_bisinger.parallel import parallel_map

EVAL_SET = "eval"
ALL_SETS = (*SETS, EVAL_SET)
LARGEST_HELD_OUT_SHARE = 0.1

Source = tuple[str, Path, Callable[[], str]]
"""A recording's name and file, and what reads its text."""


@dataclass(frozen=True)
class Sentence:
    audio: Path
    text: str
    words: Sequence[SpokenWord]
    seconds: float
    gain: float
    rate: int
    notices: Sequence[str]


def check_sentences(
    sources: Sequence[Source], path: Path, registry: Registry | None, cache: Path, jobs: int
) -> tuple[dict[str, Sentence], list[tuple[str, str]]]:
    """Those that can be trained on, and the others with their reasons."""
    check = partial(attempt, partial(_check, registry, cache))
    outcomes = parallel_map(check, sources, jobs, "Checking")
    left_out: list[tuple[str, str]] = []
    return sift(zip(_keys(sources), outcomes, strict=True), left_out, path), left_out


def _keys(sources: Sequence[Source]) -> list[str]:
    """Names fit for a table and a file: the recording's own, unless another has it too."""
    stems = [safe_name(Path(name).name) for name, _, _ in sources]
    counts = Counter(stem.casefold() for stem in stems)
    return [
        stem if stem and counts[stem.casefold()] == 1 else f"{stem}_{digest(str(audio))[:8]}"
        for stem, (_, audio, _) in zip(stems, sources, strict=True)
    ]


def _check(registry: Registry | None, cache: Path, source: Source) -> Sentence:
    name, audio, read = source
    words, outcomes = spoken_words(text := " ".join(read().split()), "its text", registry)
    script = Script(tuple(word.syllables for word in words))
    sound = survey(Item(name, audio, "", name, False, lambda: script), cache)
    checked(script, sound)
    notices = [f"its e was guessed: {word.text}" for word in words if word.guessed]
    notices += map(str, outcomes)
    return Sentence(audio, text, words, sound.seconds, common_gain([sound]), sound.rate, notices)


def split(
    sentences: Mapping[str, Sentence], held_out: int, tests: Collection[str]
) -> dict[str, list[str]]:
    """The names in each set. With no `tests` given, they are drawn as dev is.

    Takes of one text stay together, in an order that looks random and is the same on every run.
    """
    takes: dict[str, list[str]] = {}
    for name, each in sentences.items():
        if name not in tests:
            takes.setdefault(" ".join(word.text for word in each.words), []).append(name)
    if len(takes) < len(ALL_SETS):
        raise InputError(f"a corpus needs {len(ALL_SETS)} different texts, and has {len(takes)}")
    groups = [takes[text] for text in sorted(takes, key=lambda text: zlib.crc32(text.encode()))]
    count = max(1, min(held_out, int(LARGEST_HELD_OUT_SHARE * len(groups))))
    given = [[name] for name in tests if name in sentences]
    test, rest = (given, groups) if given else (groups[:count], groups[count:])
    parts = rest[count:], rest[:count], test
    return {
        set_name: [name for group in part for name in group]
        for set_name, part in zip(ALL_SETS, parts, strict=True)
    }


def write_set(folder: Path, sentences: Mapping[str, Sentence]) -> None:
    """The audio is copied as mono, each recording at the same level."""
    with whole_folder(folder) as draft:
        for name, each in sentences.items():
            samples = each.gain * read_audio(each.audio, each.rate)
            write_audio(draft / "wav" / f"{name}.wav", samples, each.rate)
        write_table(draft / "wav.scp", {name: folder / "wav" / f"{name}.wav" for name in sentences})
        write_table(draft / "text", {name: each.text for name, each in sentences.items()})


def report(sets: Mapping[str, Mapping[str, Sentence]], left_out: Sequence[tuple[str, str]]) -> str:
    sizes = [
        (
            name,
            len(own),
            sum(each.words[-1].pause == "?" for each in own.values()),
            f"{sum(each.seconds for each in own.values()) / 60:.1f}",
        )
        for name, own in sets.items()
    ]
    words = (word for each in sets[TRAIN_SET].values() for word in each.words)
    heard = Counter(phone for word in words for each in word.syllables for phone in each.phones)
    notices = Counter(n for own in sets.values() for each in own.values() for n in each.notices)
    tables: dict[str, tuple[Sequence[str], Sequence[Sequence[object]]]] = {
        "Sets": (("Set", "Sentences", "Questions", "Minutes"), sizes),
        "Phonemes": (("Phoneme", "Trained on"), [(p, heard[p]) for p in PHONEMES if p != SILENCE]),
        "Left out": (("Recording", "Reason"), left_out),
        "Notices": (("Notice", "Count"), notices.most_common()),
    }
    sections = (
        f"## {title}\n\n{markdown_table(header, rows) if rows else 'None.'}\n"
        for title, (header, rows) in tables.items()
    )
    return "\n".join(["# Corpus\n", *sections])

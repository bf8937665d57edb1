"""Stage 1 of `tts: clustergen`: check the recordings, or make the demo's, and split them."""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file
from espnet_bisinger.markup import markdown_text
from espnet_bisinger.recipe.clustergen import CARD_OPENING
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import optional_registry, read_config
from espnet_bisinger.voice.card import CARD

logger = logging.getLogger("espnet_bisinger")

SMOKE_LINES = 4
DEMO_ORIGIN = "Synthetic speech: Kokoro-82M reading seeded lines of Indonesian dictionary words."


@dataclass(frozen=True)
class DataConfig:
    held_out: int
    demo_lines: int
    demo_tests: list[str]

    def __post_init__(self) -> None:
        if not all(type(count) is int and count > 0 for count in (self.held_out, self.demo_lines)):
            raise InputError("held_out and demo_lines are whole numbers from 1")
        if type(self.demo_tests) is not list or set(map(type, self.demo_tests)) - {str}:
            raise InputError("demo_tests is a list of sentences")


def data(
    config: Path,
    corpus: list,
    registry: str,
    cache: Path,
    voices: Path,
    out: Path,
    smoke: bool,
    jobs: int,
) -> None:
    from espnet_bisinger.clustergen import demo
    from espnet_bisinger.clustergen.corpus import check_sentences, report, split, write_set
    from espnet_bisinger.corpus.readers.folder import transcribed

    sizes, entries = read_config(config, DataConfig), optional_registry(registry)
    if folders := [_folder(each) for each in dict.fromkeys(corpus)]:
        sources, tests = [source for folder in folders for source in transcribed(folder)], {}
        origins = [f"The recordings in {markdown_text(f.resolve().name)}." for f in folders]
        if not sources:
            raise InputError(f"{folders[0]}: there are no recordings here")
        sources = sources[:: max(1, len(sources) // (5 * SMOKE_LINES))] if smoke else sources
    else:
        names = [f"line_{at:05d}" for at in range(SMOKE_LINES if smoke else sizes.demo_lines)]
        written = sizes.demo_tests[: 1 if smoke else None]
        tests = {f"test_{at:03d}": text for at, text in enumerate(written)}
        lines = {name: demo.draw_line(name) for name in names} | tests
        files = demo.speak_lines(lines, cache.absolute() / "speech", voices, jobs)
        sources = [(name, files[name], partial(str, text)) for name, text in lines.items()]
        origins = [DEMO_ORIGIN]
    where = folders[0] if folders else cache
    sentences, left_out = check_sentences(sources, where, entries, cache / "surveys", jobs)
    sets = {
        name: {key: sentences[key] for key in keys}
        for name, keys in split(sentences, sizes.held_out, tests).items()
    }
    for name, own in sets.items():
        write_set(out / name, own)
    card = CARD_OPENING + "".join(f"\n- {origin}" for origin in origins) + "\n"
    for name, text in (("REPORT.md", report(sets, left_out)), (CARD, card)):
        with whole_file(out / name) as draft:
            draft.write_text(text, encoding="utf-8")
    logger.info("%d recordings were left out; see %s", len(left_out), out / "REPORT.md")


def _folder(corpus: str) -> Path:
    kind, path = corpus.split(":", 1)
    if kind != "folder" or not Path(path).is_dir():
        raise InputError(f"{corpus}: a speaking voice learns from --corpus folder:FOLDER")
    return Path(path).absolute()


if __name__ == "__main__":
    run_stage(data)

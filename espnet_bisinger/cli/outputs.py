"""From the options to the files that `sing` writes, checked before any work."""

import os
from argparse import Namespace
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from espnet_bisinger.cli.arguments import AUDIO_FORMATS
from espnet_bisinger.cli.songs import sources
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import check_outputs, writing

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
TYPED_NAME = "song"


@dataclass(frozen=True)
class Output:
    audio: Path
    plot: Path | None
    renamed: bool


def plan_outputs(options: Namespace) -> list[Output]:
    """One for each song."""
    if options.output == "-":
        raise InputError("-: audio is not written to stdout; OUT is a .wav, a .flac or a folder")
    out = Path(options.output)
    stems = [source.stem if source else TYPED_NAME for source in sources(options)]
    with writing(out):
        is_folder = out.is_dir() or options.output.endswith(("/", os.sep)) or not out.suffix
    if is_folder or (len(stems) > 1 and _format(out) not in AUDIO_FORMATS):
        names = _distinct(stems)
        files = [out / f"{name}.{options.format or AUDIO_FORMATS[0]}" for name in names]
    else:
        _check_single_file(out, len(stems), options.format)
        names, files = stems, [out]
    outputs = [
        Output(audio, _plot_file(audio, options.plot), name != stem)
        for audio, name, stem in zip(files, names, stems, strict=True)
    ]
    check_outputs(
        (path for output in outputs for path in (output.audio, output.plot)),
        (*options.scores, options.lyrics_file, options.registry),
    )
    return outputs


def _format(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _check_single_file(out: Path, songs: int, wanted: str | None) -> None:
    if songs > 1:
        raise InputError(f"{out}: with {songs} scores, OUT is a folder and not one file")
    if _format(out) not in AUDIO_FORMATS:
        raise InputError(f"{out}: OUT ends in .wav or .flac, or in / for a folder")
    if wanted not in (None, _format(out)):
        raise InputError(f"{out}: the suffix disagrees with --format {wanted}")


def _distinct(stems: list[str]) -> list[str]:
    """Number the later ones of equal stems. Case is ignored, as many disks ignore it."""
    own = {stem.casefold() for stem in stems}
    names: dict[str, str] = {}
    for stem in stems:
        name, numbers = stem, count(2)
        while name.casefold() in names or (name != stem and name.casefold() in own):
            name = f"{stem}-{next(numbers)}"
        names[name.casefold()] = name
    return list(names.values())


def _plot_file(audio: Path, wanted: str | None) -> Path | None:
    if wanted is None:
        return None
    plot = Path(wanted) if wanted else audio.with_suffix(PLOT_SUFFIXES[0])
    if plot.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"{plot}: the FILE of --plot ends in one of {' '.join(PLOT_SUFFIXES)}")
    return plot

"""Pair the files of two folders into lines to measure."""

import logging
from pathlib import Path

from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.folders import audio_by_name, files_by_name, scores_by_name
from espnet_bisinger.evaluation.lines import Line
from espnet_bisinger.files import read_text
from espnet_bisinger.score import read_score

logger = logging.getLogger(__name__)

MOST_TEXT_BYTES = 100_000


def pair_folders(
    reference: Path,
    generated: Path,
    scores: Path | None = None,
    texts: Path | None = None,
    singers: Path | None = None,
    language: str = "",
) -> list[Line]:
    """A line for each recording in `reference` or, if it holds none, for each score.

    Scores and NAME.txt lie beside the recordings, unless a folder or a table of them is given.
    """
    recordings, made = audio_by_name(reference), audio_by_name(generated)
    written = scores_by_name(scores or reference)
    names = list(recordings or written)
    if not names:
        raise InputError(f"{reference}: no .wav or .flac files, and no scores")
    if made.keys().isdisjoint(names):
        raise InputError(f"{generated}: no audio is named as in {reference}, such as {names[0]}")
    for name in sorted(made.keys() - set(names)):
        logger.warning("%s: not measured, for %s has no such line", made[name], reference)
    words = _two_columns(texts) if texts else _texts_beside(reference, names)
    singer_of = _two_columns(singers) if singers else {}
    # A score brings its own words.
    for source, found in ((scores, written), (texts, {*words, *written}), (singers, singer_of)):
        if source and (lacking := [name for name in names if name not in found]):
            raise InputError(f"{source}: nothing for {lacking[0]} ({len(lacking)} of {len(names)})")
    wordless = [name for name in names if name not in written and not words.get(name)]
    if wordless and (words or written):
        logger.warning("%s: no words, so no lyric error, for %s", reference, ", ".join(wordless))
    return [
        Line(
            name,
            made.get(name, generated / f"{name}.wav"),
            recordings.get(name),
            read_score(written[name]) if name in written else None,
            words.get(name, ""),
            language,
            singer_of.get(name, ""),
        )
        for name in names
    ]


def _two_columns(path: Path) -> dict[str, str]:
    rows = read_table(path)
    if wide := [name for name, value in rows.items() if "\t" in value]:
        raise InputError(f"{path}: the row {wide[0]} has more than two columns")
    return rows


def _texts_beside(folder: Path, names: list[str]) -> dict[str, str]:
    paths = files_by_name(folder, (".txt",))
    return {
        name: " ".join(read_text(paths[name], MOST_TEXT_BYTES).split())
        for name in names
        if name in paths
    }

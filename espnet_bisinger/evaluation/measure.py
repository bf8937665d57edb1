"""Take every measure that each line allows. The networks are imported only where needed."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from espnet_bisinger.evaluation.acoustic import measure_sound
from espnet_bisinger.evaluation.lines import MIXED, Line
from espnet_bisinger.evaluation.results import Figure, LineResult
from espnet_bisinger.evaluation.sounds import read_at, read_audible
from espnet_bisinger.lyrics import SungNote, pronounce
from espnet_bisinger.parallel import parallel_map

if TYPE_CHECKING:
    from espnet_bisinger.evaluation.lyric_error import Whisper

logger = logging.getLogger(__name__)

CONSONANT_LEAD = 0.1
"""Seconds by which a syllable starts before its note."""


def measure(
    lines: Sequence[Line], whisper: str, jobs: int, cache: Path | None = None
) -> list[LineResult]:
    """With no `whisper` model, lyrics are not scored. `cache` keeps the references' analyses.

    Faulty generated audio gets the worst figures. A faulty reference or model is refused first.
    """
    for line in lines:
        if line.reference:
            read_audible(line.reference)
    notes = [pronounce(line.score, line.language or None) if line.score else [] for line in lines]
    listener = None
    if whisper and any(line.score or line.text for line in lines):
        from espnet_bisinger.evaluation.lyric_error import Whisper

        listener = Whisper(whisper)
    items = list(zip(lines, notes, strict=True))
    results = list(parallel_map(partial(measure_sound, cache), items, jobs, "Measuring"))
    for result in results:
        if result.problem:
            logger.warning("%s: %s; it counts against the system", result.audio, result.problem)
    results = list(map(_with_similarity, results))
    if listener is None:
        return results
    progress = tqdm(zip(results, notes, strict=True), "Listening", len(results), mininterval=2)
    return [_with_lyric_error(result, sung, listener) for result, sung in progress]


def _with_similarity(result: LineResult) -> LineResult:
    if result.reference is None:
        return result
    cosine = 0.0
    if not result.problem:
        from espnet_bisinger.evaluation.similarity import similarity, speaker_embedding

        cosine = similarity(*(speaker_embedding([p]) for p in (result.audio, result.reference)))
    return replace(result, figures=result.figures | {"similarity": Figure(cosine)})


def _with_lyric_error(
    result: LineResult, notes: Sequence[SungNote], whisper: "Whisper"
) -> LineResult:
    from espnet_bisinger.evaluation.lyric_error import RATE, count_errors, cut_clips

    heard = ""
    if result.text and not result.problem:
        clips = cut_clips(read_at(result.audio, RATE), _languages(result, notes), result.text)
        heard = " ".join(map(whisper.hear, clips))
    wrong, total = count_errors(result.text, heard, result.language)
    figure = {"lyric_error": Figure(wrong / total, total)} if total else {}
    return replace(result, heard=heard, figures=result.figures | figure)


def _languages(result: LineResult, notes: Sequence[SungNote]) -> list[tuple[float, str]]:
    """When each language starts. Whisper tends to translate half of a line that it hears whole."""
    if not notes:
        # With no times to cut at, a mixed line is heard as Mandarin, which often quotes English.
        return [(0.0, "zh" if result.language == MIXED else result.language or "en")]
    firsts = [next(run) for _, run in groupby(notes, lambda sung: sung.language)]
    return [(max(first.note.start - CONSONANT_LEAD, 0), first.language) for first in firsts]

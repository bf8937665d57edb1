"""Take every measure that each line allows."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.evaluation.acoustic import measure_sound, read_audible
from espnet_bisinger.evaluation.lines import MIXED, Line
from espnet_bisinger.evaluation.results import Figure, LineResult
from espnet_bisinger.lyrics import SungNote, pronounce
from espnet_bisinger.parallel import parallel_map

logger = logging.getLogger(__name__)

CONSONANT_LEAD = 0.1


def measure(
    lines: Sequence[Line], whisper: str, jobs: int, cache: Path | None = None
) -> list[LineResult]:
    """With no `whisper` model, lyrics are not scored. `cache` keeps the references' analyses.

    Faulty generated audio gets the worst figures. A faulty reference is refused before any work.
    """
    for line in lines:
        if line.reference:
            read_audible(line.reference)
    notes = [pronounce(line.score, line.language or None) if line.score else [] for line in lines]
    items = list(zip(lines, notes, strict=True))
    results = list(parallel_map(partial(measure_sound, cache), items, jobs, "Measuring"))
    for result in results:
        if result.problem:
            logger.warning("%s: %s; it counts against the system", result.audio, result.problem)
    results = list(map(_with_similarity, results))
    if whisper and any(result.text for result in results):
        return list(_with_lyric_errors(results, notes, whisper))
    return results


def _with_similarity(result: LineResult) -> LineResult:
    if result.reference is None:
        return result
    cosine = 0.0
    if not result.problem:
        from espnet_bisinger.evaluation.similarity import similarity, speaker_embedding

        cosine = similarity(*(speaker_embedding([p]) for p in (result.audio, result.reference)))
    return replace(result, figures=result.figures | {"similarity": Figure(cosine)})


def _with_lyric_errors(
    results: Sequence[LineResult], notes: Sequence[Sequence[SungNote]], whisper: str
) -> Iterator[LineResult]:
    from espnet_bisinger.evaluation.lyric_error import RATE, count_errors, cut_clips, transcribe

    clips = [
        cut_clips(
            read_audio(result.audio, RATE).astype(np.float32), _languages(result, sung), result.text
        )
        if result.text and not result.problem
        else []
        for result, sung in zip(results, notes, strict=True)
    ]
    transcripts = iter(transcribe([clip for line in clips for clip in line], whisper))
    for result, line in zip(results, clips, strict=True):
        heard = " ".join(next(transcripts) for _ in line)
        wrong, total = count_errors(result.text, heard, result.language)
        figure = {"lyric_error": Figure(wrong / total, total)} if total else {}
        yield replace(result, heard=heard, figures=result.figures | figure)


def _languages(result: LineResult, notes: Sequence[SungNote]) -> list[tuple[float, str]]:
    """When each language starts. Whisper tends to translate half of a line that it hears whole."""
    if not notes:
        # With no times to cut at, a mixed line is heard as Mandarin, which often quotes English.
        return [(0.0, "zh" if result.language == MIXED else result.language or "en")]
    firsts = [next(run) for _, run in groupby(notes, lambda sung: sung.language)]
    return [(max(first.note.start - CONSONANT_LEAD, 0), first.language) for first in firsts]

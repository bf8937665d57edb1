"""One line's measures that need no network: against its reference, and against its score."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import soxr

from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.distortion import (
    RATES,
    Analysis,
    Distortion,
    analyse,
    distortion,
    mcd,
    mel_cepstra,
)
from espnet_bisinger.evaluation.lines import Line, language_of, lyrics_of, one_language
from espnet_bisinger.evaluation.onsets import marked_onsets, onset_delays
from espnet_bisinger.evaluation.results import Figure, LineResult
from espnet_bisinger.evaluation.sounds import read_audible, read_sound
from espnet_bisinger.evaluation.tuning import IN_TUNE_CENTS, cents_off
from espnet_bisinger.files import whole_file
from espnet_bisinger.lyrics import SungNote

SCORE_RATE = 16_000
OCTAVE_CENTS, OCTAVE_LOG = 1200, float(np.log(2))
"""A note or a line with no pitch counts as an octave off."""


def measure_sound(cache: Path | None, item: tuple[Line, Sequence[SungNote]]) -> LineResult:
    line, notes = item
    result = _described(line, notes)
    try:
        samples, rate = read_audible(line.audio)
    except InputError as error:
        result = replace(result, problem=str(error).removeprefix(f"{line.audio}: "))
        samples, rate = np.zeros(SCORE_RATE), SCORE_RATE
    if notes:
        result.figures.update(_against_score(soxr.resample(samples, rate, SCORE_RATE), notes))
    if line.reference:
        reference = read_sound(line.reference)
        generated = None if result.problem else (samples, rate)
        result.figures.update(_against_reference(generated, reference, cache))
        result = replace(result, reference_digest=_digest(*reference))
    return result


def _described(line: Line, notes: Sequence[SungNote]) -> LineResult:
    if line.score:
        text, language = lyrics_of(line.score), one_language(sung.language for sung in notes)
    else:
        text, language = line.text, line.language or language_of(line.text)
    written = tuple((s.note.start, s.note.end, s.note.midi, s.note.lyric) for s in notes)
    return LineResult(
        line.name, language, line.singer, line.audio, {}, text, "", written, line.reference
    )


def _against_score(samples: np.ndarray, notes: Sequence[SungNote]) -> dict[str, Figure]:
    cents = cents_off(samples, SCORE_RATE, [sung.note for sung in notes])
    values = {
        "in_tune": cents <= IN_TUNE_CENTS,
        "pitch_error": np.minimum(cents, OCTAVE_CENTS),
        "onset_error": 1000 * np.abs(onset_delays(samples, SCORE_RATE, marked_onsets(notes))),
    }
    return {key: Figure(float(each.mean()), len(each)) for key, each in values.items() if len(each)}


def _against_reference(
    generated: tuple[np.ndarray, int] | None, reference: tuple[np.ndarray, int], cache: Path | None
) -> dict[str, Figure]:
    """As in ESPnet, the generated audio's rate is the one that both are analysed at."""
    rate = min(RATES, key=lambda known: abs(known - (generated or reference)[1]))
    samples = soxr.resample(*reference, rate)
    theirs = _cached_analysis(samples, rate, cache)
    if generated:
        found = distortion(analyse(soxr.resample(*generated, rate), rate), theirs)
    else:
        silence = mel_cepstra(np.zeros_like(samples), rate)
        found = Distortion(mcd(silence, theirs.cepstra), np.nan, 1.0, 0.0)
    if np.isnan(found.log_f0_rmse):
        found = found._replace(log_f0_rmse=OCTAVE_LOG)
    figures = {key: Figure(value) for key, value in found._asdict().items()}
    if not theirs.hertz.any():
        del figures["log_f0_rmse"]
    return figures


def _cached_analysis(samples: np.ndarray, rate: int, cache: Path | None) -> Analysis:
    if cache is None:
        return analyse(samples, rate)
    path = cache / f"{_digest(samples, rate)}.npz"
    if not path.exists():
        with whole_file(path) as draft:
            np.savez(draft, *analyse(samples, rate))
    with np.load(path) as stored:
        return Analysis(*stored.values())


def _digest(samples: np.ndarray, rate: int) -> str:
    return f"{hashlib.sha256(samples.tobytes()).hexdigest()[:20]}_{rate}"

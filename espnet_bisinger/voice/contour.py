"""The sung pitch, by rule: glides between notes, vibrato on long ones, and a slight drift."""

from collections.abc import Sequence

import numpy as np

from espnet_bisinger.audio.pitch import to_hertz
from espnet_bisinger.voice.beats import Beat

GLIDE_SECONDS = 0.09
GLIDE_SHARE = 0.35
"""The most of a short note that a glide may take."""
GLIDE_BEFORE_BEAT = 0.8
"""Singers move early, so as to be on pitch when the vowel opens."""
VIBRATO_HERTZ, VIBRATO_HERTZ_SPREAD = 5.7, 0.2
VIBRATO_SECONDS, VIBRATO_SEMITONES = (0.05, 0.45, 1.5), (0, 0.45, 0.6)
"""How far vibrato swings each way, at these times into a note."""
VIBRATO_FADE_SECONDS = 0.08
DRIFT_SEMITONES = 0.07
DRIFT_SECONDS = 0.15


def pitch_contour(beats: Sequence[Beat], times: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Hertz at each of `times`, rests included."""
    notes = [(beat.start, beat.end, beat.midi) for beat in beats if not beat.is_rest]
    starts, ends, midi = np.array(notes, float).T
    semitones = _glides(starts, ends, midi, times) + _vibrato(starts, ends, times, rng)
    return to_hertz(semitones + DRIFT_SEMITONES * drift(times, rng)).astype(np.float32)


def drift(times: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A slow wander of about 1 either way: no voice holds quite still."""
    knots = np.arange(times[0], times[-1] + DRIFT_SECONDS, DRIFT_SECONDS)
    return np.interp(times, knots, rng.standard_normal(len(knots)))


def _glides(
    starts: np.ndarray, ends: np.ndarray, midi: np.ndarray, times: np.ndarray
) -> np.ndarray:
    lengths = ends - starts
    glides = np.minimum(GLIDE_SECONDS, GLIDE_SHARE * np.minimum(lengths[:-1], lengths[1:]))
    # Across a rest the pitch moves early, in the silence before any opening consonant.
    leaves = ends[:-1] - GLIDE_BEFORE_BEAT * glides + np.minimum(starts[1:] - ends[:-1], glides)
    knots = np.column_stack([np.append(starts[0], leaves + glides), np.append(leaves, ends[-1])])
    place = np.interp(times, knots.ravel(), np.arange(len(midi)).repeat(2))
    whole, part = np.divmod(place, 1)
    return np.interp(whole + np.sin(part * np.pi / 2) ** 2, np.arange(len(midi)), midi)


def _vibrato(
    starts: np.ndarray, ends: np.ndarray, times: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    note = np.maximum(np.searchsorted(starts, times, "right") - 1, 0)
    age, left = times - starts[note], ends[note] - times
    depth = np.interp(age, VIBRATO_SECONDS, VIBRATO_SEMITONES)
    rates = rng.normal(VIBRATO_HERTZ, VIBRATO_HERTZ_SPREAD, len(starts))
    return (
        depth * np.clip(left / VIBRATO_FADE_SECONDS, 0, 1) * np.sin(2 * np.pi * rates[note] * age)
    )

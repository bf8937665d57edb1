"""Pseudo-singing (paper 3.4.3) that changes time as well as pitch, the way a singer would."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.corpus.colour import sung_colour
from espnet_bisinger.corpus.melody import compose, singing_range
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, Speech, SpokenSyllable, load_frames
from espnet_bisinger.corpus.synthetic import save_utterance
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.lyrics.phones import NASALS, SUSTAINED, VOWELS, Syllable
from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.contour import pitch_contour
from espnet_bisinger.voice.timing import fit

CONSONANT_STRETCH = 1.1
"""Real singers' consonants are about as long as those of slow speech."""
MEDIAL_SECONDS = (0.11, 0.16)
"""Longer than in speech, or a model blurs the medial into the vowel after it."""
DIPHTHONGS = ("AW", "AY", "EY", "OW", "OY")
CLOSING_NASAL_SHARE, CLOSING_NASAL_SECONDS = 0.3, 0.25
"""A closing nasal takes at least this share of its note, up to this length."""
HUM_SHARE = 0.03
"""How often a closing nasal gets a note of its own. Speech has no other hums to learn from."""
CUT_SHARE = 0.6
"""How often a pause ends an utterance rather than becoming a rest in it."""
LONGEST_PHRASE = 24
"""Syllables after which every pause ends an utterance."""
HELD_SHARE = 0.2
"""The part of a spoken vowel that is drawn out."""
EDGE_PACE, EDGE_SHARE, EDGE_SLOWS_UNTIL_FRAMES = 1.3, 0.15, 120
"""The rest of it is this much slower than in speech, plus this share of the vowel's stretch."""
VOWEL_LOG_POWER = np.log(0.08**2)
LEVELLING = 0.85
"""Sung vowels are of much the same strength, whatever their stress or tone in speech."""
RELEASE_FRAMES = 5
FADED_LOG_POWER = np.log(10**1.2)
"""A sustained phone is over once it is this far, 12 dB, below its peak."""
SHORTEST_PAUSE_FRAMES = 8


def pseudo_sing(speech: Speech, melodies: int, folder: Path) -> list[Utterance]:
    """Sing `speech` to that many seeded tunes, writing audio and features into `folder`."""
    recording, rate = speech.recording, SPEECH_SETTINGS.frame_rate
    rng = np.random.default_rng(zlib.crc32(recording.name.encode()))
    spoken_features = load_frames(speech.features).features
    syllables = without_fades(speech.syllables, world.log_power(spoken_features, SPEECH_SETTINGS))
    utterances: list[Utterance] = []
    for _ in range(melodies):
        for phrase in _phrases(syllables, rng):
            beats = compose(phrase, singing_range(recording.singer, speech.pitch), rng)
            features, edges = stretch(spoken_features, phrase, beats)
            hertz = pitch_contour(beats, np.arange(len(features)) / rate, rng)
            features = sung_colour(features, hertz)
            name = f"{recording.name}_{len(utterances):02d}"
            origin = name, recording.singer, "pseudo-singing", recording.song or recording.name
            utterances.append(save_utterance(folder, *origin, beats, edges, features, hertz))
    return utterances


def without_fades(spoken: Sequence[SpokenSyllable], power: np.ndarray) -> list[SpokenSyllable]:
    """Speech dies away into a pause, and an aligner counts that as the phone before it.
    Drawn out, the fade would teach a singer to stop in the middle of a phrase's last note.
    """
    kept = []
    next_starts = [*(each.edges[0] for each in spoken[1:]), np.inf]
    for each, next_start in zip(spoken, next_starts, strict=True):
        start, stop = each.edges[-2:]
        own = power[start:stop]
        end = start + int(np.flatnonzero(own > own.max() - FADED_LOG_POWER)[-1]) + 1
        fades = each.syllable.phones[-1] in SUSTAINED and next_start - end >= SHORTEST_PAUSE_FRAMES
        kept.append(replace(each, edges=(*each.edges[:-1], end)) if fades else each)
    return kept


def _phrases(
    spoken: Sequence[SpokenSyllable], rng: np.random.Generator
) -> Iterator[list[SpokenSyllable]]:
    phrase: list[SpokenSyllable] = []
    for syllable in spoken:
        paused = phrase and syllable.edges[0] > phrase[-1].edges[-1]
        if paused and (len(phrase) >= LONGEST_PHRASE or rng.random() < CUT_SHARE):
            yield phrase
            phrase = []
        hums = syllable.syllable.phones[-1] in NASALS and rng.random() < HUM_SHARE
        phrase += _with_hum(syllable) if hums else [syllable]
    yield phrase


def _with_hum(spoken: SpokenSyllable) -> list[SpokenSyllable]:
    syllable = spoken.syllable
    if syllable.nucleus == len(syllable.phones) - 1:
        return [spoken]
    return [
        SpokenSyllable(replace(syllable, phones=syllable.phones[:-1]), spoken.edges[:-1]),
        SpokenSyllable(Syllable(syllable.phones[-1:], 0, syllable.language), spoken.edges[-2:]),
    ]


def stretch(
    features: np.ndarray, spoken: Sequence[SpokenSyllable], beats: Sequence[Beat]
) -> tuple[np.ndarray, np.ndarray]:
    """Warp spoken features onto `beats`. Also return the frame edges of the sung phones."""
    sources = _sources(spoken, beats)
    edges = fit(beats, _wanted_seconds(beats, sources), SPEECH_SETTINGS.frame_rate)
    power = world.log_power(features, SPEECH_SETTINGS)
    strength = power + 3 * features[:, world.VOICING]
    read_at, gains = np.zeros(edges[-1]), []
    silent, voiced = np.zeros(edges[-1], bool), np.zeros(edges[-1], bool)
    for beat, at, source, start, stop in _runs(beats, sources, edges):
        if beat.is_rest:
            silent[start:stop] = True
            read_at[start:stop] = source[0] + np.arange(stop - start).clip(
                max=source[1] - source[0]
            )
        elif at == beat.held:
            centre = _steady_frame(strength, source, beat)
            read_at[start:stop] = _hold(source, centre, stop - start)
            gain = LEVELLING * (VOWEL_LOG_POWER - power[centre])
            gains += [(start, gain), (stop - 1, gain)]
            voiced[start:stop] = True
        else:
            read_at[start:stop] = _evenly(*source, stop - start)
    sung = world.between(features, read_at)
    sung[:, world.ENVELOPE] += np.interp(np.arange(len(sung)), *np.transpose(gains))[:, None]
    sung[voiced, world.VOICING] = 1
    return _silence(sung, silent), edges


def _sources(spoken: Sequence[SpokenSyllable], beats: Sequence[Beat]) -> list[tuple[int, int]]:
    """The spoken frames of each sung phone. A rest gets those just after the sound before it."""
    spans = (span for syllable in spoken for span in pairwise(syllable.edges))
    sources: list[tuple[int, int]] = []
    for beat in beats:
        if beat.is_rest:
            sources.append((sources[-1][1], sources[-1][1] + RELEASE_FRAMES) if sources else (0, 0))
        else:
            sources += sources[-1:] if beat.slur else []
            sources += [next(spans) for _ in beat.phones[beat.slur :]]
    return sources


def _wanted_seconds(beats: Sequence[Beat], sources: list[tuple[int, int]]) -> np.ndarray:
    seconds = np.diff(sources)[:, 0] * CONSONANT_STRETCH / SPEECH_SETTINGS.frame_rate
    phones = [(beat, at, phone) for beat in beats for at, phone in enumerate(beat.phones)]
    for index, (beat, at, phone) in enumerate(phones):
        if phone in VOWELS:  # Any vowel that is not held is a Mandarin medial.
            seconds[index] = np.clip(seconds[index], *MEDIAL_SECONDS)
        elif phone in NASALS and at > beat.held:
            least = min(CLOSING_NASAL_SHARE * (beat.end - beat.start), CLOSING_NASAL_SECONDS)
            seconds[index] = max(seconds[index], least)
    return seconds


def _runs(
    beats: Sequence[Beat], sources: list[tuple[int, int]], edges: np.ndarray
) -> Iterator[tuple[Beat, int, tuple[int, int], int, int]]:
    """Each phone's beat, place in it, spoken frames and sung frames, a melisma's vowel as one."""
    places = [(beat, at) for beat in beats for at in range(len(beat.phones))]
    firsts = [index for index, (beat, at) in enumerate(places) if at or not beat.slur]
    for first, following in pairwise([*firsts, len(places)]):
        yield *places[first], sources[first], edges[first], edges[following]


def _steady_frame(strength: np.ndarray, source: tuple[int, int], beat: Beat) -> int:
    """A strong, voiced frame near the middle; in a diphthong, within its first part."""
    start, stop = source
    glides = beat.phones[beat.held] in DIPHTHONGS or beat.phones[beat.lead :] == ("UW", "IY")
    # After a medial the vowel opens with the rest of the glide.
    wanted = (0.33 if glides else 0.5) + 0.1 * (beat.held > beat.lead)
    distance = (np.arange(stop - start) + 0.5) / (stop - start) - wanted
    return start + int(np.argmax(strength[start:stop] - (distance / 0.15) ** 2))


def _hold(source: tuple[int, int], centre: int, frames: int) -> np.ndarray:
    """Enter and leave the vowel not far from its spoken pace, and linger around `centre`."""
    start, stop = source
    length = stop - start
    slowest = min(frames, EDGE_SLOWS_UNTIL_FRAMES) / length
    pace = min(frames / length, EDGE_PACE + EDGE_SHARE * (slowest - EDGE_PACE))
    before = np.clip(centre + 0.5 - start - HELD_SHARE * length / 2, 0, (1 - HELD_SHARE) * length)
    after = (1 - HELD_SHARE) * length - before
    sung = (0, before * pace, frames - after * pace, frames)
    return (
        np.interp(np.arange(frames) + 0.5, sung, (start, start + before, stop - after, stop)) - 0.5
    )


def _evenly(start: float, stop: float, frames: int) -> np.ndarray:
    return start - 0.5 + (np.arange(frames) + 0.5) * (stop - start) / max(frames, 1)


def _silence(sung: np.ndarray, silent: np.ndarray) -> np.ndarray:
    """Fade into each rest, which may have held a breath or a click."""
    frames = np.arange(len(sung))
    last_sound = np.maximum.accumulate(np.where(silent, -RELEASE_FRAMES, frames))
    kept = np.clip(1 - (frames - last_sound) / RELEASE_FRAMES, 0, 1)[:, None]
    floor = np.log(world.POWER_FLOOR)
    sung[:, world.ENVELOPE] = floor + kept * np.maximum(sung[:, world.ENVELOPE] - floor, 0)
    sung[kept[:, 0] == 0, world.VOICING] = 0
    return sung

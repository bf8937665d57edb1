"""Mei's renditions of a word in a carrier, one for each way to say it, for the judge to compare."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from espnet_bisinger.corpus.aligner import Aligner
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.hearing import measure, observe
from espnet_bisinger.pronunciation.notation import every_accent, moras, phrases
from espnet_bisinger.pronunciation.screen import Prompt
from espnet_bisinger.pronunciation.speech import (
    MORA_ENDS,
    PAUSE,
    PITCH,
    PITCH_UNIT,
    VOICING,
    Speech,
)

AUDIBLE_SEMITONES = 1.0
"""In about half of all carriers, Mei says two accents with less than this between them."""
MOST_CARRIER_DRAWS = 8


@dataclass(frozen=True)
class Contour:
    """(moras, places) in semitones, and how much of each mora's vowel was voiced."""

    semitones: np.ndarray
    voicing: np.ndarray

    @classmethod
    def of(cls, speech: Speech, span: slice) -> "Contour":
        vowels = speech.prosody[np.isin(speech.names, (PAUSE, *MORA_ENDS))][span]
        return cls(vowels[:, PITCH] * PITCH_UNIT, vowels[:, VOICING])

    def distance(self, other: "Contour") -> float:
        """RMS semitones where this one is voiced, once the mean difference is taken out."""
        gaps = self.semitones - other.semitones
        weights = np.broadcast_to(self.voicing[:, None] + 1e-6, gaps.shape)
        spread = np.average((gaps - np.average(gaps, weights=weights)) ** 2, weights=weights)
        return float(np.sqrt(spread))


@dataclass(frozen=True)
class Case:
    """`samples` and `speech` are Mei's for the word's own reading. `contours` has every reading."""

    prompt: Prompt
    samples: np.ndarray
    speech: Speech
    contours: dict[str, Contour]

    @property
    def is_audible(self) -> bool:
        """Whether Mei herself sets the word's own accent apart from every other."""
        own = self.contours[self.prompt.word.reading]
        others = (each for each in self.contours.values() if each is not own)
        return all(own.distance(each) >= AUDIBLE_SEMITONES for each in others)


def build_case(aligner: Aligner, prompt: Prompt) -> Case:
    *_, case = _growing(aligner, prompt)
    return case


def first_and_audible(aligner: Aligner, prompts: Sequence[Prompt]) -> tuple[Case, Case]:
    """One word's first carrier, and the first in which its accent is audible, if it has one.

    Only Mei is heard here, so the choice favours no arm.
    """
    first = build_case(aligner, prompts[0])
    if not first.is_audible:
        for prompt in prompts[1:]:
            for case in _growing(aligner, prompt):
                if not case.is_audible:
                    break
            else:
                return first, case
    return first, first


def _growing(aligner: Aligner, prompt: Prompt) -> Iterator[Case]:
    """The case with one more reading each time, the most alike first, so that a miss is cheap."""
    word = prompt.word

    def fall(reading: str) -> int:
        return phrases(reading)[0].nucleus or len(moras(word.kana)) + 1

    def rendition(reading: str) -> tuple[np.ndarray, Speech, Contour]:
        script = prompt.carrier.script(replace(word, reading=reading))
        samples, phones = mei.speak(script), mei.phones(script)
        speech, span = measure(aligner, observe(samples), phones), prompt.find(phones)
        assert span is not None
        return samples, speech, Contour.of(speech, span)

    samples, speech, own = rendition(word.reading)
    contours = {word.reading: own}
    others = [each for each in every_accent(word.kana) if each != word.reading]
    for reading in sorted(others, key=lambda each: abs(fall(each) - fall(word.reading))):
        contours = contours | {reading: rendition(reading)[-1]}
        yield Case(prompt, samples, speech, contours)

"""Judge reading and accent from audio alone.

The recogniser must hear the reading. The accent is that of whichever of Mei's renditions, one for
each way to say the word in the same carrier, has the nearest pitch over the word and its particle.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from espnet_bisinger.corpus.aligner import Aligner
from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.hearing import measure, observe
from espnet_bisinger.pronunciation.recogniser import Recogniser
from espnet_bisinger.pronunciation.screen import Prompt
from espnet_bisinger.pronunciation.speech import (
    MORA_ENDS,
    PAUSE,
    PITCH,
    PITCH_UNIT,
    VOICING,
    Speech,
)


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
class Rendition:
    samples: np.ndarray
    speech: Speech
    contour: Contour


@dataclass(frozen=True)
class Verdict:
    """`reading` has the marks of the accent that was heard."""

    reading: str
    contour: Contour


@dataclass(frozen=True)
class Judge:
    recogniser: Recogniser
    aligner: Aligner

    def renditions(self, prompt: Prompt, readings: Sequence[str]) -> dict[str, Rendition]:
        found = {}
        for reading in readings:
            script = prompt.carrier.script(replace(prompt.word, reading=reading))
            samples, phones = mei.speak(script), mei.phones(script)
            speech, span = measure(self.aligner, observe(samples), phones), prompt.find(phones)
            assert span is not None
            found[reading] = Rendition(samples, speech, Contour.of(speech, span))
        return found

    def verdict(
        self, samples: np.ndarray, prompt: Prompt, renditions: dict[str, Rendition]
    ) -> Verdict | None:
        """None if the reading is not heard."""
        observation = observe(samples)
        phones = self.recogniser.hear(observation.mel)
        if (span := prompt.find(phones)) is None:
            return None
        try:
            contour = Contour.of(measure(self.aligner, observation, phones), span)
        except InputError:  # More phones were heard than fit in the audio.
            return None
        nearest = min(renditions, key=lambda each: contour.distance(renditions[each].contour))
        return Verdict(nearest, contour)

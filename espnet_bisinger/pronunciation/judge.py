"""Judge reading and accent from audio alone.

The recogniser must hear the reading. The accent is that of whichever of Mei's renditions, one for
each way to say the word in the same carrier, has the nearest pitch over the word and its particle.
"""

from dataclasses import dataclass

import numpy as np

from espnet_bisinger.corpus.aligner import Aligner
from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation.hearing import measure, observe
from espnet_bisinger.pronunciation.recogniser import Recogniser
from espnet_bisinger.pronunciation.renditions import Case, Contour


@dataclass(frozen=True)
class Verdict:
    """`reading` has the marks of the accent that was heard."""

    reading: str
    contour: Contour


@dataclass(frozen=True)
class Judge:
    recogniser: Recogniser
    aligner: Aligner

    def verdict(self, samples: np.ndarray | None, case: Case) -> Verdict | None:
        """None if nothing was said, the rate guard objects, or the reading is not heard."""
        if samples is None or case.prompt.drags(samples):
            return None
        observation = observe(samples)
        phones = self.recogniser.hear(observation.mel)
        if (span := case.prompt.find(phones)) is None:
            return None
        try:
            contour = Contour.of(measure(self.aligner, observation, phones), span)
        except InputError:  # More phones were heard than fit in the audio.
            return None
        nearest = min(case.contours, key=lambda each: contour.distance(case.contours[each]))
        return Verdict(nearest, contour)

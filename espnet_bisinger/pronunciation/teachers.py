"""Self-distilled teachers (2.2): the frozen backbone's own takes of plain carriers."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from espnet_bisinger.pronunciation.backbone import Backbone, Take
from espnet_bisinger.pronunciation.carriers import Word, draw_carrier
from espnet_bisinger.pronunciation.notation import tag
from espnet_bisinger.pronunciation.screen import Prompt

MOST_REDRAWS = 5
PASSED, DRAGGED, MISREAD = OUTCOMES = ("passed", "dragged", "misread")
_FILE = "teachers.npz"


@dataclass(frozen=True)
class Teacher:
    """`target` was said for the plain carrier, and is to be said for `tagged`."""

    tagged: str
    target: Any


@dataclass(frozen=True)
class Attempt:
    prompt: Prompt
    redraw: int
    take: Take
    outcome: str

    @property
    def teacher(self) -> Teacher:
        return Teacher(self.prompt.carrier.text(tag(self.prompt.word.reading)), self.take.target)


def draw_prompts(
    words: Sequence[Word], others: Sequence[Word], letters: set[str], seed: str
) -> list[Prompt]:
    """A short carrier for each word, written in `letters`. Any second noun is one of `others`."""
    rng = random.Random(seed)
    drawn = (draw_carrier(rng, rng.randint(1, 2), lambda: rng.choice(others)) for _ in count())
    readable = (carrier for carrier in drawn if letters.issuperset(carrier.text("")))
    return list(map(Prompt.of, words, readable))


def attempts(
    backbone: Backbone, prompts: Sequence[Prompt], hear: Callable[[np.ndarray], list[str]]
) -> Iterator[Attempt]:
    """Each prompt stops at its first pass: no take is ever ranked against another.

    Only the reading is checked, so a take with the wrong accent passes, as in the paper.
    """
    for prompt in tqdm(prompts, "Drawing teachers", mininterval=10):
        tokens = backbone.tokenize(prompt.plain)
        for redraw in range(1 + MOST_REDRAWS):
            take = backbone.say(tokens, redraw)
            if prompt.drags(take.samples):
                outcome = DRAGGED
            else:
                outcome = PASSED if prompt.find(hear(take.samples)) else MISREAD
            yield Attempt(prompt, redraw, take, outcome)
            if outcome == PASSED:
                break


def save_teachers(teachers: Sequence[Teacher], folder: Path) -> None:
    """For a backbone whose targets are arrays."""
    np.savez(
        folder / _FILE, [each.tagged for each in teachers], *(each.target for each in teachers)
    )


def load_teachers(folder: Path) -> list[Teacher]:
    texts, *targets = np.load(folder / _FILE).values()
    return list(map(Teacher, texts.tolist(), targets))

"""The experiments of section 4. Each gives one row of plain values for each word."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.distortion import mcd, mel_cepstra
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.adapter import Adapted
from espnet_bisinger.pronunciation.carriers import Word
from espnet_bisinger.pronunciation.judge import Judge
from espnet_bisinger.pronunciation.notation import BREAK, FALL, moras, tag
from espnet_bisinger.pronunciation.renditions import Case, first_and_audible
from espnet_bisinger.pronunciation.screen import Prompt
from espnet_bisinger.pronunciation.speech import AUDIO, Speech
from espnet_bisinger.pronunciation.words import LONGEST_COMPOUND

Row = dict[str, Any]
NO_EDIT, KANA, UNTRAINED, UNMARKED, TAG, CEILING = ARMS = (
    "no edit",
    "plain kana",
    "tag before training",
    "tag without its mark",
    "tag",
    "ceiling",
)


@dataclass(frozen=True)
class Experiments:
    """`render` makes the ceiling: Mei's own phones, lengths and pitch, as the backbone sounds."""

    trained: Adapted
    untrained: Adapted
    render: Callable[[Speech], np.ndarray]
    judge: Judge

    def run(
        self,
        unseen: Sequence[Sequence[Prompt]],
        compounds: Sequence[Prompt],
        known: Sequence[Prompt],
        folder: Path,
        jobs: int,
    ) -> dict[str, list[Row]]:
        """Each unseen word comes with several carriers to choose from."""
        # One pool makes all of Mei's renditions, as each worker takes seconds to start.
        carriers = [*unseen, *([prompt] for prompt in (*compounds, *known))]
        choose = partial(first_and_audible, self.judge.aligner)
        pairs = parallel_map(choose, carriers, jobs, "Words")
        cases = (first for first, _ in pairs)
        return {
            "unseen": self._unseen_words(islice(pairs, len(unseen)), folder),
            "compounds": self._compounds(islice(cases, len(compounds))),
            "known": self._known_words(cases),
        }

    def _unseen_words(self, pairs: Iterable[tuple[Case, Case]], folder: Path) -> list[Row]:
        """Sections 4.3 and 4.4. A row's `heard` has, for each arm, a reading or None."""
        rows: list[Row] = []
        for first, case in pairs:
            name, audio = f"word_{len(rows):03}", self._arms(case)
            for arm, samples in audio.items():
                if samples is not None:
                    write_audio(folder / arm.replace(" ", "_") / f"{name}.wav", samples, AUDIO.rate)
            heard = self._heard(audio, case)
            word = case.prompt.word
            done = {word.kana: heard[UNMARKED], word.reading: heard[TAG]}
            rest = {each: self._say(case, tag(each)) for each in case.contours if each not in done}
            found = {
                "name": name,
                "refused": audio[NO_EDIT] is None,
                "audible": case.is_audible,
                "heard": heard,
                "every_accent": done | self._heard(rest, case),
                "first_carrier": heard if first is case else self._heard(self._arms(first), first),
            }
            rows.append(_about(case) | found)
        return rows

    def _compounds(self, cases: Iterable[Case]) -> list[Row]:
        """Each is asked for as two phrases, and again as one, which keeps only its first fall."""
        rows = []
        for case in cases:
            word = case.prompt.word
            head, fall, tail = word.reading.replace(BREAK, "").partition(FALL)
            joined = head + fall + tail.replace(FALL, "")
            audio = {
                "split": self._say(case, tag(word.reading)),
                "joined": self._say(case, tag(joined)),
                KANA: self._say(case, word.kana),
                CEILING: self.render(case.speech),
            }
            rows.append(_about(case) | {"joined": joined, "heard": self._heard(audio, case)})
        return rows

    def _known_words(self, cases: Iterable[Case]) -> list[Row]:
        """Section 4.5. Distances from Mei's own rendition give the moves a scale."""
        rows = []
        for case in cases:
            reading, plain = case.prompt.word.reading, self._say(case, case.prompt.word.text)
            before = self.judge.verdict(plain, case)
            rows.append(row := _about(case) | {"heard": {NO_EDIT: before and before.reading}})
            if plain is None or before is None or before.reading != reading:
                continue
            tagged = self._say(case, tag(reading))
            after = self.judge.verdict(tagged, case)
            row["heard"][TAG] = after and after.reading
            if tagged is not None and after is not None:
                distance = before.contour.distance
                row[TAG] = _moved(plain, tagged, distance(after.contour))
                row[mei.NAME] = _moved(plain, case.samples, distance(case.contours[reading]))
        return rows

    def _arms(self, case: Case) -> dict[str, np.ndarray | None]:
        word = case.prompt.word
        return {
            NO_EDIT: self._say(case, word.text),
            KANA: self._say(case, word.kana),
            UNTRAINED: self._say(case, tag(word.reading), self.untrained),
            UNMARKED: self._say(case, tag(word.kana)),
            TAG: self._say(case, tag(word.reading)),
            CEILING: self.render(case.speech),
        }

    def _say(self, case: Case, written: str, model: Adapted | None = None) -> np.ndarray | None:
        try:
            return (model or self.trained).say(case.prompt.carrier.text(written)).samples
        except InputError:  # A character that the backbone has no token for. It counts as a miss.
            return None

    def _heard(self, audio: Mapping[str, np.ndarray | None], case: Case) -> dict[str, str | None]:
        verdicts = {arm: self.judge.verdict(samples, case) for arm, samples in audio.items()}
        return {arm: each.reading if each else None for arm, each in verdicts.items()}


def pair_up(words: Sequence[Word], count: int) -> list[Word]:
    """Compounds of two accent phrases."""
    fitting = [
        (first, second)
        for first in words
        for second in words
        if first != second and len(moras(first.kana + second.kana)) <= LONGEST_COMPOUND
    ]
    return [
        Word(first.text + second.text, first.reading + BREAK + second.reading)
        for first, second in random.Random(0).sample(fitting, min(count, len(fitting)))
    ]


def _about(case: Case) -> Row:
    word, text = case.prompt.word, case.prompt.plain
    return {"text": text, "word": word.text, "reading": word.reading, "type": word.accent_type}


def _moved(plain: np.ndarray, other: np.ndarray, semitones: float) -> Row:
    decibels = mcd(mel_cepstra(plain, AUDIO.rate), mel_cepstra(other, AUDIO.rate))
    return {"semitones": semitones, "mcd": decibels}

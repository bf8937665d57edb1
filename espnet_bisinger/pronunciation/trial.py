"""The experiments of section 4. Each gives one row of plain values for each word."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.distortion import mcd, mel_cepstra
from espnet_bisinger.pronunciation.adapter import Adapted
from espnet_bisinger.pronunciation.carriers import Word
from espnet_bisinger.pronunciation.judge import Judge, Rendition, Verdict
from espnet_bisinger.pronunciation.notation import BREAK, FALL, every_accent, moras, tag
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

    def unseen_words(self, prompts: Sequence[Prompt], folder: Path) -> list[Row]:
        """Sections 4.3 and 4.4. A row's `heard` has, for each arm, a reading or None."""
        rows = []
        for number, prompt in enumerate(tqdm(prompts, "Unseen words", mininterval=10)):
            word, name = prompt.word, f"word_{number:03}"
            renditions = self.judge.renditions(prompt, every_accent(word.kana))
            asked = {each: _say(self.trained, prompt, tag(each)) for each in renditions}
            audio = {
                NO_EDIT: _say(self.trained, prompt, word.text),
                KANA: _say(self.trained, prompt, word.kana),
                UNTRAINED: _say(self.untrained, prompt, tag(word.reading)),
                UNMARKED: asked[word.kana],
                TAG: asked[word.reading],
                CEILING: self.render(renditions[word.reading].speech),
            }
            for arm, samples in audio.items():
                if samples is not None:
                    write_audio(folder / arm.replace(" ", "_") / f"{name}.wav", samples, AUDIO.rate)
            rows.append(
                _about(prompt)
                | {
                    "name": name,
                    "refused": audio[NO_EDIT] is None,
                    "heard": self._heard(audio, prompt, renditions),
                    "every_accent": self._heard(asked, prompt, renditions),
                }
            )
        return rows

    def compounds(self, prompts: Sequence[Prompt]) -> list[Row]:
        """Each is asked for as two phrases, and again as one, which keeps only its first fall."""
        rows = []
        for prompt in tqdm(prompts, "Compounds", mininterval=10):
            split = prompt.word.reading
            head, fall, tail = split.replace(BREAK, "").partition(FALL)
            joined = head + fall + tail.replace(FALL, "")
            renditions = self.judge.renditions(prompt, [split, *every_accent(prompt.word.kana)])
            audio = {
                "split": _say(self.trained, prompt, tag(split)),
                "joined": _say(self.trained, prompt, tag(joined)),
                KANA: _say(self.trained, prompt, prompt.word.kana),
                CEILING: self.render(renditions[split].speech),
            }
            heard = self._heard(audio, prompt, renditions)
            rows.append(_about(prompt) | {"joined": joined, "heard": heard})
        return rows

    def known_words(self, prompts: Sequence[Prompt]) -> list[Row]:
        """Section 4.5. Distances from Mei's own rendition give the moves a scale."""
        rows = []
        for prompt in tqdm(prompts, "Known words", mininterval=10):
            word = prompt.word
            renditions = self.judge.renditions(prompt, every_accent(word.kana))
            plain = self.trained.say(prompt.plain).samples
            before = self._verdict(plain, prompt, renditions)
            rows.append(row := _about(prompt) | {"heard": {NO_EDIT: before and before.reading}})
            if before is None or before.reading != word.reading:
                continue
            tagged = _say(self.trained, prompt, tag(word.reading))
            after = self._verdict(tagged, prompt, renditions)
            row["heard"][TAG] = after and after.reading
            if tagged is not None and after is not None:
                own = renditions[word.reading]
                row[TAG] = _moved(plain, tagged, before.contour.distance(after.contour))
                row["Mei"] = _moved(plain, own.samples, before.contour.distance(own.contour))
        return rows

    def _heard(
        self, audio: dict[str, Any], prompt: Prompt, renditions: dict[str, Rendition]
    ) -> dict[str, str | None]:
        verdicts = {arm: self._verdict(each, prompt, renditions) for arm, each in audio.items()}
        return {arm: each.reading if each else None for arm, each in verdicts.items()}

    def _verdict(
        self, samples: np.ndarray | None, prompt: Prompt, renditions: dict[str, Rendition]
    ) -> Verdict | None:
        if samples is None or prompt.drags(samples):
            return None
        return self.judge.verdict(samples, prompt, renditions)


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


def _say(model: Adapted, prompt: Prompt, written: str) -> np.ndarray | None:
    try:
        return model.say(prompt.carrier.text(written)).samples
    except InputError:  # A character that the backbone has no token for. It counts as a miss.
        return None


def _about(prompt: Prompt) -> Row:
    word = prompt.word
    return {
        "text": prompt.plain,
        "word": word.text,
        "reading": word.reading,
        "type": word.accent_type,
    }


def _moved(plain: np.ndarray, other: np.ndarray, semitones: float) -> Row:
    decibels = mcd(mel_cepstra(plain, AUDIO.rate), mel_cepstra(other, AUDIO.rate))
    return {"semitones": semitones, "mcd": decibels}

"""From a corpus's own phone labels, ARPAbet or pinyin, to syllables of CMU phones."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np

from espnet_bisinger.corpus.item import Script
from espnet_bisinger.corpus.utterance import LabelledSyllable, Segment
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import english, pinyin
from espnet_bisinger.lyrics.phones import NASALS, PHONES, VOWELS, Syllable
from espnet_bisinger.score.opencpop import INITIALS
from espnet_bisinger.voice.beats import Span

ROUNDING = 0.005
"""Seconds. Labels that are this close touch."""
_PAUSE = re.compile(r"<?(sp\d?|ap|ep|sil|pau|br|breath|exh|eps|[cv]?trash|)>?", re.IGNORECASE)
_CATCHES = frozenset("q cl vf gs glottalstop".split())
"""Glottal stops, closures and fry, which CMU counts as part of a neighbouring phone."""
# fmt: off
_DIALECT = {
    "AX": "AH", "AXR": "ER", "IX": "IH", "UX": "UW", "DX": "D", "NX": "N", "HV": "HH", "WH": "W",
    "EL": "AH L", "EM": "AH M", "TR": "T R", "DR": "D R",
}
_FINALS = {
    "iou": "iu", "uei": "ui", "uen": "un", "ii": "i", "iii": "i", "i0": "i", "ir": "i",
    "E": "e", "En": "an",
}
_ALONE = {"i": "yi", "in": "yin", "ing": "ying", "iu": "you", "u": "wu", "ui": "wei", "un": "wen"}
# fmt: on
_GLIDES = {"i": "y", "u": "w", "v": "yu"}


@dataclass(frozen=True, slots=True)
class Label:
    """`phone` is as the corpus writes it. A `slur` carries the label before it onto a new note."""

    start: float
    end: float
    phone: str
    slur: bool = False


@dataclass(frozen=True, slots=True)
class _Sound:
    symbol: str
    language: str
    times: tuple[float, ...]


def main_language(phones: Iterable[str]) -> str:
    """The language of untagged phones. `ao` and `sh` are in both, but most vowels are in one."""
    plain = [phone for phone in phones if _untagged(phone, "") == (phone, "")]
    mandarin = sum(not _arpabet(phone) and bool(_spelling("", phone)) for phone in plain)
    arpabet = sum(bool(_arpabet(phone)) and not _is_pinyin(phone) for phone in plain)
    return "zh" if mandarin > arpabet else "en"


def labelled_script(
    labels: Sequence[Label],
    language: str,
    notes: Iterable[Span] = (),
    word_starts: Sequence[float] = (),
) -> Script:
    """Without `word_starts`, each syllable counts as a word."""
    _check_order(labels)
    words: list[list[LabelledSyllable]] = []
    for run in _runs(_sounds(labels, language), word_starts):
        is_pinyin = run[0].language == "zh" and not all(sound.symbol in PHONES for sound in run)
        found = list(_pinyin_syllables(run) if is_pinyin else _cmu_syllables(run))
        words += [found] if word_starts and found else [[each] for each in found]
    if not words:
        raise InputError("the labels hold no syllable")
    return Script(
        tuple(tuple(each.syllable for each in word) for word in words),
        tuple(each for word in words for each in word),
        labels[-1].end,
        tuple(note for note in notes if note[2] > 0),
    )


def _check_order(labels: Sequence[Label]) -> None:
    reached = 0.0
    for label in labels:
        if not max(reached - ROUNDING, 0) <= label.start <= label.end:
            raise InputError(
                f"the label {label.phone!r} from {label.start:g} to {label.end:g} s is out of order"
            )
        reached = label.end


def _sounds(labels: Sequence[Label], main: str) -> list[_Sound]:
    """All but pauses, with slurs and catches joined to the phones that they belong to."""
    sounds: list[_Sound] = []
    catch = None
    for label in labels:
        symbol, language = _untagged(label.phone, main)
        start = label.start
        if touches := bool(sounds) and start - sounds[-1].times[-1] < ROUNDING:
            start = sounds[-1].times[-1]
        if _PAUSE.fullmatch(symbol):
            catch = None
        elif symbol.lower() in _CATCHES and (symbol, language) != ("q", "zh"):
            catch = start if catch is None else catch
        elif label.slur and touches and symbol == sounds[-1].symbol:
            sounds[-1] = replace(sounds[-1], times=(*sounds[-1].times, label.end))
        else:
            sounds.append(_Sound(symbol, language, (start if catch is None else catch, label.end)))
            catch = None
    return sounds


def _untagged(phone: str, main: str) -> tuple[str, str]:
    if match := re.fullmatch("(en|zh)/(.+)", phone):
        return match[2], match[1]
    if match := re.fullmatch("(.+)_(en|zh)", phone):
        return match[1], match[2]
    # Capitals are how a Mandarin corpus sets its English phones apart.
    return phone, "en" if main and phone.rstrip("012") in PHONES else main


def _runs(sounds: Sequence[_Sound], word_starts: Sequence[float]) -> Iterator[Sequence[_Sound]]:
    """Cut wherever a syllable cannot go on: at a pause, a new word or another language."""
    words = [bisect_left(word_starts, (each.times[0] + each.times[-1]) / 2) for each in sounds]
    firsts = [
        at
        for at, sound in enumerate(sounds)
        if at == 0
        or sound.times[0] > sounds[at - 1].times[-1]
        or (sound.language, words[at]) != (sounds[at - 1].language, words[at - 1])
    ]
    return (sounds[first:stop] for first, stop in pairwise([*firsts, len(sounds)]))


def _arpabet(symbol: str) -> list[str]:
    plain = symbol.upper().rstrip("0123")
    return [plain] if plain in PHONES else _DIALECT.get(plain, "").split()


def _cmu_syllables(run: Sequence[_Sound]) -> Iterator[LabelledSyllable]:
    phones: list[str] = []
    segments: list[Segment] = []
    for sound in run:
        if not (own := _arpabet(sound.symbol)):
            raise _unknown(sound)
        phones += own
        edges = np.linspace(sound.times[0], sound.times[-1], len(own) + 1).tolist()
        segments += map(Segment, pairwise(edges) if own[1:] else [sound.times])
    syllables: Sequence[Syllable]
    if VOWELS.isdisjoint(phones):  # A hum, or a stray consonant that no note could hold.
        hums = [at for at, phone in enumerate(phones) if phone in NASALS]
        syllables = [Syllable(tuple(phones), at, run[0].language) for at in hums[-1:]]
    elif run[0].language == "zh":
        syllables = [pinyin.from_phones(tuple(phones))]
    else:
        syllables = english.syllables(phones)
    remaining = iter(segments)
    for syllable in syllables:
        yield LabelledSyllable(syllable, tuple(islice(remaining, len(syllable.phones))))


def _pinyin_syllables(run: Sequence[_Sound]) -> Iterator[LabelledSyllable]:
    at = 0
    while at < len(run):
        first, *final = run[at : at + 2]
        if (
            final
            and first.symbol in INITIALS
            and (both := _spelling(first.symbol, final[0].symbol))
        ):
            syllable, opening = pinyin.syllable(both), 2 if first.symbol == "c" else 1
            closing = Segment(final[0].times, len(syllable.phones) - opening)
            segments: tuple[Segment, ...] = (Segment(first.times, opening), closing)
        elif alone := _spelling("", first.symbol):
            syllable = pinyin.syllable(alone)
            segments = (Segment(first.times, len(syllable.phones)),)
        else:
            raise _unknown(first)
        yield LabelledSyllable(syllable, segments)
        at += len(segments)


def _spelling(initial: str, written: str) -> str:
    """The pinyin of an initial and a final in any corpus's notation; empty if there is none."""
    final = _FINALS.get(written) or re.sub("[1-6]$", "", written)
    ending = "r" if final.endswith("r") and final != "er" else ""
    final = final.removesuffix(ending)
    final = _FINALS.get(final, final)
    if not final or (initial and final in INITIALS):
        return ""
    alone = _ALONE.get(final) or _GLIDES.get(final[0], final[0]) + final[1:]
    spellings = [initial + final] if initial else []
    spellings += [alone] if initial in ("", "y", "w") and alone.startswith(initial) else []
    spellings += [initial + "o"] if initial and final == "uo" else []
    return next((each + ending for each in spellings if pinyin.is_syllable(each + ending)), "")


def _is_pinyin(symbol: str) -> bool:
    return symbol in INITIALS or bool(_spelling("", symbol))


def _unknown(sound: _Sound) -> InputError:
    cause = (
        "marks a word that the aligner did not know"
        if sound.symbol == "spn"
        else "does not read as ARPAbet or pinyin"
    )
    return InputError(f"the label {sound.symbol!r} at {sound.times[0]:.2f} s {cause}")

"""Mark the spans of Japanese text that a registry or an inline tag gives a reading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import kana
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.router import Outcome, Unit, route
from espnet_bisinger.lyrics.tokens import normalised

_TAG = re.compile(r"(?:[|｜](?P<word>[^][|｜［］\n]+))?[\[［](?P<reading>[^][［］\n]*)[]］]")
_SENTENCE = re.compile(r"[^。！？\x00-\x1f]{1,1000}")  # The analyser refuses a long text.


@dataclass(frozen=True, slots=True)
class Span:
    """`reading` is None for text that is left as it is."""

    text: str
    reading: str | None


@dataclass(frozen=True, slots=True)
class _Morpheme:
    text: str
    is_noun: bool = False
    joins_noun: bool = False
    as_suffix: str = ""
    tag: str | None = None


def tagged_spans(
    text: str, source: str, registry: Registry | None = None
) -> tuple[list[Span], list[Outcome]]:
    """The spans' texts, joined, are `text` less its inline tags.

    `箸[ハ'シ]` tags the word before it, and `|東京都[トーキョ'ート]` all from the bar.
    """
    morphemes = _tagged(text, source, analyse_all=registry is not None)
    readings = {range(at, at + 1): each.tag for at, each in enumerate(morphemes) if each.tag}
    outcomes = []
    if registry is not None:
        spoken = [at for at, each in enumerate(morphemes) if each.text.strip()]
        units = [_unit(morphemes, at, source) for at in spoken]
        outcomes = route(units, registry, ["ja"])
        for each in outcomes:
            if each.fired:
                readings[range(spoken[each.units[0]], spoken[each.units[-1]] + 1)] = each.reading
    owners = {at: covered for covered in readings for at in covered}
    spans = [
        Span("".join(morphemes[at].text for at in run), readings[covered] if covered else None)
        for covered, run in groupby(range(len(morphemes)), owners.get)
    ]
    return spans, outcomes


def _unit(morphemes: Sequence[_Morpheme], at: int, source: str) -> Unit:
    own, following = morphemes[at], morphemes[at + 1 : at + 2]
    space = " " if following and following[0].text.isspace() else ""
    return Unit(own.text, space, source, "ja", own.tag is not None, as_suffix=own.as_suffix)


def _tagged(text: str, source: str, analyse_all: bool) -> list[_Morpheme]:
    morphemes: list[_Morpheme] = []
    *parts, rest = _TAG.split(text)
    if any(re.search("[][［］]", plain) for plain in (*parts[::3], rest)):
        raise InputError(f"{source}: a reading needs both its brackets")
    for before, word, written in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        plain = list(_analysed(before)) if analyse_all or not word else [_Morpheme(before)]
        word, reading = word or _take_last_word(plain), normalised(written).strip()
        cause = kana.fault(word, reading) if word.strip() else "a reading must follow its word"
        if cause:
            raise InputError(f"{source}: cannot read {f'{word[:40]}[{written[:40]}]'!r}: {cause}")
        morphemes += [*plain, _Morpheme(word, tag=reading)]
    morphemes += _analysed(rest) if analyse_all else [_Morpheme(rest)]
    return [each for each in morphemes if each.text]


def _take_last_word(morphemes: list[_Morpheme]) -> str:
    """A compound noun is one word."""
    word = morphemes.pop() if morphemes else _Morpheme("")
    while word.joins_noun and morphemes and morphemes[-1].is_noun:
        before = morphemes.pop()
        word = replace(before, text=before.text + word.text)
    return word.text


def _analysed(text: str) -> Iterator[_Morpheme]:
    """All of `text`: what the analyser passes over comes as a morpheme too."""
    import pyopenjtalk  # Only Japanese text needs it, and the base install lacks it.

    done = 0
    for sentence in _SENTENCE.finditer(text):
        for found in pyopenjtalk.g2p_mapping(sentence[0], use_vanilla=True):
            start, end = (sentence.start() + offset for offset in found["char_span"])
            if not done <= start < end:  # the 十 that 23 gains
                continue
            if done < start:
                yield _Morpheme(text[done:start])
            is_noun, is_attached = found["pos"] in ("名詞", "接頭詞"), found["chain_flag"] == 1
            sound = found["pron"].replace("’", "")  # It marks a devoiced vowel.
            is_suffix = found["pos_group1"] == "接尾" and is_attached and done == start
            suffix = sound if is_suffix and not kana.fault("", sound) else ""
            yield _Morpheme(text[start:end], is_noun, is_noun and is_attached, suffix)
            done = end
    if done < len(text):
        yield _Morpheme(text[done:])

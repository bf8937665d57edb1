"""From a user's text to the sentences that a voice is given, with tags where the router fired."""

import logging
import re
import unicodedata
from collections.abc import Collection

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.japanese import tagged_spans
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.pronunciation.notation import tag

logger = logging.getLogger(__name__)

KANJI_RUN = "[一-鿿々]+"
MOST_LISTED = 20
LONGEST_SENTENCE = 1000
_PUNCTUATION = str.maketrans(
    dict.fromkeys(".!", "。")
    | dict.fromkeys(",;:()—―", "、")
    | dict.fromkeys("『【“", "「")
    | dict.fromkeys("』】”", "」")
    | {"?": "？"}
    | dict.fromkeys('"・', "")
)
"""The backbone knows only 、。？「」."""
_RARE_KANA = str.maketrans("ヂヲヰヱぢゐゑゔ", "ジオイエじいえヴ")
"""The backbone's corpus lacks these, and each sounds as another does."""
_AS_SAID = _RARE_KANA | str.maketrans("ヅ", "ズ")
"""Words are spelt with ヅ, but readings hardly ever are."""
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SENTENCE = re.compile("[^。？\n]+[。？]?")


def tagged_sentences(
    text: str, source: str, registry: Registry | None, letters: set[str], learned: Collection[str]
) -> list[str]:
    """`letters` are the characters that the voice has tokens for, and `learned` its kanji words."""
    spans, outcomes = tagged_spans(text, source, registry)
    for outcome in outcomes:
        logger.warning("%s", outcome)
    parts = [(span.reading or "").translate(_AS_SAID) or _plain(span.text) for span in spans]
    written = "".join(
        re.sub("['/]", "", part) if span.reading else part
        for span, part in zip(spans, parts, strict=True)
    )
    if unknown := [each for each in written if each not in letters and each not in "。\n"]:
        raise InputError(
            f"{source}: this voice has never seen {_listed(unknown)}; "
            "write the word in other kana, or give it a reading as in 箸[ハ'シ]"
        )
    text = "".join(
        tag(part) if span.reading else part for span, part in zip(spans, parts, strict=True)
    )
    sentences = [_closed(each) for each in _SENTENCE.findall(text) if re.search(r"\w", each)]
    if not sentences:
        raise InputError(f"{source}: there is nothing to say")
    if len(longest := max(sentences, key=len)) > LONGEST_SENTENCE:
        raise InputError(
            f"{source}: the sentence {longest[:20]}… is over {LONGEST_SENTENCE:,} characters long"
        )
    if guessed := [word for word in re.findall(KANJI_RUN, text) if word not in learned]:
        logger.warning("%s: the voice guesses at %s, never having met it", source, _listed(guessed))
    return sentences


def _plain(text: str) -> str:
    """Japanese has no spaces between words, so those and invisible characters say nothing."""
    lines = unicodedata.normalize("NFKC", text).replace("\r", "\n")
    lines = lines.translate(_PUNCTUATION | _RARE_KANA)
    return "".join(
        each for each in lines if each == "\n" or not (each.isspace() or _is_invisible(each))
    )


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or bool(_VARIATION_SELECTOR.match(letter))


def _closed(sentence: str) -> str:
    """As in training: no bracket or comma left over from a neighbour, and a mark at the end."""
    body = re.sub("、+", "、", sentence.lstrip("」、")).rstrip("、。")
    return body if body.endswith("？") else body + "。"


def _listed(items: list[str]) -> str:
    distinct = list(dict.fromkeys(items))
    shown = " ".join(each if each.isprintable() else ascii(each) for each in distinct[:MOST_LISTED])
    rest = len(distinct) - MOST_LISTED
    return f"{shown} and {rest} more" if rest > 0 else shown

"""Open JTalk and its voice Mei, which the backbone learns from and the judge compares with."""

from dataclasses import dataclass

import numpy as np
import pyopenjtalk
import soxr

from espnet_bisinger.pronunciation.notation import BREAK, Phrase, moras, phrases
from espnet_bisinger.pronunciation.speech import AUDIO, LONG, MORA_ENDS, PAUSE

NAME = "Mei"
CREDIT = (
    'HTS Voice "Mei", © 2009-2013 Nagoya Institute of Technology, released by the MMDAgent '
    "Project Team (http://www.mmdagent.jp/) under CC BY 3.0 "
    "(https://creativecommons.org/licenses/by/3.0/)"
)
SPEED = 1.15
"""Mei is slow. At this pace she says about nine moras a second."""
_FIELDS = 12
"""In a row of the dictionary. One more, if 0, starts an accent phrase."""
_UNUSUAL = {"sil": PAUSE, "A": "a", "I": "i", "U": "u", "E": "e", "O": "o"}


@dataclass(frozen=True)
class Script:
    """`text` is all that a backbone gets. `rows` are the dictionary's, and only Mei reads them."""

    text: str = ""
    rows: tuple[str, ...] = ()

    def __add__(self, other: "Script") -> "Script":
        return Script(self.text + other.text, self.rows + other.rows)


def own_phrase(text: str) -> Script:
    first, *rest = pyopenjtalk.run_mecab(text)
    return Script(text, (",".join([*first.split(",")[:_FIELDS], "0"]), *rest))


def after_noun(text: str) -> Script:
    """Out of context, the analyser would take が for a conjunction."""
    return Script(text, tuple(pyopenjtalk.run_mecab(f"机{text}")[1:]))


def noun(text: str, reading: str) -> Script:
    rows = (
        f"{kana},名詞,一般,*,*,*,*,{kana},{kana},{kana},{nucleus}/{len(moras(kana))},C1,0"
        for kana, nucleus in ((each.kana, each.nucleus) for each in phrases(reading))
    )
    return Script(text, tuple(rows))


def dictionary_reading(text: str) -> str:
    found: list[Phrase] = []
    for node in pyopenjtalk.run_njd_from_mecab(pyopenjtalk.run_mecab(text)):
        kana = node["pron"].replace("’", "")
        if found and node["chain_flag"] == 1:
            found[-1] = Phrase(found[-1].kana + kana, found[-1].nucleus)
        else:
            found.append(Phrase(kana, node["acc"]))
    return BREAK.join(map(str, found))


def phones(script: Script) -> list[str]:
    nodes = pyopenjtalk.run_njd_from_mecab(list(script.rows))
    names = [label.split("-")[1].split("+")[0] for label in pyopenjtalk.make_label(nodes)]
    names = [_UNUSUAL.get(name, name) for name in names]
    ends = [index for index, name in enumerate(names) if name in MORA_ENDS]
    for index, mora in zip(ends, moras("".join(node["pron"] for node in nodes)), strict=True):
        if mora == "ー":
            names[index] = LONG
    return names


def phones_of_text(text: str) -> list[str]:
    """Any text at all, with its long vowels spelt out."""
    return [_UNUSUAL.get(name, name) for name in pyopenjtalk.g2p(text, join=False)]


def speak(script: Script) -> np.ndarray:
    labels = pyopenjtalk.make_label(pyopenjtalk.run_njd_from_mecab(list(script.rows)))
    samples, rate = pyopenjtalk.synthesize(labels, SPEED)
    return soxr.resample(samples / 2**16, rate, AUDIO.rate)  # Half of full scale, for headroom.

"""What a tree may ask about a phone and its neighbours."""

from collections.abc import Sequence

import numpy as np

from espnet_bisinger.voice.beats import SILENCE

# CMU phones are in upper case, and Indonesian phonemes in lower case.
MANNERS = {
    "pause": SILENCE,
    "stop": "P B T D K G p b t d k g",
    "affricate": "CH JH c j",
    "fricative": "F V TH DH S Z SH ZH HH f s z sy kh h",
    "nasal": "M N NG m n ny ng",
    "trill": "R r",
    "lateral": "L l",
    "glide": "W Y w y",
    "diphthong": "AW AY EY OW OY ay aw ey oy",
    "monophthong": "AA AE AH AO EH ER IH IY UH UW a e ê i o u",
}
"""From the least sonorous to the most, so that one question can part them into broad classes."""
PLACES = {
    "lips": "P B M F V W p b m f w",
    "teeth": "TH DH t",
    "ridge": "T D N S Z L d n s z l r",
    "palate": "CH JH SH ZH Y R c j ny sy y",
    "velum": "K G NG k g ng kh",
    "glottis": "HH h",
}
TONGUE = {
    (3, 1): "IY Y i y",
    (2.5, 1): "IH",
    (2, 1): "EY e ey",
    (1.5, 1): "EH",
    (1, 1): "AE",
    (2, 2): "ER ê",
    (1.5, 2): "AH",
    (1, 2): "AA AW AY a aw ay",
    (3, 3): "UW W u w",
    (2.5, 3): "UH",
    (2, 3): "OW o oy",
    (1.5, 3): "AO OY",
}
"""Height and backness."""
CLASSES = {
    "voiceless": "P T K CH F TH S SH HH p t k c f s sy kh h",
    "sibilant": "S Z SH ZH CH JH s z sy c j",
    "nasal": MANNERS["nasal"],
    "rhotic": "R ER r",
    "fronting": "AY EY OY ay ey oy",
    "labial": PLACES["lips"] + " UW UH OW AW u o aw",
}
NEIGHBOURS = (0, -1, 1)
DISTANT_NEIGHBOURS = (-2, 2)
BROAD = 5
"""The first so many features are all that is asked about a distant neighbour."""


def _features(phone: str) -> list[float]:
    def rank(groups: dict[str, str]) -> int:
        return next(
            (at for at, group in enumerate(groups.values(), 1) if phone in group.split()), 0
        )

    tongue = next((place for place, group in TONGUE.items() if phone in group.split()), (0, 0))
    return [rank(MANNERS), rank(PLACES), *tongue, *(phone in c.split() for c in CLASSES.values())]


FEATURES = {phone: np.array(_features(phone)) for phone in " ".join(MANNERS.values()).split()}
CONTEXT_WIDTH = len(NEIGHBOURS) * len(FEATURES[SILENCE]) + len(DISTANT_NEIGHBOURS) * BROAD


def contexts(phones: Sequence[str]) -> np.ndarray:
    """(phones, CONTEXT_WIDTH). Beyond each end lies what is at that end, which is silence."""
    own, places = np.array([FEATURES[phone] for phone in phones]), np.arange(len(phones))
    near = [own.take(places + step, 0, mode="clip") for step in NEIGHBOURS]
    distant = [own[:, :BROAD].take(places + step, 0, mode="clip") for step in DISTANT_NEIGHBOURS]
    return np.hstack(near + distant)


def nearest(phone: str, inventory: Sequence[str]) -> int:
    """The place in `inventory` of the phone itself, or else of the one most like it."""
    if phone in inventory:
        return inventory.index(phone)
    return int(np.argmin([np.abs(FEATURES[phone] - FEATURES[each]).sum() for each in inventory]))

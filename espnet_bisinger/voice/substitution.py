"""Phoneme substitution (paper 4.4): sing a sound that training never had as its nearest."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import SungNote
from espnet_bisinger.lyrics.phones import VOWELS, Syllable

logger = logging.getLogger(__name__)

# Nearest first. What a row does not name is tried through its neighbours' rows.
NEAREST = {
    phone: others.split(",")
    for phone, others in (
        row.split(":")
        for row in """
        AA:AH,AO,AE AE:EH,AA AH:AA,ER,UH AO:OW,AA AW:AA,OW AY:AA,EY EH:AE,EY,IH ER:AH EY:EH,IY,AY
        IH:IY,EH IY:IH,EY OW:AO,UW,AW,OY OY:OW,AO UH:UW,AH UW:UH,OW
        B:P,D CH:JH,SH,T D:T,G,B DH:Z,D F:V,TH,HH G:K,D HH:F,K JH:CH,ZH,D K:G,T L:N,R M:N,B
        N:NG,M,L NG:N P:B,T R:L,W S:Z,SH,TH SH:S,ZH,CH T:D,K,P TH:S,F V:W,F,B W:V,L,Y Y:L,W
        Z:S,DH ZH:SH,JH,Z
        """.split()
    )
}


def substitute(
    notes: Sequence[SungNote], trained: Mapping[str, Sequence[str]], source: str
) -> list[SungNote]:
    """`trained` lists the phones met in each language. A language never met is sung as another."""
    known = {phone for phones in trained.values() for phone in phones}
    needed = {phone for note in notes for each in note.syllables for phone in each.phones}
    swaps = {phone: _nearest(phone, known, source) for phone in sorted(needed - known)}
    if swaps:
        pairs = ", ".join(f"{phone} as {stand_in}" for phone, stand_in in swaps.items())
        logger.warning("%s: this voice never learned some phones, and sings %s", source, pairs)

    def adapt(syllable: Syllable) -> Syllable:
        language = syllable.language if syllable.language in trained else next(iter(trained))
        phones = tuple(swaps.get(phone, phone) for phone in syllable.phones)
        return replace(syllable, phones=phones, language=language)

    return [replace(note, syllables=tuple(map(adapt, note.syllables))) for note in notes]


def _nearest(phone: str, known: set[str], source: str) -> str:
    candidates = [phone]
    for candidate in candidates:
        if candidate in known:
            return candidate
        candidates += [other for other in NEAREST[candidate] if other not in candidates]
    kind = "vowel" if phone in VOWELS else "consonant"
    raise InputError(f"{source}: this voice learned no {kind} to sing {phone} with")

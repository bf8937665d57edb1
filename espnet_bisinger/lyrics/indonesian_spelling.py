"""From the letters of one Indonesian word to how it is said."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from espnet_bisinger.lyrics.indonesian_affixes import joints
from espnet_bisinger.lyrics.indonesian_lexicon import lexicon, look_up
from espnet_bisinger.lyrics.indonesian_numbers import letter_names
from espnet_bisinger.lyrics.indonesian_phonemes import linked, syllables
from espnet_bisinger.lyrics.phones import Syllable

VOWEL = "[aeéêiou]"
_MARKS = str.maketrans("èə", "éê")
_DIPHTHONG = re.compile("[aeo](?=i)|a(?=u)")
_AGAINST_RULE_2 = re.compile("(?:ber|ke|se)?[mb]a(?=u(?:an)?(?:ku|mu|nya)?(?:lah|kah|pun)?$)")
_HUM = re.compile("h?m{2,}|hm")


@dataclass(frozen=True, slots=True)
class Said:
    """One word, with ê for schwa. `breaks` are the offsets at which the writer parted vowels."""

    spelling: str
    breaks: frozenset[int]
    guessed: bool

    @property
    def text(self) -> str:
        return self.spelling.replace("ê", "e")

    def variants(self) -> list[tuple[Syllable, ...]]:
        """In native phonemes: as usual, with every diphthong parted, and with every one whole."""
        usual = joints(self.text, lexicon())
        if parted := _AGAINST_RULE_2.match(self.text):  # ma-u, ba-u
            usual.add(parted.end())
        inside = {match.end() for match in _DIPHTHONG.finditer(self.spelling)}
        return [
            linked(syllables(self.spelling, cuts | self.breaks))
            for cuts in (usual, usual | inside, usual - inside)
        ]


def spelt(letters: str) -> Iterator[Said]:
    return (Said(name.replace("é", "e"), frozenset(), False) for name in letter_names(letters))


def spoken(pieces: Sequence[str]) -> Iterator[Said]:
    """`pieces` are `lowered`. With no vowel among them they are a hum, or else letter names."""
    written = re.sub(r"(.)\1{2,}", r"\1", "-".join(pieces).strip("'"))  # laaa
    written = re.sub("^o+h$", "oh", written)
    letters = unmarked(written)
    if _HUM.fullmatch("".join(pieces)):
        yield Said(re.sub("m+", "m", letters), frozenset(), False)
    elif not re.search(f"{VOWEL}|.y$", letters):
        yield from spelt(letters)
    else:
        # Songs drop a schwa, as in s'lalu, and the lexicon needs it back.
        whole = re.sub("(?<=[^aeéêiou-])'(?=-?[^aeéêiou-])", "ə", written)
        vowels, guessed = _vowels(unmarked(whole.replace("ə", "e")))
        remaining = iter(vowels)
        marks = {"é": "e", "ê": "ê", "ə": ""}
        marked = re.sub("[eéêə]", lambda e: marks.get(e[0], next(remaining)), whole)
        parts = re.split(f"(?<={VOWEL})['-]+(?={VOWEL})", marked)
        parts = [re.sub("['-]", "", part) for part in parts]
        breaks = frozenset(accumulate(map(len, parts[:-1])))
        yield Said("".join(parts), breaks, guessed and "e" in written)


def _vowels(letters: str) -> tuple[str, bool]:
    """The e's of a word, and whether they are guessed."""
    if "e" not in letters:
        return "", False
    if (vowels := look_up(letters, lexicon())) is not None:
        return vowels, False
    from espnet_bisinger.lyrics.indonesian_predictor import predictor  # numpy is slow to import

    return predictor()(letters), True


def is_known(spelling: str) -> bool:
    return look_up(unmarked(spelling), lexicon()) is not None


def lowered(piece: str) -> str:
    """Lower case, with no accents but those of é and ê."""
    marked = unicodedata.normalize("NFC", piece.lower()).translate(_MARKS)
    return "".join(
        char if char in "éê" else unicodedata.normalize("NFD", char)[0] for char in marked
    )


def unmarked(spelling: str) -> str:
    return re.sub("['-]", "", re.sub("[éê]", "e", spelling))

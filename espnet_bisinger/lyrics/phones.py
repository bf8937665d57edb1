"""The phone set that all languages share, and the syllable built from it."""

from dataclasses import dataclass, replace

VOWELS = frozenset("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split())
CONSONANTS = frozenset("B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH".split())
VOICELESS = frozenset("CH F HH K P S SH T TH".split())
NASALS = frozenset(("M", "N", "NG"))
SUSTAINED = VOWELS | NASALS | {"L", "R"}
"""The phones on which a note can die away."""
PHONES = tuple(sorted(VOWELS | CONSONANTS))
WRITTEN_PHONES = frozenset(phone + stress for phone in PHONES for stress in ("", "0", "1", "2"))

LANGUAGES = ("en", "zh")
"""Those that a model has an embedding for. An id is an index, as in the paper (3.2)."""


@dataclass(frozen=True, slots=True)
class Syllable:
    """CMU phones without stress. `nucleus` indexes the one that a long note holds.

    That is the main vowel (AE in N UW AE N), or the nasal of a hum.
    """

    phones: tuple[str, ...]
    nucleus: int
    language: str


def parse_phones(text: str) -> tuple[str, ...]:
    """The phones of `W AY1 N D` or `w ay n d`; none if anything in `text` is not a phone."""
    written = text.upper().split()
    return tuple(each.rstrip("012") for each in written) if set(written) <= WRITTEN_PHONES else ()


def for_model(syllable: Syllable) -> Syllable:
    """A language that has no embedding is sung as English, whose phones it borrows."""
    return syllable if syllable.language in LANGUAGES else replace(syllable, language="en")

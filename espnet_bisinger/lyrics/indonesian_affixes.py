"""Find the known stem inside an Indonesian word."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

# A prefix, and what the letters after it must look like. The nasal of meN- and peN- suits the stem.
_NASAL = {"": "[lmnrwy]", "m": "[bfpv]", "n": "[cdjstz]", "ng": "[aeioughkq]", "nge": ""}
_PREFIXES = {
    **dict.fromkeys("di ke se ber ter per ku kau memper diper kuper kauper".split(), ""),
    **dict.fromkeys("diber dike berke keber keter member pember sepe seper berse".split(), ""),
    **dict.fromkeys(("be", "te"), "r|.er"),
    **dict.fromkeys(("bel", "pel"), "ajar"),
    **{opening + nasal: stem for opening in ("me", "pe") for nasal, stem in _NASAL.items()},
    "pe": "",
    "": "",
}
_REPLACED_BY_NASAL = {"m": "p", "n": "t", "ng": "k", "ny": "s"}
_SUFFIXES = [
    (derivation, derivation + pronoun + particle)
    for derivation in ("", "an", "kan", "i")
    for pronoun in ("", "ku", "mu", "nya")
    for particle in ("", "lah", "kah", "pun")
]
SUFFIXES = frozenset(suffix for _, suffix in _SUFFIXES)
_VERB_PREFIXES = ("me", "di", "ter", "ku", "kau")
# The lexicon's other words in -ai are roots: ramai is not rama-i.
_LISTED_WITH_I = frozenset("lukai punyai rasai relai".split())


class Analysis(NamedTuple):
    """`stem` is written from `start` to `end`, perhaps with a nasal for its first letter."""

    start: int
    end: int
    stem: str


def analyses(word: str, known: Container[str]) -> list[Analysis]:
    """Each way to read `word` as affixes around a `known` stem, the longest stem first."""
    found = [
        Analysis(start, len(word) - len(suffix), stem)
        for derivation, suffix in _SUFFIXES
        if word.endswith(suffix)
        for start, stem in _without_prefix(word.removesuffix(suffix))
        if stem != word and stem in known and _is_word(word[:start], stem, derivation, known)
    ]
    return sorted(found, key=lambda analysis: -len(analysis.stem))


def joints(word: str, known: Container[str]) -> set[int]:
    """The offsets at which affixes meet the root."""
    roots = (each for each in analyses(word, known) if not analyses(each.stem, known))
    start, end, _ = next(roots, (0, 0, ""))
    return {start, end} - {0, len(word)}


def _without_prefix(word: str) -> Iterator[tuple[int, str]]:
    for prefix, opening in _PREFIXES.items():
        if word.startswith(prefix) and re.match(opening, word[len(prefix) :]):
            yield len(prefix), word[len(prefix) :]
    if nasal := re.match("[mp]e(m|ng|ny|n)(?=[aeiour])", word):
        yield 2, _REPLACED_BY_NASAL[nasal[1]] + word[nasal.end() :]


def _is_word(prefix: str, stem: str, derivation: str, known: Container[str]) -> bool:
    # Roots have two syllables as a rule, and short ones turn up by accident: tang-an.
    if len(re.findall("[aeiou]", stem)) < 2 and prefix not in ("di", "menge", "penge"):
        return False
    if derivation == "i" and prefix:
        return prefix.startswith(_VERB_PREFIXES)
    if derivation == "i" and stem.endswith("a"):
        return stem + "i" not in known or stem + "i" in _LISTED_WITH_I
    return True

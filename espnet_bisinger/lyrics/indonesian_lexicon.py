"""Which e's of an Indonesian word are schwa, by the lexicon of the installed g2p-id-py.

Only its tables are used: importing the package tries to download nltk's data.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from espnet_bisinger.lyrics.indonesian_affixes import analyses

Lexicon = Mapping[str, str]
"""For each word, its e's in order, each as e or ê."""

# Everyday words that the lexicon lacks, or whose first sense there is the rarer one.
_EVERYDAY = """
    indonesia amerika eropa korea jerman aceh sulawesi palembang bantên cirêbon tangêrang bêkasi
    marêt februari septembêr oktobêr novembêr desembêr yesus kristên intêrnet web ponsel kompêtisi
    fenomena hey hei ye yeah deh lele lêtak têlan sêmen pêr sênggang jêli têrapi mêmerah dêra êrang
    ge je en pe er te ve we eks zet
    """.split()
_SHORTEST_FIRST, _SHORTEST_SECOND = 5, 4  # kerja-sama; shorter halves match by accident


@cache
def lexicon() -> Lexicon:
    return installed() | {word.replace("ê", "e"): re.sub("[^eê]", "", word) for word in _EVERYDAY}


def installed() -> dict[str, str]:
    """The package's words, and the first sense of its homographs."""
    folder = Path(str(distribution("g2p-id-py").locate_file("g2p_id/resources")))
    tables = (folder / name for name in ("homographs_id.tsv", "lexicon_id.tsv"))
    text = "\n".join(table.read_text(encoding="utf-8") for table in tables).replace("ə", "ê")
    words, sounds = zip(*re.findall("^([a-z]+)\t([^\t\n]+)", text, re.MULTILINE), strict=True)
    vowels = re.sub("[^eê\n]+", "", "\n".join(sounds)).split("\n")
    return {
        word: own for word, own in zip(words, vowels, strict=True) if len(own) == word.count("e")
    }


def look_up(word: str, known: Lexicon) -> str | None:
    """The e's of a known word, an affixed form of one, or a compound of two."""
    if (vowels := _derived(word, known)) is not None:
        return vowels
    for cut in range(_SHORTEST_FIRST, len(word) - _SHORTEST_SECOND + 1):
        if word[:cut] in known and word[cut:] in known:
            return known[word[:cut]] + known[word[cut:]]
    return None


def _derived(word: str, known: Lexicon) -> str | None:
    if word in known:
        return known[word]
    for start, _, stem in analyses(word, known):
        return "ê" * word[:start].count("e") + known[stem]  # every affix has schwa
    return None

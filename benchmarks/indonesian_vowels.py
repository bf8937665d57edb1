"""How often every e of an Indonesian word is right, for words held out of the lexicon."""

import argparse
import time
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from espnet_bisinger.lyrics.indonesian_affixes import analyses
from espnet_bisinger.lyrics.indonesian_lexicon import Lexicon, installed, look_up
from espnet_bisinger.lyrics.indonesian_predictor import Predictor

FOLDS = 5


def families(known: Lexicon) -> dict[str, str]:
    """One name for all the words that any chain of affixes connects."""
    parents = {word: word for word in known}

    def head(word: str) -> str:
        while parents[word] != word:
            word = parents[word]
        return word

    for word in known:
        for analysis in analyses(word, known):
            parents[head(word)] = head(analysis.stem)
    return {word: head(word) for word in known}


def tally(known: Lexicon, held_out: Lexicon) -> Counter[str]:
    guess, counts = Predictor(known), Counter[str]()
    for word, right in held_out.items():
        if right:
            found, guessed = look_up(word, known), guess(word)
            counts["words"] += 1
            counts["looked up"] += found is not None
            counts["always schwa"] += "e" not in right
            counts["guess alone"] += guessed == right
            counts["look-up, then guess"] += (found or guessed) == right
    return counts


def cross_validate(known: Lexicon, group: Callable[[str], str]) -> Counter[str]:
    counts = Counter[str]()
    for fold in range(FOLDS):
        out = {word for word in known if zlib.crc32(group(word).encode()) % FOLDS == fold}
        kept = {word: vowels for word, vowels in known.items() if word not in out}
        counts += tally(kept, {word: known[word] for word in out})
    return counts


def indspeech(path: Path) -> dict[str, str]:
    vowels = {"E": "e", "EY": "e", "E2": "ê"}
    rows = (line.split() for line in path.read_text(encoding="utf-8").splitlines())
    words = {word.lower(): "".join(vowels.get(p, "") for p in phones) for word, *phones in rows}
    return {
        word: own for word, own in words.items() if word.isalpha() and len(own) == word.count("e")
    }


def show(title: str, counts: Counter[str]) -> None:
    words = counts.pop("words")
    print(f"{title}: {words} words;", "; ".join(f"{k} {n / words:.1%}" for k, n in counts.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--indspeech", type=Path, help="INDspeech's lst/word_phoneme.lex")
    other, known = parser.parse_args().indspeech, installed()
    start = time.process_time()
    Predictor(known)
    print(f"learning takes {time.process_time() - start:.2f} CPU seconds")
    show("held out by word", cross_validate(known, str))
    show("held out by family", cross_validate(known, families(known).__getitem__))
    if other:
        words = indspeech(other)
        show("INDspeech", tally(known, words))
        unlisted = {word: vowels for word, vowels in words.items() if word not in known}
        show("INDspeech, not in the lexicon", tally(known, unlisted))


if __name__ == "__main__":
    main()

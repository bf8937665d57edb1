"""Polyphone accuracy on the CPP set (github.com/kakaobrain/g2pM), beside plain pypinyin's."""

import argparse
from pathlib import Path

from pypinyin import Style, lazy_pinyin

from espnet_bisinger.lyrics.polyphones import pinyin_of

MARK = "▁"  # CPP writes it on both sides of the character to be read


def plain_pypinyin(text: str) -> list[str]:
    return lazy_pinyin(text, style=Style.TONE3, neutral_tone_with_five=True, errors=list)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds test.sent and test.lb")
    folder = parser.parse_args().folder
    sentences = (folder / "test.sent").read_text(encoding="utf-8").splitlines()
    labels = (folder / "test.lb").read_text(encoding="utf-8").replace("u:", "v").split()

    print(f"{len(labels)} sentences  with tones  without")
    for name, read in (("pypinyin", plain_pypinyin), ("BiSinger", pinyin_of)):
        answers = [read(line.replace(MARK, ""))[line.index(MARK)] or "" for line in sentences]
        pairs = list(zip(answers, labels, strict=True))
        toned = sum(answer == label for answer, label in pairs) / len(pairs)
        toneless = sum(answer[:-1] == label[:-1] for answer, label in pairs) / len(pairs)
        print(f"{name:15} {toned:11.2%} {toneless:8.2%}")


if __name__ == "__main__":
    main()

"""Files of phone labels: Praat's TextGrids, and lines of `start end phone`."""

import re
from pathlib import Path

from praatio import textgrid
from praatio.utilities.errors import PraatioException

from espnet_bisinger.corpus.item import Script
from espnet_bisinger.corpus.labels import Label, labelled_script, main_language
from espnet_bisinger.corpus.tables import read_corpus_text
from espnet_bisinger.corpus.transcript import text_script
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.score.fields import not_negative

HTK_UNIT = 1e-7
_LABEL = re.compile(r"\s*[\d.]+\s+[\d.]+\s+\S")
_TWO_NUMBERS = re.compile(r'[\s"]*\d[\d.,eE+-]*[\s",;]+\d')


def is_label_text(text: str) -> bool:
    """Labels that cannot be read, as under a header, count too: they must not pass for lyrics."""
    lines = [line for line in text.splitlines() if line.strip()]
    timed = sum(bool(_TWO_NUMBERS.match(line)) for line in lines)
    return bool(_LABEL.match(text)) or timed > max(1, len(lines) / 2)


def label_file_script(path: Path) -> Script:
    """Times are seconds if any has a decimal point, and otherwise HTK's units of 100 ns."""
    rows = [line.split() for line in read_corpus_text(path).splitlines()]
    unit = 1 if any("." in time for row in rows for time in row[:2]) else HTK_UNIT
    labels = []
    for number, row in enumerate(rows, 1):
        place = f"{path.name}, line {number}"
        if 0 < len(row) < 3:
            raise InputError(f"{place}: expected a start, an end and a phone, between spaces")
        if row:
            start, end = (not_negative(time, "a time", place) * unit for time in row[:2])
            labels.append(Label(start, end, row[2]))
    return labelled_script(labels, main_language(label.phone for label in labels))


def read_tiers(path: Path) -> dict[str, list[Label]]:
    """The interval tiers by lower-case name, pauses included."""
    try:
        grid = textgrid.openTextgrid(str(path), True, "silence", "rename")
    except (PraatioException, ValueError, LookupError, AttributeError) as error:
        raise InputError(f"{path.name}: not a readable TextGrid") from error
    return {
        tier.name.lower(): [Label(*interval) for interval in tier.entries]
        for tier in grid.tiers
        if isinstance(tier, textgrid.IntervalTier)
    }


def textgrid_script(path: Path, registry: Registry | None = None) -> Script:
    """Without a tier of phones, the words, or else the first tier, are only a transcript."""
    tiers = read_tiers(path)
    phones, words = ([tiers[name] for name in tiers if kind in name] for kind in ("phon", "word"))
    if len(phones) > 1:
        raise InputError(f"{path.name}: there are {len(phones)} tiers of phones; keep one singer's")
    if not phones:
        written = [*words, *tiers.values(), []][0]
        return text_script(" ".join(label.phone for label in written), path.name, registry)
    starts = [label.start for tier in words[:1] for label in tier]
    language = main_language(label.phone for label in phones[0])
    return labelled_script(phones[0], language, word_starts=starts)

"""DataBaker's DB-4 and CSMSC: one speaker, with `Wave/` beside `ProsodyLabeling/` in each part."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.labels import labelled_script, main_language
from espnet_bisinger.corpus.readers.fields import visible
from espnet_bisinger.corpus.readers.label_files import read_tiers
from espnet_bisinger.corpus.tables import read_corpus_text
from espnet_bisinger.corpus.transcript import text_script
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import english, pinyin
from espnet_bisinger.lyrics.phones import Syllable, parse_phones
from espnet_bisinger.lyrics.registry import Registry

_SENTENCE = re.compile(r"^(\d+)[ \t]+(.*)(?:\n+(?!\d)(.*))?", re.MULTILINE)


def read(path: Path, registry: Registry | None) -> Iterator[Item]:
    for table in visible(path.rglob("ProsodyLabeling/*.txt"), path):
        part = table.parents[1]
        recorded = {audio.stem: audio for audio in part.rglob("*.wav")}
        for number, text, reading in _SENTENCE.findall(read_corpus_text(table)):
            name = str(part.relative_to(path) / number)
            audio = recorded.get(number, part / "Wave" / f"{number}.wav")
            labels = part / "PhoneLabeling" / f"{number}.interval"
            yield Item(
                name, audio, "", name, False, partial(_script, text, reading, labels, registry)
            )


def _script(text: str, reading: str, labels: Path, registry: Registry | None) -> Script:
    if labels.exists():
        phones = next(iter(read_tiers(labels).values()), [])
        if main_language(label.phone for label in phones) == "zh":
            return labelled_script(phones, "zh")
    # English labels would not say where words end, so English is aligned from its reading.
    if reading.strip():
        script = Script(tuple(_words(reading)))
    else:
        script = text_script(re.sub(r"#\d|[/%-]", " ", text), "its text", registry)
    if labels.parent.exists() and not labels.exists():
        return replace(script, notices=(*script.notices, "it has no labels, so it was aligned"))
    return script


def _words(reading: str) -> Iterator[tuple[Syllable, ...]]:
    """Pinyin is in lower case. English is in capitals, with / between words."""
    for token in re.findall(r"[A-Z][A-Z\d .]*|[^\s/]+", reading):
        if token.isupper() and (phones := parse_phones(re.sub(r"[\d.]", " ", token))):
            yield english.syllables(phones)
        elif pinyin.is_syllable(toneless := token.rstrip("123456")):
            yield (pinyin.syllable(toneless),)
        else:
            raise InputError(f"{token.strip()!r} is neither pinyin nor ARPAbet")

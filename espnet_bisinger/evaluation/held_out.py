"""A data directory's sung utterances as scores: their notes and phones, but no labelled times."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from espnet_bisinger.corpus.datadir import read_beats
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.evaluation.lines import one_language
from espnet_bisinger.lyrics import SungNote
from espnet_bisinger.lyrics.pinyin import from_phones
from espnet_bisinger.score import Note

MARGINS = (0.2, 0.1)
"""Seconds kept before the first note and after the last. A voice leaves true silence beyond, and
MCD would mostly measure that against the recording's room noise."""


@dataclass(frozen=True)
class HeldOut:
    """`phone_languages` has a code for each phone of the `score` file, rests included."""

    name: str
    audio: str
    score: str
    singer: str
    phone_languages: str

    @property
    def language(self) -> str:
        return one_language(sung.language for sung in self.notes())

    def notes(self) -> list[SungNote]:
        notes = list(self._written_notes())
        opener = 0
        for index, sung in enumerate(notes):
            if sung.syllables:
                opener = index
            else:
                # A slur repeats the held phone, and the last one closes the syllable.
                (syllable,) = notes[opener].syllables
                whole = replace(syllable, phones=syllable.phones + sung.phones[1:])
                notes[opener] = replace(notes[opener], syllables=(whole,))
        return notes

    def _written_notes(self) -> Iterator[SungNote]:
        beats = read_beats(Path(self.score), self.phone_languages.split())
        for number, beat in enumerate(beats, 1):
            if beat.midi:
                syllable = replace(from_phones(beat.phones), language=beat.language)
                lyric = "_".join(beat.phones)
                note = Note(beat.start, beat.end, beat.midi, lyric, f"note {number}")
                yield SungNote(note, () if beat.slur else (syllable,), beat.language, beat.phones)

    def sung_part(self, rate: int) -> slice:
        notes = self.notes()
        start, end = notes[0].note.start - MARGINS[0], notes[-1].note.end + MARGINS[1]
        return slice(max(round(start * rate), 0), round(end * rate))


def held_out(data: Path) -> list[HeldOut]:
    """Sorted by language. Speech is left out, for it has no tune to sing."""
    tables = [read_table(data / name) for name in ("wav.scp", "score.scp", "utt2spk", "languages")]
    styles = read_table(data / "utt2style")
    # A user drops an utterance by removing its row of wav.scp alone.
    sung = [name for name in tables[0] if styles[name] != "speech"]
    utterances = [HeldOut(name, *(table[name] for table in tables)) for name in sung]
    return sorted(utterances, key=lambda each: (each.language, each.singer, each.name))

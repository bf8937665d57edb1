"""Anyone's recordings: audio files, each with words, a score or labels of the same name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.readers.fields import songs_of, visible
from espnet_bisinger.corpus.readers.label_files import (
    is_label_text,
    label_file_script,
    textgrid_script,
)
from espnet_bisinger.corpus.tables import read_corpus_text
from espnet_bisinger.corpus.transcript import score_script, text_script
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import Registry, underlay
from espnet_bisinger.score import SUFFIXES, read_melody, read_score

AUDIO = (".wav", ".flac", ".ogg", ".mp3", ".aif", ".aiff")
TEXTS = (".lab", ".txt")
TEXTGRID = ".textgrid"
TRANSCRIPTS = "transcripts.tsv"
NAME_HEADINGS, TEXT_HEADINGS = ("path",), ("text", "sentence", "transcript")
SPEECH_FOLDERS = frozenset({"speech", "spoken", "read"})
NOT_SINGERS = SPEECH_FOLDERS | frozenset(
    "audio wav wavs sing singing sung songs lab labels lyrics txt scores midi textgrids".split()
)


@dataclass(frozen=True)
class _Recording:
    """`files` are its companions by suffix, and `listed` is its text in a table."""

    audio: Path
    name: str
    singer: str
    files: dict[str, Path]
    listed: str
    expects_textgrid: bool


def read(path: Path, registry: Registry | None) -> Iterator[Item]:
    recordings = list(_recordings(path))
    songs = songs_of([each.audio.stem for each in recordings])
    for each in recordings:
        folders = (path.name, *Path(each.name).parent.parts)
        sung = SPEECH_FOLDERS.isdisjoint(map(str.lower, folders))
        song = songs[each.audio.stem] if sung else each.audio.stem
        yield Item(each.name, each.audio, each.singer, song, sung, partial(_script, each, registry))


def transcribed(path: Path) -> Iterator[tuple[str, Path, Callable[[], str]]]:
    """Each recording's name and audio, and a function that reads its text as written."""
    return ((each.name, each.audio, partial(_text, each)) for each in _recordings(path))


def _recordings(path: Path) -> Iterator[_Recording]:
    files = visible(filter(Path.is_file, path.rglob("*")), path)
    namesakes, listed = defaultdict(list), {}
    for file in files:
        namesakes[_singer(file, path), file.stem].append(file)
        if file.name == TRANSCRIPTS:
            listed[file.parent] = _transcripts(file)
    gridded = {_singer(file, path) for file in files if file.suffix.lower() == TEXTGRID}
    for audio in (file for file in files if file.suffix.lower() in AUDIO):
        singer, name = _singer(audio, path), str(audio.relative_to(path).with_suffix(""))
        rows = (listed.get(folder, {}).get(audio.stem) for folder in audio.parents)
        companions = _companions(audio, namesakes[singer, audio.stem])
        row = next(filter(None, rows), "")
        yield _Recording(audio, name, singer, companions, row, singer in gridded)


def _singer(file: Path, root: Path) -> str:
    folders = file.relative_to(root).parent.parts
    return next((name for name in folders if name.lower() not in NOT_SINGERS), "")


def _transcripts(table: Path) -> dict[str, str]:
    """Lines of `name<TAB>text`. A header that names the text's column allows further columns."""
    lines = read_corpus_text(table).splitlines()
    rows = [[_unquoted(cell) for cell in line.split("\t")] for line in lines if line.strip()]
    header = [cell.lower() for row in rows[:1] for cell in row]
    name, text = (
        next((header.index(heading) for heading in headings if heading in header), usual)
        for usual, headings in enumerate((NAME_HEADINGS, TEXT_HEADINGS))
    )
    if rows and all(len(row) <= text for row in rows):
        raise InputError(f"{table}: a tab must separate each name from its text")
    return {_stem(row[name]): row[text] for row in rows if len(row) > max(name, text)}


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes whole cells, while other tables leave a quotation's marks bare."""
    quoted = re.fullmatch('"((?:[^"]|"")*)"', cell.strip())
    return quoted[1].replace('""', '"').strip() if quoted else cell.strip()


def _stem(name: str) -> str:
    return Path(name).stem if name.lower().endswith(AUDIO) else name


def _companions(audio: Path, namesakes: Sequence[Path]) -> dict[str, Path]:
    """By suffix. A file may lie in another folder only if no other recording has its name."""
    alone = sum(file.suffix.lower() in AUDIO for file in namesakes) == 1
    return {file.suffix.lower(): file for file in namesakes if alone or file.parent == audio.parent}


def _texts(recording: _Recording) -> tuple[list[Path], list[tuple[str, str]]]:
    """Its files of labels, and its written texts with their sources."""
    files = [recording.files[suffix] for suffix in TEXTS if suffix in recording.files]
    texts = {file: read_corpus_text(file) for file in files}
    labels = [file for file in texts if is_label_text(texts[file])]
    written = [(texts[file], file.name) for file in texts if file not in labels]
    return labels, written + [(recording.listed, TRANSCRIPTS)] * bool(recording.listed)


def _text(recording: _Recording) -> str:
    for text, _ in _texts(recording)[1]:
        return text
    raise InputError(f"it has no text of the same name, and no line in {TRANSCRIPTS}")


def _script(recording: _Recording, registry: Registry | None) -> Script:
    files, (labels, written) = recording.files, _texts(recording)
    scores = [files[suffix] for suffix in SUFFIXES if suffix in files]
    if TEXTGRID in files or labels:
        script = (
            textgrid_script(files[TEXTGRID], registry)
            if TEXTGRID in files
            else label_file_script(labels[0])
        )
        if scores and script.labels:
            notes = tuple(
                (note.start, note.end, note.midi) for note in read_melody(scores[0]).notes
            )
            return replace(script, notes=notes)
        return script
    if scores:
        script = _from_score(scores[0], written, registry)
    elif written:
        script = text_script(*written[0], registry)
    else:
        raise InputError("it has no TextGrid, labels, score or text of the same name")
    missing = ("it has no TextGrid, so it was aligned",) * recording.expects_textgrid
    return replace(script, notices=script.notices + missing)


def _from_score(
    score: Path, written: Sequence[tuple[str, str]], registry: Registry | None
) -> Script:
    try:
        return score_script(read_score(score), registry)
    except InputError:
        if not written:
            raise
        return score_script(underlay(read_melody(score), *written[0], registry=registry), registry)

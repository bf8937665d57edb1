"""Anyone's recordings: audio files, each with words, a score or labels of the same name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.readers.fields import songs_of, visible
from espnet_bisinger.corpus.readers.label_files import (
    is_label_text,
    label_file_script,
    textgrid_script,
)
from espnet_bisinger.corpus.tables import read_text
from espnet_bisinger.corpus.transcript import score_script, text_script
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import underlay
from espnet_bisinger.score import SUFFIXES, read_melody, read_score

AUDIO = (".wav", ".flac", ".ogg", ".mp3", ".aif", ".aiff")
TEXTS = (".lab", ".txt")
TEXTGRID = ".textgrid"
TRANSCRIPTS = "transcripts.tsv"
SPEECH_FOLDERS = frozenset({"speech", "spoken", "read"})
NOT_SINGERS = SPEECH_FOLDERS | frozenset(
    "audio wav wavs sing singing sung songs lab labels lyrics txt scores midi textgrids".split()
)


def read(path: Path) -> Iterator[Item]:
    files = visible(filter(Path.is_file, path.rglob("*")), path)
    namesakes, listed = defaultdict(list), {}
    for file in files:
        namesakes[_singer(file, path), file.stem].append(file)
        if file.name == TRANSCRIPTS:
            listed[file.parent] = _transcripts(file)
    recordings = [file for file in files if file.suffix.lower() in AUDIO]
    gridded = {_singer(file, path) for file in files if file.suffix.lower() == TEXTGRID}
    songs = songs_of([audio.stem for audio in recordings])
    for audio in recordings:
        singer, relative = _singer(audio, path), audio.relative_to(path)
        rows = (listed.get(folder, {}).get(audio.stem) for folder in audio.parents)
        companions = _companions(audio, namesakes[singer, audio.stem])
        script = partial(_script, companions, next(filter(None, rows), ""), singer in gridded)
        sung = SPEECH_FOLDERS.isdisjoint(map(str.lower, (path.name, *relative.parent.parts)))
        song = songs[audio.stem] if sung else audio.stem
        yield Item(str(relative.with_suffix("")), audio, singer, song, sung, script)


def _singer(file: Path, root: Path) -> str:
    folders = file.relative_to(root).parent.parts
    return next((name for name in folders if name.lower() not in NOT_SINGERS), "")


def _transcripts(table: Path) -> dict[str, str]:
    """Lines of `name<TAB>text`. A header that names a column `text` allows further columns."""
    rows = [line.split("\t") for line in read_text(table).splitlines() if line.strip()]
    header = [cell.strip().lower() for row in rows[:1] for cell in row]
    column = header.index("text") if "text" in header else 1
    if rows and all(len(row) <= column for row in rows):
        raise InputError(f"{table}: a tab must separate each name from its text")
    return {_stem(row[0].strip()): row[column] for row in rows if len(row) > column}


def _stem(name: str) -> str:
    return Path(name).stem if name.lower().endswith(AUDIO) else name


def _companions(audio: Path, namesakes: Sequence[Path]) -> dict[str, Path]:
    """By suffix. A file may lie in another folder only if no other recording has its name."""
    alone = sum(file.suffix.lower() in AUDIO for file in namesakes) == 1
    return {file.suffix.lower(): file for file in namesakes if alone or file.parent == audio.parent}


def _script(files: Mapping[str, Path], listed: str, expects_textgrid: bool) -> Script:
    texts = {files[suffix]: read_text(files[suffix]) for suffix in TEXTS if suffix in files}
    labels = [file for file in texts if is_label_text(texts[file])]
    written = [(texts[file], file.name) for file in texts if file not in labels]
    written += [(listed, TRANSCRIPTS)] if listed else []
    scores = [files[suffix] for suffix in SUFFIXES if suffix in files]
    if TEXTGRID in files or labels:
        script = (
            textgrid_script(files[TEXTGRID]) if TEXTGRID in files else label_file_script(labels[0])
        )
        if scores and script.labels:
            notes = tuple(
                (note.start, note.end, note.midi) for note in read_melody(scores[0]).notes
            )
            return replace(script, notes=notes)
        return script
    if scores:
        script = _from_score(scores[0], written)
    elif written:
        script = text_script(*written[0])
    else:
        raise InputError("it has no TextGrid, labels, score or text of the same name")
    missing = ("it has no TextGrid, so it was aligned",) * expects_textgrid
    return replace(script, notices=script.notices + missing)


def _from_score(score: Path, written: Sequence[tuple[str, str]]) -> Script:
    try:
        return score_script(read_score(score))
    except InputError:
        if not written:
            raise
        return score_script(underlay(read_melody(score), *written[0]))

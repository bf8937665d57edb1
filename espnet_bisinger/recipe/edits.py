"""A user may edit a data directory after stage 1: notice what has changed, and check it."""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from espnet_bisinger.corpus.cache import file_digest, remembered
from espnet_bisinger.corpus.datadir import read_beats
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file
from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.score.fields import not_negative
from espnet_bisinger.voice.tokens import STYLES

RECORD = ".files.json"
FILE_TABLES = ("wav.scp", "score.scp", "frames.scp")


def edited_files(data: Path) -> dict[str, str]:
    """The digest of each changed or new file, by "TABLE NAME". The first call sets the baseline.

    Contents decide, so a copied folder is unchanged; size and time only spare reading a file.
    """
    files = {
        f"{table} {name}": Path(path)
        for table in FILE_TABLES
        if (data / table).exists()
        for name, path in read_table(data / table).items()
    }
    # A file that has gone, as when the cache is cleared, makes no feature stale.
    files = {key: path for key, path in files.items() if path.is_file()}
    record = remembered(
        data / RECORD,
        lambda: {key: [_mark(path), file_digest(path)] for key, path in files.items()},
    )
    edited, touched = {}, False
    for key, path in files.items():
        mark, original = record.get(key, (None, None))
        if mark == _mark(path):
            continue
        if (digest := file_digest(path)) == original:
            record[key], touched = [_mark(path), digest], True
        else:
            edited[key] = digest
    if touched:
        with whole_file(data / RECORD) as draft:
            draft.write_text(json.dumps(record))
    return edited


def _mark(path: Path) -> str:
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns}"


def check_tables(data: Path) -> None:
    """Refuse edits that ESPnet would meet with a bare assertion, stages later.

    Removing a line from wav.scp alone is allowed, and leaves its utterance out.
    """
    names, tables = read_table(data / "wav.scp"), []
    if not names:
        raise InputError(f"{data / 'wav.scp'}: it lists no utterance")
    for table in ("text", "label", "score.scp", "languages", "utt2style", "utt2spk"):
        tables.append(read_table(data / table))
        if missing := names.keys() - tables[-1].keys():
            raise InputError(f"{data / table}: no line for {min(missing)}, which is in wav.scp")
    for name in names:
        text, label, score, languages, style, _ = (table[name] for table in tables)
        _check_label(label.split(), text.split(), f"{data / 'label'}: {name}")
        beats = read_beats(Path(score), languages.split())
        if [phone for beat in beats for phone in beat.phones] != text.split():
            raise InputError(f"{score}: its phones are not those of {name} in {data / 'text'}")
        _check_known(languages.split(), LANGUAGES, f"{data / 'languages'}: {name}")
        _check_known([style], STYLES, f"{data / 'utt2style'}: {name}")


def _check_label(fields: Sequence[str], phones: Sequence[str], place: str) -> None:
    if len(fields) % 3 or fields[2::3] != phones:
        raise InputError(f"{place}: expected a start, an end and a phone for each phone in text")
    starts, ends = ([not_negative(t, "a time", place) for t in fields[at::3]] for at in (0, 1))
    if any(later < earlier for earlier, later in pairwise([*starts, ends[-1]])):
        raise InputError(f"{place}: its times are out of order")


def _check_known(values: Sequence[str], known: Sequence[str], place: str) -> None:
    if unknown := set(values).difference(known):
        raise InputError(f"{place}: {min(unknown)} is not one of {', '.join(known)}")

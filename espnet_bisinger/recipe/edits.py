"""Notice which files behind a data directory's tables have changed since stage 1 wrote them."""

import json
from pathlib import Path

from espnet_bisinger.corpus.cache import file_digest, remembered
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.files import whole_file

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

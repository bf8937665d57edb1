"""Copy the recipe out of the package, so that it runs without a checkout."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import writing

FILES = Path(__file__).parent / "files"
SCRIPTS = Path(__file__).parent / "scripts"
RECIPES = {
    "bisinger": ("conf", "local", "testset"),
    "indonesian": ("conf", "local"),
    "pronunciation": ("conf", "local"),
}
"""The folders of `FILES` that each needs. A recipe that has run holds gigabytes beside them."""


def lay_out(folder: Path, name: str = "bisinger") -> None:
    """Fill a new or empty folder. It is not replaced, as a shell may be standing in it."""
    with writing(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder}: the recipe needs a new or empty folder")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for script in (SCRIPTS / name).glob("*.sh"):
                _write(folder / script.name, script.read_bytes())
            for entry in RECIPES[name]:
                for file in _files(FILES / entry):
                    _write(folder / file.relative_to(FILES), file.read_bytes())
            _link_python(folder / "python")
        except BaseException:
            _empty(folder)
            raise


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif path.name != "__pycache__":
        for child in path.iterdir():
            yield from _files(child)


def _write(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # An installer may drop the modes, so a script is known by its first line.
    path.touch(0o777 if contents.startswith(b"#!") else 0o666)
    path.write_bytes(contents)


def _link_python(link: Path) -> None:
    """Make `link` a folder in which `python` is this environment's, for path.sh to use."""
    # Resolving the interpreter's own link would leave its virtual environment.
    interpreter = Path(sys.executable)
    plain = interpreter.with_name("python")
    if plain.exists() and plain.samefile(interpreter):
        link.symlink_to(interpreter.parent, target_is_directory=True)
    else:  # Beside a system's python3.12, `python` is another version or missing.
        _write(link / "python", f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'.encode())


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

"""One module for each layout of corpus, each with `read(path) -> Iterator[Item]`."""

from importlib import import_module
from pathlib import Path

from espnet_bisinger.corpus.item import Item
from espnet_bisinger.errors import InputError

KINDS = ("m4singer", "nus48e", "db4", "opencpop", "diffsinger", "muskits", "folder")


def read_items(kind: str, path: Path) -> list[Item]:
    if kind not in KINDS:
        raise InputError(f"unknown kind of corpus {kind!r}: choose from {', '.join(KINDS)}")
    if not path.is_dir():
        raise InputError(f"{path}: there is no such folder")
    if items := list(import_module(f"{__package__}.{kind}").read(path)):
        return items
    raise InputError(f"{path}: nothing here is laid out as a {kind} corpus")

"""One module for each layout of corpus, each with `read(path) -> Iterator[Item]`."""

import logging
from importlib import import_module
from pathlib import Path

from espnet_bisinger.corpus.item import Item
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.registry import Registry

logger = logging.getLogger(__name__)

KINDS = ("m4singer", "nus48e", "db4", "opencpop", "diffsinger", "muskits", "folder")
_WITH_TEXT = ("db4", "folder")
"""Their `read` takes a registry too. The others give phones."""


def read_items(kind: str, path: Path, registry: Registry | None = None) -> list[Item]:
    if kind not in KINDS:
        raise InputError(f"unknown kind of corpus {kind!r}: choose from {', '.join(KINDS)}")
    if not path.is_dir():
        raise InputError(f"{path}: there is no such folder")
    read = import_module(f"{__package__}.{kind}").read
    if registry and kind not in _WITH_TEXT:
        logger.warning("%s: a %s corpus gives its own phones, so no registry applies", path, kind)
    if items := list(read(path, registry) if kind in _WITH_TEXT else read(path)):
        return items
    raise InputError(f"{path}: nothing here is laid out as a {kind} corpus")

"""Read the files that configure a stage, naming the file when one is wrong."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import yaml

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import Registry, read_registry

Settings = TypeVar("Settings")


def read_config(path: Path, build: Callable[..., Settings], section: str | None = None) -> Settings:
    try:
        values = yaml.safe_load(path.read_bytes()) or {}
        return build(**(values.get(section, {}) if section else values))
    except (yaml.YAMLError, TypeError, AttributeError, InputError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error


def optional_registry(path: str) -> Registry | None:
    """A script gives an empty path for none."""
    return read_registry(path) if path else None

"""Read the recipe's own YAML files, naming the file when one is wrong."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import yaml

from espnet_bisinger.errors import InputError

Settings = TypeVar("Settings")


def read_config(path: Path, build: Callable[..., Settings], section: str | None = None) -> Settings:
    try:
        values = yaml.safe_load(path.read_bytes()) or {}
        return build(**(values.get(section, {}) if section else values))
    except (yaml.YAMLError, TypeError, AttributeError, InputError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error

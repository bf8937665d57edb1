"""Systems as the command line names them: DIR, or NAME=DIR."""

import os
from collections.abc import Sequence
from pathlib import Path

from espnet_bisinger.errors import InputError


def named_folders(systems: Sequence[str]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for system in systems:
        name, _, folder = system.partition("=")
        if not (name and folder) or os.path.isdir(system):  # noqa: PTH112  It never raises.
            name, folder = Path(system).resolve().name, system
        if name in named:
            raise InputError(f"two systems are called {name}; give each as NAME=DIR")
        named[name] = Path(folder).expanduser()
    return named

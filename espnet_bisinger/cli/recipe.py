"""`bisinger recipe`."""

import shlex
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from espnet_bisinger.cli.messages import show, tell
from espnet_bisinger.recipe.layout import RECIPES, lay_out


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    parser.add_argument(
        "--name", choices=RECIPES, default="bisinger", help="which recipe (default: %(default)s)"
    )


def run(options: Namespace) -> bool:
    lay_out(options.folder, options.name)
    show(f"To train a voice, run {shlex.quote(str(options.folder.absolute() / 'run.sh'))}")
    if find_spec("espnet2") is None:
        tell(
            "the recipe needs ESPnet, which this Python lacks; on Python 3.12 or 3.13, "
            "install espnet-bisinger[recipe] from its checkout, wheel or git URL"
        )
    return True

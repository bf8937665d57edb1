"""Run a stage's function from the command line, as `STAGE --name value ...`."""

import argparse
import inspect
import json
import logging
import os
import sys
from collections.abc import Callable
from typing import cast

from espnet_bisinger.errors import InputError

logger = logging.getLogger("espnet_bisinger")


def run_stage(*stages: Callable[..., None]) -> None:
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers(required=True)
    for stage in stages:
        command = commands.add_parser(stage.__name__)
        command.set_defaults(stage=stage)
        for name, parameter in inspect.signature(stage).parameters.items():
            kind = parameter.annotation
            how = {bool: {"type": json.loads}, list: {"nargs": "*"}}.get(kind, {"type": kind})
            command.add_argument(f"--{name}", required=True, **cast(dict, how))
    arguments = vars(parser.parse_args())
    logging.basicConfig(format="%(message)s")
    logger.setLevel(logging.INFO)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        arguments.pop("stage")(**arguments)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")

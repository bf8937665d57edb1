"""The `bisinger` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from espnet_bisinger.cli.arguments import parse
from espnet_bisinger.cli.messages import tell
from espnet_bisinger.errors import InputError

# As a shell reports a program that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if argv is None:
        argv = sys.argv[1:]
        _collect_garbage_seldom()
    try:
        options = parse(argv)
        # Named, not imported, so that --help does not wait for numpy and ONNX Runtime.
        succeeded = import_module(f"{__package__}.{options.command}").run(options)
    except InputError as error:
        tell(f"error: {error}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return 0 if succeeded else 1


def _collect_garbage_seldom() -> None:
    """Searching the pinyin dictionaries, as they load and at exit, is a third of a short run."""
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)

"""Commands that need more than the base install."""

from collections.abc import Iterator
from contextlib import contextmanager

from espnet_bisinger.errors import InputError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"this command needs {error.name}, which this Python lacks: "
            f"install espnet-bisinger[{extra}]"
        ) from error

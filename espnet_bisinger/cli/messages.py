"""What the command says: results on stdout; notices, progress and errors on stderr."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from espnet_bisinger.cli.text import printable

MOST_OF_A_KIND = 5
QUIET_SECONDS = 2.0


def show(text: str) -> None:
    """Print to stdout, escaping what it cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def tell(message: str) -> None:
    print(f"bisinger: {printable(message)}", file=sys.stderr)


class Notices(logging.Handler):
    """Holds the package's warnings until released, so that a refusal is a song's only line."""

    def __init__(self, most_of_a_kind: float) -> None:
        super().__init__(logging.WARNING)
        self._most = most_of_a_kind
        self._seen: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._held: list[str] = []
        self._first_left_out: dict[str, str] = {}

    def emit(self, record: logging.LogRecord) -> None:
        message, kind = record.getMessage(), str(record.msg)
        if message in self._seen:
            return
        self._seen.add(message)
        self._counts[kind] += 1
        if self._counts[kind] <= self._most:
            self._held.append(message)
        else:
            self._first_left_out.setdefault(kind, message)

    def tell_held(self) -> None:
        while self._held:
            tell(self._held.pop(0))

    def tell_the_rest(self) -> None:
        self.tell_held()
        for kind, message in self._first_left_out.items():
            more = self._counts[kind] - self._most - 1
            tell(f"{message} (and {more} more like this)" if more else message)


@contextmanager
def collecting_notices(most_of_a_kind: float = MOST_OF_A_KIND) -> Iterator[Notices]:
    logger, notices = logging.getLogger("espnet_bisinger"), Notices(most_of_a_kind)
    logger.addHandler(notices)
    try:
        yield notices
    finally:
        logger.removeHandler(notices)
    notices.tell_the_rest()


class Progress:
    """At most a line for each tenth of a song, and none for one that is quickly sung."""

    def __init__(self, source: str) -> None:
        self._source, self._tenths, self._told_at = source, -1, time.monotonic()

    def update(self, done: int, total: int) -> None:
        tenths, now = 10 * done // total, time.monotonic()
        if done < total and tenths > self._tenths and now - self._told_at >= QUIET_SECONDS:
            self._tenths, self._told_at = tenths, now
            tell(f"{self._source}: {done / total:.0%} sung, {done} of {total} phrases")

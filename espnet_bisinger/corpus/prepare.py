"""Split utterances by song into the train and dev data directories."""

import logging
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter
from pathlib import Path

from espnet_bisinger.corpus.datadir import write_data_directory
from espnet_bisinger.corpus.utterance import Utterance

logger = logging.getLogger(__name__)

SETS = TRAIN_SET, DEV_SET = "tr_no_dev", "dev"
DEV_SHARE = 0.02
"""Of the songs."""
LARGEST_DEV_SHARE = 0.2
"""Of the audio."""


def write_sets(
    utterances: Sequence[Utterance], data: Path, train_only: Sequence[Utterance] = ()
) -> None:
    dev = _held_out(utterances, attrgetter("song"))
    if not dev:
        logger.warning("Too few songs to hold one out, so %s shares songs with training", DEV_SET)
        dev = _held_out(utterances, attrgetter("name"))
    names = {each.name for each in dev}
    train = [each for each in utterances if each.name not in names]
    write_data_directory(data / TRAIN_SET, [*train, *train_only])
    write_data_directory(data / DEV_SET, dev or utterances[:1])


def _held_out(utterances: Sequence[Utterance], key: Callable[[Utterance], str]) -> list[Utterance]:
    """Whole groups, in an order that looks random and is the same on every run."""
    groups = defaultdict(list)
    for each in utterances:
        groups[key(each)].append(each)
    wanted = max(1, round(DEV_SHARE * len(groups)))
    room = LARGEST_DEV_SHARE * sum(each.edges[-1] for each in utterances)
    training = Counter(each.singer for each in utterances)
    dev: list[Utterance] = []
    for name in sorted(groups, key=lambda name: zlib.crc32(name.encode())):
        singers = Counter(each.singer for each in groups[name])
        seconds = sum(each.edges[-1] for each in groups[name])
        if wanted and seconds <= room and all(training[s] > singers[s] for s in singers):
            dev += groups[name]
            training -= singers
            wanted, room = wanted - 1, room - seconds
    return dev

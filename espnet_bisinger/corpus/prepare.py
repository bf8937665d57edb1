"""Stage 1: from corpora to the train and dev data directories."""

import shutil
import zlib
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.datadir import write_data_directory
from espnet_bisinger.corpus.demo import speak_demo
from espnet_bisinger.corpus.speech import align_speech
from espnet_bisinger.corpus.stretch import pseudo_sing
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.parallel import parallel_map

TRAIN_SET, DEV_SET = "tr_no_dev", "dev"
DEV_SHARE = 0.02


def demo_corpus(
    lines: Mapping[str, int], melodies: int, downloads: Path, voices: Path, folder: Path, jobs: int
) -> list[Utterance]:
    """Speech and its analysis are slow to make and stay in `downloads`; the rest is made anew."""
    recordings = speak_demo(lines, downloads / "speech", voices, jobs)
    speech = align_speech(recordings, downloads / "analysis", jobs)
    shutil.rmtree(folder, ignore_errors=True)
    sing = partial(pseudo_sing, melodies=melodies, folder=folder)
    return [each for sung in parallel_map(sing, speech, jobs, "Pseudo-singing") for each in sung]


def write_sets(utterances: Sequence[Utterance], data: Path) -> None:
    """Split by song, in an order that looks random and is the same on every run."""
    songs = sorted({each.song for each in utterances}, key=lambda song: zlib.crc32(song.encode()))
    dev = set(songs[: max(1, round(DEV_SHARE * len(songs)))])
    write_data_directory(data / TRAIN_SET, [each for each in utterances if each.song not in dev])
    write_data_directory(data / DEV_SET, [each for each in utterances if each.song in dev])

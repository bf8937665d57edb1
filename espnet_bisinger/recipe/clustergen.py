"""Stages 6 and 8 of `svs: clustergen`, and what the speech recipe shares of them."""

import logging
import shutil
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen import notes, singer
from espnet_bisinger.clustergen.frames import PITCH
from espnet_bisinger.clustergen.model import STATES, Labelled, TreeModel
from espnet_bisinger.clustergen.settings import Settings, audio_settings
from espnet_bisinger.corpus.datadir import read_beats
from espnet_bisinger.corpus.prepare import DEV_SET, SETS, TRAIN_SET
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_folder
from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import read_config
from espnet_bisinger.training.dump import read_singers, trained_phones
from espnet_bisinger.voice.card import CARD

logger = logging.getLogger("espnet_bisinger")

OUTER_STATE_SECONDS = 0.05
"""A sung phone's first and last state, before any label is moved."""
ORIGINS_FOLLOW = "It was trained on:\n"
CARD_OPENING = f"# CLUSTERGEN voice\n\n`voice.json` has its settings.\n\n{ORIGINS_FOLLOW}"


def read_settings(config: Path, section: str) -> tuple[AudioSettings, Settings]:
    return read_config(config, audio_settings, "audio"), read_config(config, Settings, section)


def check(config: Path) -> None:
    if not read_settings(config, "svs_conf")[1].pitch_adaptive:
        raise InputError(
            f"{config}: singing is always analysed by WORLD, so pitch_adaptive is true"
        )


def train(config: Path, raw: Path, singers: Path, exp: Path, jobs: int) -> None:
    audio, settings = read_settings(config, "svs_conf")
    corpus, dev = (Labelled.joined(list(_sung(raw / name, audio, settings.order))) for name in SETS)
    model = timed_training(corpus, dev, audio, settings, exp, jobs)
    described = list(map(asdict, read_singers(singers)))
    with whole_folder(exp / "trees") as draft:
        phones = trained_phones(raw / TRAIN_SET)
        model.write(draft, singer.KIND, trained_phones=phones, singers=described)


def timed_training(
    corpus: Labelled, dev: Labelled, audio: AudioSettings, settings: Settings, exp: Path, jobs: int
) -> TreeModel:
    # Not at the top: scikit-learn takes seconds to import, in every stage and each of its workers.
    from espnet_bisinger.clustergen.training import describe_errors, grow_model

    started = time.process_time()
    model = grow_model(corpus, audio, settings, jobs)
    (exp / "training_seconds").write_text(f"{time.process_time() - started:.1f}\n")
    logger.info("On %s: %s", DEV_SET, describe_errors(model, dev))
    return model


def pack(exp: Path, card: Path) -> None:
    origins = card.read_text(encoding="utf-8").partition(ORIGINS_FOLLOW)[2]
    with whole_folder(exp / "voice") as draft:
        shutil.copytree(exp / "trees", draft, dirs_exist_ok=True)
        (draft / CARD).write_text(CARD_OPENING + origins, encoding="utf-8")


def _sung(dump: Path, audio: AudioSettings, order: int) -> Iterator[Labelled]:
    from espnet_bisinger.clustergen.analysis import from_world

    names = ("label", "score.scp", "utt2lid", "utt2sid", "feats.scp", "pitch.scp")
    tables = [read_table(dump / name) for name in names]
    for name in tables[0]:
        label, score, languages, ids, features, pitch = (table[name] for table in tables)
        beats = read_beats(Path(score), [LANGUAGES[int(each)] for each in languages.split()])
        frames = from_world(np.load(features), np.exp(np.load(pitch)), audio, order)
        frames[:, PITCH] -= notes.written_pitch(beats, np.arange(len(frames)), audio.frame_rate)
        totals = np.diff([0, *(audio.frames(float(end)) for end in label.split()[1::3])])
        outer = np.full((len(totals), STATES), OUTER_STATE_SECONDS * audio.frame_rate)
        phones = notes.sung_phones(beats, *map(int, ids.split()))
        yield Labelled(phones, notes.held_in_the_middle(outer, totals), frames)


if __name__ == "__main__":
    run_stage(check, train, pack)

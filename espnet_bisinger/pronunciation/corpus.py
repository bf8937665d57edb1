"""The backbone's corpus: Mei reads plain sentences that hold the inventory's words."""

import json
import random
from dataclasses import asdict
from pathlib import Path
from typing import Any

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.corpus.prepare import DEV_SET, TRAIN_SET
from espnet_bisinger.corpus.tables import write_table
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.carriers import Word, draw_carrier
from espnet_bisinger.pronunciation.mei import Script
from espnet_bisinger.pronunciation.speech import AUDIO
from espnet_bisinger.pronunciation.words import Inventory

INVENTORY = "words.json"
MOST_NOUNS = 5
DEV_SHARE = 0.01


def draw_sentences(inventory: Inventory, hearings: int) -> list[Script]:
    """A kana word comes once, and every other word `hearings` times."""
    rng = random.Random(0)
    deck = (inventory.taught + inventory.everyday) * hearings + inventory.kana
    rng.shuffle(deck)
    sentences = []
    while deck:
        nouns = min(rng.randint(1, MOST_NOUNS), len(deck))
        sentences.append(draw_carrier(rng, nouns, deck.pop).script(deck.pop()))
    return sentences


def write_corpus(inventory: Inventory, sentences: list[Script], folder: Path, jobs: int) -> None:
    names = [f"mei_{number:05}" for number in range(len(sentences))]
    tables: dict[str, dict[str, Any]] = {
        "wav.scp": {name: folder / "audio" / f"{name}.wav" for name in names},
        "text": {name: each.text for name, each in zip(names, sentences, strict=True)},
        "phones": {
            name: " ".join(mei.phones(each)) for name, each in zip(names, sentences, strict=True)
        },
    }
    tasks = list(zip(sentences, tables["wav.scp"].values(), strict=True))
    list(parallel_map(_record, tasks, jobs, "Mei speaks"))
    kept_back = max(2, round(len(names) * DEV_SHARE))
    for part, members in ((DEV_SET, names[:kept_back]), (TRAIN_SET, names[kept_back:])):
        (folder / part).mkdir(exist_ok=True)
        for file, table in tables.items():
            write_table(folder / part / file, {name: table[name] for name in members})
    text = json.dumps(asdict(inventory), ensure_ascii=False, indent=1)
    (folder / INVENTORY).write_text(text, encoding="utf-8")


def read_inventory(folder: Path) -> Inventory:
    groups = json.loads((folder / INVENTORY).read_bytes())
    return Inventory(**{name: [Word(**word) for word in words] for name, words in groups.items()})


def _record(task: tuple[Script, Path]) -> None:
    write_audio(task[1], mei.speak(task[0]), AUDIO.rate)

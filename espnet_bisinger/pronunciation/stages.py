"""One function for each stage of egs/pronunciation that ESPnet does not do itself.

Imports are local, as each stage needs few of them and torch alone takes seconds.
"""

import json
import logging
import random
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from espnet_bisinger.corpus.prepare import TRAIN_SET
from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file, whole_folder
from espnet_bisinger.pronunciation import sizes
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import read_config

if TYPE_CHECKING:
    from espnet_bisinger.pronunciation.adapter import Adapted
    from espnet_bisinger.pronunciation.espnet_backbone import EspnetBackbone

logger = logging.getLogger("espnet_bisinger")


def describe(data_config: Path, config: Path, smoke: bool) -> None:
    """Check the settings, and print a line for each stage's own, and the model's name."""
    for section in sizes.SECTIONS:
        print(_settings(data_config if section in sizes.SHARED else config, section, smoke))
    espnet: dict[str, Any] = read_config(config, dict)
    print({key: value for key, value in espnet.items() if key not in sizes.SECTIONS})
    print(espnet.get("tts"))


def data(config: Path, out: Path, smoke: bool, jobs: int) -> None:
    from espnet_bisinger.pronunciation.corpus import draw_sentences, write_corpus
    from espnet_bisinger.pronunciation.words import build_inventory

    size = _settings(config, "words", smoke)
    inventory = build_inventory(size.common, size.compounds, size.everyday, size.kana)
    write_corpus(inventory, draw_sentences(inventory, size.hearings), out, jobs)


def features(data: Path, dump: Path, jobs: int) -> None:
    from espnet_bisinger.pronunciation.dump import dump_speech
    from espnet_bisinger.pronunciation.tokens import train_tokens

    dump_speech(data, dump, jobs)
    train_tokens(_texts(data), dump)


def renderer(config: Path, data: Path, dump: Path, smoke: bool, jobs: int) -> None:
    from espnet_bisinger.pronunciation.dump import read_phones, read_speech, varied
    from espnet_bisinger.pronunciation.renderer import RENDERER
    from espnet_bisinger.pronunciation.renderer_training import train_renderer

    schedule = _settings(config, "renderer", smoke)
    names = varied(read_phones(data / TRAIN_SET), schedule.sentences)
    speech, audio = read_speech(dump / TRAIN_SET), read_table(data / TRAIN_SET / "wav.scp")
    chosen = [speech[name] for name in names], [audio[name] for name in names]
    train_renderer(*chosen, schedule, dump / RENDERER, jobs)


def recogniser(config: Path, data: Path, dump: Path, smoke: bool) -> None:
    from espnet_bisinger.pronunciation.dump import SPECTRA, read_phones
    from espnet_bisinger.pronunciation.recogniser import train_recogniser

    phones, stored = read_phones(data / TRAIN_SET), np.load(dump / TRAIN_SET / SPECTRA)
    schedule = _settings(config, "recogniser", smoke)
    train_recogniser([stored[name] for name in phones], list(phones.values()), schedule, dump)


def teachers(config: Path, data: Path, dump: Path, exp: Path, smoke: bool) -> None:
    from espnet_bisinger.pronunciation import teachers as drawing
    from espnet_bisinger.pronunciation.corpus import read_inventory
    from espnet_bisinger.pronunciation.hearing import spectra
    from espnet_bisinger.pronunciation.recogniser import Recogniser
    from espnet_bisinger.pronunciation.spot_check import SpotCheck

    size, inventory = _settings(config, "teachers", smoke), read_inventory(data)
    letters, ear = set("".join(_texts(data))), Recogniser.load(dump)
    words = [word for word in inventory.taught if letters >= set(word.text + word.kana)]
    prompts = drawing.draw_prompts(words * size.carriers, inventory.words, letters, "teachers")
    random.Random(0).shuffle(prompts)
    del prompts[size.most :]
    counts = Counter(words=len({each.word for each in prompts}), carriers=len(prompts), redrawn=0)
    counts.update(dict.fromkeys(drawing.OUTCOMES, 0))
    with whole_folder(exp / "teachers") as draft:
        kept, sample = [], SpotCheck(draft / "spot_check", size.spot_checks)
        for each in drawing.attempts(_backbone(dump, exp), prompts, lambda x: ear.hear(spectra(x))):
            passed = each.outcome == drawing.PASSED
            counts.update({each.outcome: 1, "redrawn": int(passed and each.redraw > 0)})
            sample.offer(each)
            # A smoke run's backbone cannot speak yet, and the stages after this need something.
            if passed or (smoke and not each.redraw):
                kept.append(each.teacher)
        if not kept:
            raise InputError(f"{exp}: no take passed the screen; train the backbone for longer")
        sample.save()
        drawing.save_teachers(kept, draft)
        _write_json(draft / "counts.json", counts)
    logger.info("%s", dict(counts))


def adapter(config: Path, dump: Path, exp: Path, smoke: bool) -> None:
    from espnet_bisinger.pronunciation.adapter import Adapted
    from espnet_bisinger.pronunciation.teachers import load_teachers

    schedule = _settings(config, "lora", smoke)
    adapted = Adapted(_backbone(dump, exp), schedule.layers)
    adapted.learn(load_teachers(exp / "teachers"), schedule)
    adapted.save(exp)


def pack(config: Path, data: Path, dump: Path, exp: Path) -> None:
    from espnet_bisinger.pronunciation.export import pack_voice
    from espnet_bisinger.pronunciation.renderer import RENDERER
    from espnet_bisinger.pronunciation.tokens import MODEL_FILE

    base: Any = _backbone(dump, exp)
    tagged: Any = _backbone(dump, exp)
    _trained(tagged, config, exp).merge()
    files = dump / MODEL_FILE, dump / RENDERER
    pack_voice(base.network, tagged.network, files, "\n".join(_texts(data)), exp / "voice")


def trial(
    config: Path, data: Path, dump: Path, exp: Path, pool: str, smoke: bool, jobs: int
) -> None:
    from espnet_bisinger.pronunciation.adapter import Adapted
    from espnet_bisinger.pronunciation.corpus import read_inventory
    from espnet_bisinger.pronunciation.dump import ALIGNER
    from espnet_bisinger.pronunciation.hearing import load_aligner
    from espnet_bisinger.pronunciation.judge import Judge
    from espnet_bisinger.pronunciation.recogniser import Recogniser
    from espnet_bisinger.pronunciation.renderer import Renderer
    from espnet_bisinger.pronunciation.renditions import MOST_CARRIER_DRAWS
    from espnet_bisinger.pronunciation.teachers import draw_prompts
    from espnet_bisinger.pronunciation.trial import Experiments, pair_up
    from espnet_bisinger.pronunciation.words import held_out

    size, inventory = _settings(config, "trial", smoke), read_inventory(data)
    letters = set("".join(_texts(data)))
    unseen = held_out(inventory, pool, size.each_type, letters)
    draw = partial(draw_prompts, others=inventory.words, letters=letters, seed=pool)
    prompts = draw(unseen * MOST_CARRIER_DRAWS)
    words = [prompts[at :: len(unseen)] for at in range(len(unseen))]
    pairs, known = draw(pair_up(unseen, size.compounds)), draw(inventory.everyday[: size.known])
    experiments = Experiments(
        trained=_trained(_backbone(dump, exp), config, exp),
        untrained=Adapted(_backbone(dump, exp), _settings(config, "lora", smoke).layers),
        render=Renderer(dump),
        judge=Judge(Recogniser.load(dump), load_aligner(dump / ALIGNER)),
    )
    with whole_folder(exp / "trial") as draft:
        rows = experiments.run(words, pairs, known, draft, jobs)
        texts = {row["name"]: f"{row['text']} {row['reading']}" for row in rows["unseen"]}
        write_table(draft / "text", texts)
        _write_json(draft / "rows.json", {"pool": pool, **rows})


def score(exp: Path, whisper: str) -> None:
    from espnet_bisinger.pronunciation.results import results_page
    from espnet_bisinger.pronunciation.spot_check import ask_whisper

    results = json.loads((exp / "trial" / "rows.json").read_bytes()) | {
        "teachers": json.loads((exp / "teachers" / "counts.json").read_bytes()),
        "spot_check": ask_whisper(exp / "teachers" / "spot_check", whisper),
        "whisper": whisper,
    }
    _write_json(exp / "results.json", results)
    with whole_file(exp / "RESULTS.md") as draft:
        draft.write_text(results_page(results), encoding="utf-8")


def _settings(config: Path, section: str, smoke: bool) -> Any:
    smaller = sizes.SMOKE[section] if smoke else {}
    return read_config(config, lambda **given: sizes.SECTIONS[section](**given | smaller), section)


def _texts(data: Path) -> list[str]:
    return list(read_table(data / TRAIN_SET / "text").values())


def _backbone(dump: Path, exp: Path) -> "EspnetBackbone":
    from espnet_bisinger.pronunciation.espnet_backbone import EspnetBackbone
    from espnet_bisinger.pronunciation.renderer import Renderer

    return EspnetBackbone.load(exp, Renderer(dump))


def _trained(backbone: "EspnetBackbone", config: Path, exp: Path) -> "Adapted":
    from espnet_bisinger.pronunciation.adapter import Adapted

    adapted = Adapted(backbone, _settings(config, "lora", smoke=False).layers)
    adapted.load(exp)
    return adapted


def _write_json(path: Path, values: Any) -> None:
    with whole_file(path) as draft:
        draft.write_text(json.dumps(values, ensure_ascii=False, indent=1), encoding="utf-8")


if __name__ == "__main__":
    run_stage(describe, data, features, renderer, recogniser, teachers, adapter, pack, trial, score)

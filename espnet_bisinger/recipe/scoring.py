"""Stages 9 and 10: sing the test scores and some dev utterances, and measure them.

Stage 9's folder holds NAME.wav for each test score, dev/NAME.wav and reference/NAME.wav for each
dev utterance, the plan that lists them, and who sang each.
"""

import json
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tqdm import tqdm

from espnet_bisinger import InputError, Voice, read_score
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.evaluation.folders import scores_by_name, spread
from espnet_bisinger.evaluation.held_out import HeldOut, held_out
from espnet_bisinger.evaluation.lines import Line
from espnet_bisinger.evaluation.sounds import read_sound
from espnet_bisinger.files import whole_file, whole_folder
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.score import Score
from espnet_bisinger.voice.singers import fitting_singer

logger = logging.getLogger(__name__)

PLAN, DEV, REFERENCE = "plan.json", "dev", "reference"


def plan(scores: Path, test_lines: int, dev: Path, dev_lines: int, out: Path) -> None:
    """Choose the lines, the same for every system. `test_lines` 0 is all of them."""
    paths = list(scores_by_name(scores).values())
    if not paths:
        raise InputError(f"{scores}: no scores to sing")
    tests, sung = spread(paths, test_lines or len(paths)), held_out(dev)
    utterances = spread(sung, dev_lines)
    counts = len(tests), len(paths), len(utterances), len(sung)
    logger.info("%d of %d test scores, and %d of %d sung dev utterances", *counts)
    with whole_folder(out) as draft:
        for each in utterances:
            samples, rate = read_sound(Path(each.audio))
            write_audio(draft / REFERENCE / f"{each.name}.wav", samples[each.sung_part(rate)], rate)
        lines = {"tests": list(map(str, tests)), DEV: list(map(asdict, utterances))}
        (draft / PLAN).write_text(json.dumps(lines, indent=1))


def sing(voice: Path, out: Path, job: int, jobs: int) -> None:
    sing_lines(Voice.load(voice), out, job, jobs)


def sing_lines(voice: Voice, out: Path, job: int, jobs: int, at_once: int = 1) -> None:
    """Sing this job's share of the plan. `job` counts from 1."""
    tests, utterances = _read_plan(out)
    lines = [*tests, *utterances][job - 1 :: jobs]
    pool = ThreadPoolExecutor(at_once)
    try:
        sung = pool.map(partial(_sing_line, voice, out), lines)
        singers = dict(tqdm(sung, "Singing", len(lines), mininterval=2))
    finally:
        pool.shutdown(cancel_futures=True)
    with whole_file(out / f"singers.{job}.json") as draft:
        draft.write_text(json.dumps(singers))


def _sing_line(voice: Voice, out: Path, line: Path | HeldOut) -> tuple[str, str]:
    """Return the file's name within `out`, and its singer."""
    if isinstance(line, HeldOut):
        name, singer, notes = f"{DEV}/{line.name}.wav", line.singer, line.notes()
        written = Score(tuple(sung.note for sung in notes), notes[-1].note.end, line.name)
        samples = voice.sing(written, singer=singer, pronounced=[notes])
        samples = samples[line.sung_part(voice.sample_rate)]
    else:
        name, written = f"{line.stem}.wav", read_score(line)
        singer = fitting_singer(voice.manifest.singers, written, None).name
        samples = voice.sing(written, singer=singer)
    write_audio(out / name, samples, voice.sample_rate)
    return name, singer


def score(sung: Path, whisper: str, cache: Path, jobs: int, out: Path) -> None:
    from espnet_bisinger.evaluation.measure import measure
    from espnet_bisinger.evaluation.report import write_results
    from espnet_bisinger.evaluation.results import Results

    results = measure(list(_sung_lines(sung)), whisper, jobs, cache)
    write_results(Results(out.name, whisper, tuple(results)), out)


def _sung_lines(sung: Path) -> Iterator[Line]:
    tests, utterances = _read_plan(sung)
    singers: dict[str, str] = {}
    for share in sung.glob("singers.*.json"):
        singers |= json.loads(share.read_bytes())
    for path in tests:
        name = f"{path.stem}.wav"
        yield Line(path.stem, sung / name, score=read_score(path), singer=singers[name])
    for each in utterances:
        audio, reference = (sung / folder / f"{each.name}.wav" for folder in (DEV, REFERENCE))
        yield Line(each.name, audio, reference, language=each.language, singer=each.singer)


def _read_plan(folder: Path) -> tuple[list[Path], list[HeldOut]]:
    lines = json.loads((folder / PLAN).read_bytes())
    return list(map(Path, lines["tests"])), [HeldOut(**fields) for fields in lines[DEV]]


if __name__ == "__main__":
    run_stage(plan, sing, score)

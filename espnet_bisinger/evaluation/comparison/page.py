"""Lay out the comparison as one HTML file. Positions are percentages of a drawing's size."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import jinja2
import numpy as np

from espnet_bisinger.audio.pitch import note_name
from espnet_bisinger.evaluation.comparison.clips import LONGEST_SECONDS, SETTINGS, Clip, make_clip
from espnet_bisinger.evaluation.comparison.systems import (
    System,
    breakdowns,
    cautions,
    introduction,
    measures_of,
    overview,
)
from espnet_bisinger.evaluation.folders import spread
from espnet_bisinger.evaluation.results import MEASURES, LineResult
from espnet_bisinger.evaluation.tables import mean
from espnet_bisinger.parallel import parallel_map

SEMITONE_MARGIN = 3


def page(systems: Sequence[System], most_lines: int, jobs: int) -> str:
    every = {task: line for system in systems for task, line in system.lines.items()}
    shown = spread(list(every.values()), most_lines)
    takes = [system.lines.get(line.task) for line in shown for system in systems]
    paths = [take.audio for take in takes if take]
    paths += [line.reference for line in shown if line.reference]
    clips = dict(zip(paths, parallel_map(make_clip, paths, jobs, "Drawing"), strict=True))
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        names=[system.name for system in systems],
        introduction=introduction(systems),
        cautions=list(cautions(systems)),
        overview=overview(systems),
        breakdowns=list(breakdowns(systems)),
        charts={MEASURES[key].title: _chart(systems, key) for key in measures_of(systems)},
        curves=[_curves(system) for system in systems],
        lines=[_line(line, systems, clips) for line in shown],
        line_count=len(every),
        longest_seconds=LONGEST_SECONDS,
    )


def _chart(systems: Sequence[System], key: str) -> list[dict[str, Any] | None]:
    """A bar from zero for each system, with its interval."""
    means = [mean(system.results, key) for system in systems]
    most = max(np.fmax(each.high, each.mean) for each in means if each) or 1
    return [
        {
            "label": format(each.mean, MEASURES[key].style),
            "at": np.round(100 * np.nan_to_num([each.mean, each.low, each.high]) / most, 1),
        }
        if each
        else None
        for each in means
    ]


def _curves(system: System) -> dict[str, Any] | None:
    losses = np.array([(epoch.train, epoch.valid) for epoch in system.epochs])
    if np.isnan(losses).all():
        return None
    minutes = np.array(list(accumulate(epoch.seconds / 60 for epoch in system.epochs)))
    low, high = np.nanmin(losses), np.nanmax(losses)
    across, down = minutes / (minutes[-1] or 1), (high - losses) / (high - low or 1)
    train, valid = (_path(100 * across, 100 * each) for each in down.T)
    return {"train": train, "valid": valid, "low": low, "high": high, "minutes": minutes[-1]}


def _line(line: LineResult, systems: Sequence[System], clips: dict) -> dict[str, Any]:
    """Every system's drawing of a line has the same axes."""
    results = [system.lines.get(line.task) for system in systems]
    made = [clips[result.audio] if result else "not among its lines" for result in results]
    reference = clips.get(line.reference)
    sounds = [clip for clip in (*made, reference) if isinstance(clip, Clip)]
    seconds = max((clip.seconds for clip in sounds), default=1.0)
    notes = [note for note in line.notes if note[0] < seconds]
    low, high = _pitch_range([midi for _, _, midi, _ in notes], sounds)

    def across(time: Any) -> Any:
        return np.round(100 * time / seconds, 2)

    def down(midi: Any) -> Any:
        return np.round(100 * (high - midi) / (high - low), 2)

    def drawn(clip: Clip | str | None) -> dict[str, Any] | str | None:
        if not isinstance(clip, Clip):
            return clip
        times = np.arange(len(clip.midi)) / SETTINGS.frame_rate
        pitch = _path(across(times), down(clip.midi))
        return {"clip": clip, "width": across(clip.seconds), "pitch": pitch}

    return {
        "name": line.name,
        "text": line.text,
        "range": f"{note_name(low)} to {note_name(high)}, {seconds:.1f} s",
        "semitone": round(100 / (high - low), 2),
        "notes": [(across(a), across(b - a), down(midi + 0.5), text) for a, b, midi, text in notes],
        "reference": drawn(reference),
        "takes": [
            {"sound": drawn(clip), "result": result, "figures": list(_figures(result))}
            for clip, result in zip(made, results, strict=True)
        ],
    }


def _pitch_range(written: Sequence[int], sounds: Sequence[Clip]) -> tuple[int, int]:
    """That of the notes or, with none, of nearly all that is sung."""
    sung = np.concatenate([[], *(clip.midi[~np.isnan(clip.midi)] for clip in sounds)])
    pitches = written or (np.percentile(sung, (3, 97)).tolist() if len(sung) else [60])
    return round(min(pitches)) - SEMITONE_MARGIN, round(max(pitches)) + SEMITONE_MARGIN


def _figures(result: LineResult | None) -> Iterator[str]:
    for key, measure in MEASURES.items():
        if result and key in result.figures:
            name, _, unit = measure.name.partition(", ")
            yield f"{name} {result.figures[key].value:{measure.style}} {unit}".strip()


def _path(across: np.ndarray, down: np.ndarray) -> str:
    """An SVG path with a gap at each NaN. A lone point shows as a dot."""
    steps, drawing = [], False
    for x, y in zip(across.tolist(), down.tolist(), strict=True):
        if not np.isnan(y):
            steps.append(f"L{x:.1f} {y:.1f}" if drawing else f"M{x:.1f} {y:.1f}h0")
        drawing = not np.isnan(y)
    return "".join(steps)

"""Draw a performance: piano roll, lyrics and sung pitch over the spectrogram, in rows."""

import math
import re
import warnings
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from noto_cjk_sans_jp_regular import FONT_PATH

from espnet_bisinger.audio.pitch import note_name, to_midi
from espnet_bisinger.audio.spectrogram import DECIBELS, WINDOW, spectrogram
from espnet_bisinger.files import whole_file
from espnet_bisinger.score import CONTINUE, NEXT_SYLLABLE, Note, Score
from espnet_bisinger.voice.voice import Performance

# In inches.
WIDTH, LEFT, RIGHT, TITLE = 16.0, 0.6, 0.4, 0.5
ROLL, SPECTROGRAM, ROW_GAP = 1.9, 0.9, 0.4
DPI = 100

ROW_NOTES, ROW_SECONDS, MOST_ROWS = 40, (10, 30), 36
LYRIC_POINTS, LONGEST_LYRIC, LONGEST_TITLE = 11, 24, 60
READING = re.compile(r"\[.*?\]")


def write_plot(path: Path, parts: Sequence[Score], performance: Performance, title: str) -> None:
    """Write the picture in the format that the suffix names."""
    # The usual compression takes twice as long, for a file a twentieth smaller.
    is_png = path.suffix.lower() == ".png"
    options: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if is_png else {}
    with matplotlib.style.context("default"), warnings.catch_warnings(), whole_file(path) as draft:
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A box stands in for it.
        draw(parts, performance, title).savefig(draft, **options)


def draw(parts: Sequence[Score], performance: Performance, title: str) -> Figure:
    seconds = len(performance.samples) / performance.rate
    usual_note = np.median([note.end - note.start for part in parts for note in part.notes])
    rows = min(math.ceil(seconds / np.clip(ROW_NOTES * usual_note, *ROW_SECONDS)), MOST_ROWS)
    roll = ROLL * min(len(parts), 4) ** 0.5
    row = roll + SPECTROGRAM + ROW_GAP
    height = TITLE + rows * row
    figure = Figure((WIDTH, height), DPI)

    def add_axes(top: float, tall: float) -> Axes:
        wide = WIDTH - LEFT - RIGHT
        return figure.add_axes(
            (LEFT / WIDTH, 1 - (top + tall) / height, wide / WIDTH, tall / height)
        )

    for index, span in enumerate(pairwise(np.linspace(0, seconds, rows + 1).tolist())):
        top = TITLE + index * row
        _draw_roll(add_axes(top, roll), parts, performance, span)
        _draw_spectrogram(add_axes(top + roll, SPECTROGRAM), performance, span)
    _draw_heading(figure, title, parts, 1 - TITLE / 2 / height)
    return figure


def _font(points: float) -> dict[str, Any]:
    """The packaged font has every Chinese character, which the machine's own may lack."""
    return {"font": FontProperties(fname=str(FONT_PATH), size=points), "parse_math": False}


def _label(text: str, longest: int) -> str:
    return "".join(char if char.isprintable() else " " for char in text[:longest])


def _draw_heading(figure: Figure, title: str, parts: Sequence[Score], y: float) -> None:
    figure.text(LEFT / WIDTH, y, _label(title, LONGEST_TITLE), va="center", **_font(15))
    for index, part in enumerate(parts if len(parts) > 1 else ()):
        x = 0.5 + 0.5 * index / len(parts)
        name = _label(part.part, LONGEST_LYRIC)
        figure.text(x, y, name, va="center", color=f"C{index}", **_font(LYRIC_POINTS))


def _draw_roll(
    axes: Axes, parts: Sequence[Score], performance: Performance, span: tuple[float, float]
) -> None:
    start, end = span
    frames = np.arange(performance.hertz.shape[1])[
        int(start * performance.frame_rate) : math.ceil(end * performance.frame_rate)
    ]
    for index, (part, hertz) in enumerate(zip(parts, performance.hertz, strict=True)):
        notes = [note for note in part.notes if note.end > start and note.start < end]
        starts, ends, pitches = np.reshape([(n.start, n.end, n.midi) for n in notes], (-1, 3)).T
        corners = [(starts, -0.5), (ends, -0.5), (ends, 0.5), (starts, 0.5)]
        boxes = np.array([(x, pitches + dy) for x, dy in corners]).transpose(2, 0, 1)
        axes.add_collection(
            PolyCollection(list(boxes), facecolor=f"C{index}", edgecolor="white", alpha=0.4)
        )
        axes.plot(frames / performance.frame_rate, to_midi(hertz[frames]), f"C{index}", lw=1)
    pitches = [note.midi for part in parts for note in part.notes]
    low, high = min(pitches) - 2, max(pitches) + 2
    ticks = range(low + 2, high, math.ceil((high - low) / 10))
    axes.set_yticks(ticks, map(note_name, ticks), fontsize=8)
    axes.set(xlim=span, ylim=(low, high + (high - low) / 10), xticks=[])
    axes.grid(axis="y", color="0.92")
    axes.set_axisbelow(True)
    begun = [note for part in parts for note in part.notes if start <= note.start < end]
    _draw_lyrics(axes, sorted(begun, key=lambda note: note.start))


def _draw_lyrics(axes: Axes, notes: Sequence[Note]) -> None:
    """A lyric that would run into another goes one line higher, or else is left out."""
    letter = LYRIC_POINTS / 72 * DPI
    seconds, semitones = np.divide(axes.viewLim.size, axes.bbox.size) * letter
    placed: list[tuple[float, float]] = []  # where each lyric ends, and its height
    for note in notes:
        placed = [(end, y) for end, y in placed if end > note.start]
        lines = note.midi + 0.5, note.midi + 0.5 + 1.1 * semitones
        free = [line for line in lines if all(abs(line - y) > semitones for _, y in placed)]
        if free and note.lyric not in (CONTINUE, NEXT_SYLLABLE):
            lyric = _label(READING.sub("", note.lyric), LONGEST_LYRIC)
            axes.text(note.start, free[0], lyric, va="bottom", **_font(LYRIC_POINTS))
            letters = sum(0.55 if char.isascii() else 1 for char in lyric)
            placed.append((note.start + letters * seconds, free[0]))


def _draw_spectrogram(axes: Axes, performance: Performance, span: tuple[float, float]) -> None:
    rate = performance.rate
    decibels = spectrogram(performance.samples, rate, np.linspace(*span, int(WIDTH * DPI)))
    extent = (*span, 0, len(decibels) * rate / WINDOW / 1000)
    low, high = DECIBELS
    axes.imshow(
        decibels, "magma", aspect="auto", vmin=low, vmax=high, origin="lower", extent=extent
    )
    axes.set_yticks([0, 3, 6], ["0", "3 kHz", "6 kHz"])
    axes.xaxis.set_major_formatter("{x:g} s")
    axes.tick_params(labelsize=8)

"""Wall time and peak memory of `bisinger sing` on a long score and on one ten times as long.

Options that are not listed here, such as --voice and --threads, go to the command.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

TEMPO, BEATS_IN_A_BAR = 120, 4
LINES = (
    "月 光 照 在 安 静 的 河 面 上 我 们 唱 歌",
    "we sing all night and the stars come down to hear our old song",
)
PITCHES = (("G", 3), ("A", 3), ("C", 4), ("D", 4), ("E", 4), ("G", 4), ("A", 4))
RSS_BYTES = 1 if sys.platform == "darwin" else 1024


def beats(rests: bool) -> Iterator[str]:
    """Endless quarter notes, in lines of fourteen with two beats of rest after each."""
    rng = random.Random(0)
    for line in cycle(LINES):
        for lyric in line.split():
            step, octave = rng.choice(PITCHES)
            yield (
                f"<note><pitch><step>{step}</step><octave>{octave}</octave></pitch>"
                f"<duration>1</duration><lyric><text>{lyric}</text></lyric></note>"
            )
        if rests:
            yield from ["<note><rest/><duration>1</duration></note>"] * 2


def musicxml(minutes: float, rests: bool) -> str:
    notes = beats(rests)
    opening = f'<attributes><divisions>1</divisions></attributes><sound tempo="{TEMPO}"/>'
    bars = "\n".join(
        f'<measure number="{bar}">{opening * (bar == 1)}'
        f"{''.join(islice(notes, BEATS_IN_A_BAR))}</measure>"
        for bar in range(1, round(minutes * TEMPO / BEATS_IN_A_BAR) + 1)
    )
    return (
        '<score-partwise><part-list><score-part id="P1"><part-name>Voice</part-name></score-part>'
        f'</part-list><part id="P1">{bars}</part></score-partwise>'
    )


def measure(score: Path, options: list[str]) -> tuple[float, int]:
    """The command's wall seconds and peak resident bytes."""
    command = ["-m", "espnet_bisinger.cli", "sing", str(score), "-o", str(score.parent), *options]
    started = time.perf_counter()
    process = os.posix_spawn(sys.executable, [sys.executable, *command], os.environ)
    _, status, usage = os.wait4(process, 0)
    if status:
        raise SystemExit(f"bisinger sing failed with status {os.waitstatus_to_exitcode(status)}")
    return time.perf_counter() - started, usage.ru_maxrss * RSS_BYTES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--minutes", type=float, default=6, help="of the shorter score")
    parser.add_argument("--no-rests", action="store_true", help="make each score one phrase")
    own, options = parser.parse_known_args()

    walls = []
    with tempfile.TemporaryDirectory() as folder:
        score = Path(folder, "long.musicxml")
        for minutes in (own.minutes, 10 * own.minutes):
            score.write_text(musicxml(minutes, rests=not own.no_rests), encoding="utf-8")
            wall, peak = measure(score, options)
            walls.append(wall)
            print(f"{minutes:g} minutes: {wall:.1f} s, peak {peak / 1e6:.0f} MB", flush=True)
    print(f"ratio of wall times: {walls[1] / walls[0]:.2f}")


if __name__ == "__main__":
    main()

"""Wall times, for an idle machine: a cold `bisinger sing`, and a song on one core and on two."""

import subprocess
import sys
import tempfile
import time
from functools import partial

from espnet_bisinger import Voice, parse_notes, underlay

LYRICS = "我和你 from one world "
NOTES = "C4:0.5 D4:0.5 E4:1 G4:0.5 E4:0.5 C4:2 rest:1 "
SONG_PHRASES = 40


def least_seconds(work, runs=3):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def python(*arguments):
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        options = "--lyrics", LYRICS, "--notes", NOTES, "-o", f"{folder}/line.wav"
        ours = least_seconds(python("-m", "espnet_bisinger.cli", "sing", *options))
    theirs = least_seconds(python("-c", "import espnet_bisinger.training, espnet2.tasks.svs"))
    print(f"Cold sing {ours:.2f} s, importing ESPnet's task {theirs:.2f} s: {ours / theirs:.0%}")

    song = underlay(parse_notes(NOTES * SONG_PHRASES), LYRICS * SONG_PHRASES, "benchmark")
    one, two = (least_seconds(partial(Voice.load().sing, song, threads=n)) for n in (1, 2))
    print(f"Four minutes: one thread {one:.2f} s, two {two:.2f} s: {one / two:.2f} times")


if __name__ == "__main__":
    main()

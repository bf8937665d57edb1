"""Check the vowel-onset measure on real singing whose phones people have labelled.

The labelled vowels stand for the notes, and the audio is delayed by known amounts.
Give a DiffSinger dataset's folder, or an audio file and its HTS .lab file.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.evaluation.acoustic import SCORE_RATE
from espnet_bisinger.evaluation.onsets import VOWEL_LIKE, onset_delays
from espnet_bisinger.lyrics.phones import VOWELS

DELAYS = (-0.1, -0.05, -0.02, 0, 0.02, 0.05, 0.1)


def labelled(path, labels):
    if labels:
        rows = [line.split() for line in labels.read_text().splitlines()]
        yield path, [float(row[0]) / 1e7 for row in rows], [row[2] for row in rows]
        return
    for row in csv.DictReader((path / "transcriptions.csv").read_text().splitlines()):
        starts = np.cumsum([0, *map(float, row["ph_dur"].split())])
        yield path / "wavs" / f"{row['name']}.wav", starts, row["ph_seq"].split()


def vowel_onsets(starts, phones):
    phones = [phone.upper().replace("AX", "AH") for phone in phones]
    rows = zip(starts, phones, ["", *phones], strict=False)
    onsets = [(start, before not in VOWEL_LIKE) for start, phone, before in rows if phone in VOWELS]
    return np.array(onsets, [("start", float), ("clear", bool)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("labels", type=Path, nargs="?")
    args = parser.parse_args()
    found, vowels = {delay: [] for delay in DELAYS}, 0
    for audio, starts, phones in labelled(args.path, args.labels):
        samples, onsets = read_audio(audio, SCORE_RATE), vowel_onsets(starts, phones)
        onsets["start"] += 0.2
        vowels += len(onsets)
        for delay in DELAYS:
            delayed = np.pad(samples, round((0.2 + delay) * SCORE_RATE))
            found[delay] += list(1000 * onset_delays(delayed, SCORE_RATE, onsets))
    print(f"{len(found[0])} of {vowels} vowels have a clear edge")
    for delay, each in found.items():
        print(
            f"delay {1000 * delay:+4.0f} ms: median found {np.median(each):+4.0f} ms, "
            f"onset error {np.mean(np.abs(each)):.0f} ms"
        )


if __name__ == "__main__":
    main()

"""Compare folders of singing: how much held vowels move, and how bright and clean they are.

    python benchmarks/liveliness.py FOLDER...

Movement is the spread, by the median absolute value, of what changes between about 2 and 8 Hz.
Brightness is the mean level of the bands from 1 to 4 kHz against that of the whole;
noise is D4C's aperiodicity at 3 kHz.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.ndimage import binary_erosion, gaussian_filter1d, median_filter

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import analyse
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings

AUDIO = AudioSettings()
DECIBELS = 10 / np.log(10)
HELD_FRAMES = 17
HELD_SLOPE = 0.04
"""Semitones a frame."""
PRESENCE = abs(world.band_hertz(AUDIO) - 2500) < 1500


def movement(values):
    return gaussian_filter1d(values, 2, axis=0) - gaussian_filter1d(values, 10, axis=0)


def held_frames(path):
    frames = analyse(read_audio(path, AUDIO.rate), AUDIO)
    features, midi = frames.features, to_midi(frames.hertz)
    level = DECIBELS * world.log_power(features, AUDIO)
    bands = DECIBELS * features[:, world.ENVELOPE][:, PRESENCE] - level[:, None]
    steady = abs(gaussian_filter1d(np.gradient(median_filter(midi, 21)), 3)) < HELD_SLOPE
    held = binary_erosion(steady & (features[:, world.VOICING] > 0), np.ones(HELD_FRAMES))
    noise = features[:, world.APERIODICITY.start]
    columns = [midi, bands.mean(axis=1), noise, movement(midi), movement(level), movement(bands)]
    return np.column_stack(columns)[held]


def main(folders):
    print("| Singing | MIDI | Brightness, dB | Noise, dB | Pitch, cents | Level, dB | Bands, dB |")
    for folder in folders:
        paths = [path for path in Path(folder).rglob("*") if path.suffix in (".wav", ".flac")]
        held = np.concatenate([held_frames(path) for path in paths])
        midi, brightness, noise = np.median(held[:, :3], axis=0)
        pitch, level, *bands = 1.48 * np.median(abs(held[:, 3:]), axis=0)
        print(
            f"| {folder} | {midi:.0f} | {brightness:.0f} | {noise:.0f} | {100 * pitch:.0f} "
            f"| {level:.1f} | {np.mean(bands):.1f} |"
        )


if __name__ == "__main__":
    main(sys.argv[1:])

"""Resynthesise singing through trained vocoders and through WORLD, and measure each.

    python benchmarks/resynthesis.py RECORDINGS VOCODER...

RECORDINGS holds audio files, each with its lyrics in NAME.txt. A VOCODER is a voice or stage 7's
folder. A note is 0.12 s or more for which the recording stays on one semitone.
"""

import json
import sys
from itertools import groupby
from pathlib import Path

import numpy as np
import soxr
from speechmos import dnsmos

from espnet_bisinger.audio.analysis import analyse, pyworld, track_pitch
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.evaluation.distortion import mcd, mel_cepstra
from espnet_bisinger.evaluation.folders import audio_by_name
from espnet_bisinger.evaluation.lyric_error import RATE, Clip, count_errors, transcribe
from espnet_bisinger.voice.network import Network
from espnet_bisinger.voice.vocoder import VOCODER, load_vocoder

AUDIO = AudioSettings()
NOTE_FRAMES = 12


def through_world(samples):
    """WORLD in full, at 5 ms, with the pitch tracker that the vocoders are given."""
    hertz = track_pitch(samples, AudioSettings(hop=AUDIO.rate // 200))
    source = samples, hertz, np.arange(len(hertz)) / 200, AUDIO.rate
    return pyworld.synthesize(hertz, pyworld.cheaptrick(*source), pyworld.d4c(*source), AUDIO.rate)


def through(folder):
    audio = AudioSettings(**json.loads(Network(folder / VOCODER).metadata["audio"]))
    vocoder = load_vocoder(folder, audio)

    def resynthesise(samples):
        frames = analyse(samples, audio)
        return vocoder(frames.features, frames.hertz, None, np.random.default_rng(0)).astype(float)

    return resynthesise


def notes_in_tune(original, made):
    wanted, sung = track_pitch(original, AUDIO), track_pitch(made, AUDIO)
    semitones = np.rint(to_midi(wanted.clip(min=1)))
    for _, run in groupby(range(min(len(wanted), len(sung))), semitones.__getitem__):
        note = list(run)
        if len(note) >= NOTE_FRAMES and wanted[note].all():
            heard = sung[note][sung[note] > 0]
            yield (
                len(heard) > 0 and abs(np.log2(np.median(heard) / np.median(wanted[note]))) < 1 / 24
            )


def main(recordings, *vocoders):
    paths = list(audio_by_name(recordings).values())
    originals = [read_audio(path, AUDIO.rate) for path in paths]
    lyrics = [path.with_suffix(".txt").read_text(encoding="utf-8") for path in paths]
    languages = ["en" if text.isascii() else "zh" for text in lyrics]
    cepstra = [mel_cepstra(each, AUDIO.rate) for each in originals]
    systems = {"input": lambda samples: samples, "WORLD": through_world}
    for name, system in (systems | {str(each): through(each) for each in vocoders}).items():
        made = [system(each) for each in originals]
        narrow = [soxr.resample(each, AUDIO.rate, RATE) for each in made]
        heard = transcribe(list(map(Clip, narrow, languages)), "openai/whisper-small")
        wrong, total = np.sum(list(map(count_errors, lyrics, heard)), axis=0)
        tuned = [note for notes in map(notes_in_tune, originals, made) for note in notes]
        decibels = np.mean(list(map(mcd, [mel_cepstra(m, AUDIO.rate) for m in made], cepstra)))
        clean = np.mean([dnsmos.run(m / abs(m).max() / 2, RATE)["ovrl_mos"] for m in narrow])
        print(
            f"{name}: lyric error {wrong / total:.1%} of {total}, in tune {np.mean(tuned):.1%} "
            f"of {len(tuned)}, MCD {decibels:.2f} dB, DNSMOS {clean:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

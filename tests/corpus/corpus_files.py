"""Small synthetic corpora: tones whose phones, times and pitches are known."""

import zlib
from itertools import accumulate, pairwise

import numpy as np
import pytest
import soundfile

from espnet_bisinger.corpus.load import prepare_items
from espnet_bisinger.corpus.readers import read_items

# Phone, seconds and MIDI number; 0 is silence and None is noise.
SEE_ME = [
    ("SP", 0.2, 0),
    ("s", 0.1, None),
    ("iy", 0.4, 60),
    ("m", 0.1, 64),
    ("iy", 0.4, 64),
    ("SP", 0.2, 0),
]
CUN = [("SP", 0.2, 0), ("c", 0.18, None), ("uen", 0.25, 60), ("uen", 0.3, 62), ("SP", 0.2, 0)]


def sound(rows, rate=24000, level=0.2):
    """Each phone has a formant of its own."""
    pieces, rng = [], np.random.default_rng(0)
    for phone, seconds, midi in rows:
        time = np.arange(round(seconds * rate)) / rate
        if midi is None:
            pieces.append(rng.normal(0, level / 10, len(time)))
        elif midi == 0:
            pieces.append(rng.normal(0, level / 2000, len(time)))
        else:
            hertz = 440 * 2 ** ((midi - 69) / 12) * np.arange(1, 16)
            formant = 500 + zlib.crc32(phone.encode()) % 2500
            weights = 200 / hertz + np.exp(-(((hertz - formant) / 300) ** 2))
            wave = weights @ np.sin(2 * np.pi * hertz[:, None] * time)
            pieces.append(level * wave / wave.std())
    return np.concatenate(pieces)


def write(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding=encoding)


def record(path, rows, rate=24000, level=0.2):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, sound(rows, rate, level), rate)


def spans(rows):
    times = pairwise(accumulate((row[1] for row in rows), initial=0.0))
    return [(start, end, row[0]) for (start, end), row in zip(times, rows, strict=True)]


def label_lines(rows, shift=0.0):
    return "".join(f"{a + shift:.4f} {b + shift:.4f} {phone}\n" for a, b, phone in spans(rows))


def short_textgrid(**tiers):
    end = max(tier[-1][1] for tier in tiers.values())
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        0,
        end,
        "<exists>",
        len(tiers),
    ]
    for name, tier in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, end, len(tier)]
        lines += [field for start, stop, label in tier for field in (start, stop, f'"{label}"')]
    return "\n".join(map(str, lines)) + "\n"


def diffsinger(folder, **clips):
    lines = ["name,ph_seq,ph_dur"]
    for name, rows in clips.items():
        record(folder / "wavs" / f"{name}.wav", rows)
        lines.append(",".join([name, *(" ".join(str(row[at]) for row in rows) for at in (0, 1))]))
    write(folder / "transcriptions.csv", "\n".join(lines))
    return folder


def load(kind, path, split="proportional", aligner="builtin", registry=None):
    items = read_items(kind, path, registry)
    corpus = prepare_items(items, path, path.parent / "work", 1, split, aligner)
    for utterance in corpus.utterances:
        check_conventions(utterance)
    return corpus


def sung(utterance):
    return [(" ".join(beat.phones), beat.midi) for beat in utterance.beats if not beat.is_rest]


def check_conventions(utterance):
    beats, edges, info = utterance.beats, utterance.edges, soundfile.info(utterance.audio)
    assert (info.samplerate, info.channels) == (24000, 1)
    assert beats[0].is_rest and beats[-1].is_rest
    assert all(before.end == after.start for before, after in pairwise(beats))
    assert beats[0].start == edges[0] == 0
    assert beats[-1].end == edges[-1] == pytest.approx(info.duration, abs=1e-6)
    assert edges[-1] <= 18 and min(np.diff(edges)) > 0
    assert len(np.load(utterance.frames)["hertz"]) == round(edges[-1] * 100)
    at = 0
    for beat in beats:
        assert edges[at + beat.lead] == beat.start < beat.end
        at += len(beat.phones)
    assert at == len(edges) - 1
    assert not set(utterance.name + utterance.singer) & set(" \t/#")

"""Compare our reading of every score under a folder with an independent one.

    python benchmarks/scores_against_music21.py DIR

Prints the number of sung notes and the time at which the last one ends. MusicXML is read again by
music21, MIDI by mido's own clock, and the other formats by the few lines here. Nothing of the
package is used for those readings.
"""

import argparse
import json
import logging
import re
import warnings
from collections import Counter
from itertools import accumulate
from pathlib import Path

import mido
import music21
import yaml

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import SUFFIXES, read_melody, read_score

TOLERANCE = 0.002


def musicxml_ends(path: Path) -> list[float]:
    """The staff with the most syllables, repeats expanded and ties merged. A chord counts once."""
    score = music21.converter.parse(path, forceSource=True).expandRepeats()
    part = max(score.parts, key=lambda part: sum(bool(n.lyrics) for n in part.recurse().notes))
    for measure in part.getElementsByClass("Measure"):
        voices = list(measure.voices)
        worded = [voice for voice in voices if any(note.lyrics for note in voice.notes)]
        measure.remove([voice for voice in voices if voice is not (worded or voices)[0]])
    notes = [
        note
        for note in part.flatten().notes
        if not isinstance(note, music21.harmony.Harmony) and (note.quarterLength or note.lyrics)
    ]
    ends: list[float] = []
    for note in notes:
        if ends and note.tie and note.tie.type in ("stop", "continue") and not note.lyrics:
            ends.pop()
        ends.append(note.offset + note.quarterLength)
    spans = [
        (start, stop, 60 / (mark.getQuarterBPM() or 120))
        for start, stop, mark in score.flatten().metronomeMarkBoundaries()
    ]
    return [sum(max(0, min(end, b) - a) * length for a, b, length in spans) for end in ends]


def midi_ends(path: Path) -> list[float]:
    """Every note of the file, so this suits files that hold a melody alone."""
    messages = list(mido.MidiFile(path))
    times = accumulate(message.time for message in messages)
    return [
        time
        for time, message in zip(times, messages, strict=True)
        if message.type == "note_off" or (message.type == "note_on" and not message.velocity)
    ]


def ust_ends(path: Path) -> list[float]:
    ends, time, tempo = [], 0.0, 120.0
    for section in path.read_text("latin1").split("[#"):
        fields = dict(re.findall(r"(\w+)=(.*)", section))
        tempo = float(fields.get("Tempo", tempo))
        time += int(fields.get("Length", 0)) / 480 * 60 / tempo
        if fields.get("Lyric", "R").split(" ")[-1] != "R":
            ends.append(time)
    return ends


def ustx_ends(path: Path) -> list[float]:
    """The first track, at the opening tempo."""
    project = yaml.safe_load(path.read_bytes())
    tempo = project.get("tempos", [project])[0]["bpm"]
    return [
        (part["position"] + note["position"] + note["duration"]) / 480 * 60 / tempo
        for part in project["voice_parts"]
        for note in part["notes"]
        if part["track_no"] == 0 and note["lyric"] != "R"
    ]


def ds_ends(path: Path) -> list[float]:
    ends = []
    for phrase in json.loads(path.read_bytes()):
        times = accumulate(map(float, phrase["note_dur"].split()))
        for name, time in zip(phrase["note_seq"].split(), times, strict=True):
            if name != "rest":
                ends.append(float(phrase["offset"]) + time)
    return ends


def espnet_ends(path: Path) -> list[float]:
    return [row[1] for row in json.loads(path.read_bytes())["note"] if row[3]]


READINGS = {
    **dict.fromkeys([".musicxml", ".xml", ".mxl"], musicxml_ends),
    **dict.fromkeys([".mid", ".midi", ".kar"], midi_ends),
    ".ust": ust_ends,
    ".ustx": ustx_ends,
    ".ds": ds_ends,
    ".json": espnet_ends,
}


def compare(path: Path) -> tuple[str, str]:
    """The verdict on one file, and its figures. A file without lyrics is compared as a melody."""
    refusal = ""
    try:
        score = read_score(path)
    except InputError as error:
        refusal = f"refused: {str(error).removeprefix(f'{path}: ')}"
        try:
            score = read_melody(path)
        except InputError:
            return "refused", refusal
    count, end = len(score.notes), score.notes[-1].end
    ours = f"{count:4} {end:8.3f}"
    try:
        ends = READINGS[path.suffix.lower()](path)
    except Exception as error:  # The other reader's failure is a result, not ours to stop on.
        return "unchecked", f"{ours} | {type(error).__name__}: {error} {refusal}"
    same = count == len(ends) and abs(end - max(ends)) < TOLERANCE
    theirs = f"{len(ends):4} {max(ends, default=0):8.3f}"
    return "same" if same else "differs", f"{ours} | {theirs} {refusal}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    verdicts: Counter[str] = Counter()
    print(f"{'file':60} {'verdict':9} ours: notes, end | independent")
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in SUFFIXES:
            verdict, figures = compare(path)
            verdicts[verdict] += 1
            print(f"{path.name:60} {verdict:9} {figures}".rstrip())
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))


if __name__ == "__main__":
    main()

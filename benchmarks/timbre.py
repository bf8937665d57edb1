"""Likeness, tuning, lyric error and cost of the built-in timbre converter.

English singing is converted to singers of whom the converter hears only Mandarin.
"""

import argparse
import csv
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import soundfile

from espnet_bisinger import Voice, read_score
from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.corpus.demo import speak_demo
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, align_speech
from espnet_bisinger.corpus.stand_ins import sing_one_language
from espnet_bisinger.corpus.timbre import Builtin, convert_corpus
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.evaluation.lyric_error import RATE, Clip, count_errors, transcribe
from espnet_bisinger.evaluation.similarity import similarity, speaker_embedding
from espnet_bisinger.evaluation.tuning import IN_TUNE_CENTS, cents_off
from espnet_bisinger.score import Note
from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.manifest import SHIPPED_VOICE

DEMO_LINES = 30
SHORTEST_NOTE_FRAMES = 15
REFERENCES = 12
HELD_OUT = 3
"""Every third phrase of a target is kept from the converter, to judge likeness by."""


class Phrase(NamedTuple):
    sung: Utterance
    language: str
    text: str


def read_phrases(table: Path) -> Iterator[Phrase]:
    with table.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            audio = table.parent / row["audio"]
            edges = (0.0, soundfile.info(audio).duration)
            notes = tuple(steady_notes(audio))
            phrase = Utterance(audio.stem, audio, row["singer"], "singing", "", notes, edges)
            yield Phrase(phrase, row["language"], row["text"])


def steady_notes(audio: Path) -> Iterator[Beat]:
    """Stand in for a score: the stretches in which F0 stays nearest to one semitone."""
    hertz = track_pitch(read_audio(audio, SPEECH_SETTINGS.rate), SPEECH_SETTINGS)
    start, rate = 0, SPEECH_SETTINGS.frame_rate
    for midi, run in groupby(np.rint(to_midi(hertz.clip(min=1))).astype(int).tolist()):
        stop = start + len(list(run))
        if midi > 0 and stop - start >= SHORTEST_NOTE_FRAMES:
            yield Beat(start / rate, stop / rate, midi, ("AA",), 0, "en")
        start = stop


def lyric_error(sung: Sequence[Utterance], lyrics: Sequence[str], whisper: str) -> str:
    heard = transcribe([Clip(read_audio(each.audio, RATE), "en") for each in sung], whisper)
    wrong, total = np.sum(list(map(count_errors, lyrics, heard)), axis=0)
    return f"{wrong / total:.1%} ({wrong}/{total})"


def in_tune(sung: Sequence[Utterance]) -> str:
    cents: list[float] = []
    for each in sung:
        notes = [Note(beat.start, beat.end, beat.midi, "", "") for beat in each.beats]
        cents += cents_off(read_audio(each.audio, RATE), RATE, notes).tolist()
    return f"{np.mean(np.array(cents) <= IN_TUNE_CENTS):.1%} of {len(cents)}"


def embeddings(sung: Sequence[Utterance]) -> np.ndarray:
    return np.array([speaker_embedding([each.audio]) for each in sung])


def likeness(heard: np.ndarray, source: np.ndarray, target: np.ndarray) -> str:
    """The source singer is judged by their other phrases, lest shared words count as voice."""
    to_source = np.array(list(map(similarity, heard, source.sum(axis=0) - source)))
    to_target = np.array([similarity(each, target.sum(axis=0)) for each in heard])
    closer = f"{(to_target > to_source).sum()}/{len(heard)}"
    return f"{to_source.mean():.2f} | {to_target.mean():.2f} | {closer}"


def sing_english(voice: Voice, scores: Path, lines: int, folder: Path) -> Iterator[Phrase]:
    """The voice's first singer sings test lines, each moved to the middle of their range."""
    singer = voice.manifest.singers[0]
    index = json.loads((scores / "index.json").read_text(encoding="utf-8"))
    for name in [name for name, line in index.items() if line["language"] == "en"][:lines]:
        score, audio = read_score(scores / f"{name}.musicxml"), folder / f"{name}.wav"
        shift = round((singer.low + singer.high) / 2 - np.median([n.midi for n in score.notes]))
        notes = tuple(replace(note, midi=note.midi + shift) for note in score.notes)
        samples = voice.sing(replace(score, notes=notes), singer=singer.name)
        write_audio(audio, samples, voice.sample_rate)
        beats = tuple(Beat(note.start, note.end, note.midi, ("AA",), 0, "en") for note in notes)
        sung = Utterance(name, audio, singer.name, "singing", name, beats, (0, score.seconds))
        yield Phrase(sung, "en", index[name]["text"])


def sing_mandarin(singers: Sequence[str], downloads: Path, folder: Path) -> Iterator[Phrase]:
    """The demo's pseudo-singing, with the English words left out."""
    lines = dict.fromkeys(singers, DEMO_LINES)
    recordings = speak_demo(lines, downloads / "speech", downloads / "voices", jobs=1)
    for speech in align_speech(recordings, downloads / "analysis", jobs=1):
        for sung in sing_one_language(speech, "zh", 1, "proportional", folder):
            yield Phrase(sung, "zh", "")


def measure(phrases: Sequence[Phrase], whisper: str, folder: Path) -> None:
    lyrics = {each.sung.name: each.text for each in phrases}
    sources = [each.sung for each in phrases if each.language == "en"]
    mandarin = [each.sung for each in phrases if each.language == "zh"]
    references = mandarin[::HELD_OUT]
    material = [each for each in mandarin if each not in references]
    targets = sorted({each.singer for each in material})

    before = os.times()
    results = convert_corpus(sources, material, Builtin(), folder, jobs=1)
    cpu = sum(os.times()[:4]) - sum(before[:4])
    seconds = [sum(each.edges[-1] for each in sung) for sung in (sources, material)]
    print(f"{cpu:.1f} CPU s for {seconds[0]:.0f} s of sources, {seconds[1]:.0f} s of targets\n")

    converted = {each.name: each for each in results}
    print("| Audio | Lyric error | In tune | Like source | Like target | Closer to target |")
    print("|---|---|---|---|---|---|")
    for singer in sorted({each.singer for each in sources}):
        own = [each for each in sources if each.singer == singer]
        texts, voice = [lyrics[each.name] for each in own], embeddings(own)
        unconverted = f"{lyric_error(own, texts, whisper)} | {in_tune(own)}"
        for target in targets:
            sung = [converted[f"{target}_{each.name}"] for each in own]
            wanted = embeddings([each for each in references if each.singer == target][:REFERENCES])
            print(
                f"| {singer}, against {target} | {unconverted} | {likeness(voice, voice, wanted)} |"
            )
            print(
                f"| {singer} to {target} | {lyric_error(sung, texts, whisper)} | {in_tune(sung)}"
                f" | {likeness(embeddings(sung), voice, wanted)} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    audio = parser.add_mutually_exclusive_group(required=True)
    audio.add_argument(
        "--phrases", type=Path, help="a TSV file of audio, singer, language (en or zh) and text"
    )
    audio.add_argument("--scores", type=Path, help="the recipe's test set, for --voice to sing")
    parser.add_argument("--voice", type=Path, default=SHIPPED_VOICE)
    parser.add_argument("--targets", nargs="+", default=["tenor", "bass"], help="demo singers")
    parser.add_argument("--downloads", type=Path, default="downloads", help="the recipe's cache")
    parser.add_argument("--lines", type=int, default=25, help="English lines to sing")
    parser.add_argument("--whisper", default="openai/whisper-small")
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        if args.phrases:
            phrases = list(read_phrases(args.phrases))
        else:
            phrases = list(sing_english(Voice.load(args.voice), args.scores, args.lines, folder))
            phrases += sing_mandarin(args.targets, args.downloads, folder)
        measure(phrases, args.whisper, folder / "converted")


if __name__ == "__main__":
    main()

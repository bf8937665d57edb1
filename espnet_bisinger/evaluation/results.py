"""Score sung test lines against their scores, and write RESULTS.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.evaluation.lyric_error import RATE, Clip, count_errors, transcribe
from espnet_bisinger.evaluation.tuning import IN_TUNE_CENTS, cents_off
from espnet_bisinger.lyrics import SungNote, pronounce
from espnet_bisinger.score import CONTINUE, NEXT_SYLLABLE, Score

CONSONANT_LEAD = 0.1
LANGUAGE_NAMES = {"en": "English", "zh": "Mandarin"}


@dataclass(frozen=True)
class LineResult:
    name: str
    language: str
    sung: str
    heard: str
    cents: np.ndarray


def score_lines(scores: Sequence[Score], audio: Sequence[Path], whisper: str) -> list[LineResult]:
    sounds = [read_audio(path, RATE) for path in audio]
    clips = [
        list(_clips(sound, pronounce(score))) for sound, score in zip(sounds, scores, strict=True)
    ]
    heard = iter(transcribe([clip for line in clips for clip in line], whisper))
    return [
        LineResult(
            path.stem,
            LANGUAGE_NAMES[line[0].language] if len(line) == 1 else "Mixed",
            _text(score),
            " ".join(next(heard) for _ in line),
            cents_off(sound, RATE, score.notes),
        )
        for score, path, sound, line in zip(scores, audio, sounds, clips, strict=True)
    ]


def _clips(sound: np.ndarray, notes: Sequence[SungNote]) -> Iterator[Clip]:
    """Whisper tends to translate half of a mixed line, so each language is heard alone."""
    firsts = [next(run) for _, run in groupby(notes, lambda sung: sung.language)]
    cuts = [round((first.note.start - CONSONANT_LEAD) * RATE) for first in firsts[1:]]
    return map(Clip, np.split(sound, cuts), [first.language for first in firsts])


def _text(score: Score) -> str:
    lyrics = [note.lyric for note in score.notes if note.lyric not in (CONTINUE, NEXT_SYLLABLE)]
    return re.sub(r"- |\[.*?\]|(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])", "", " ".join(lyrics))


def report(results: Sequence[LineResult], title: str, whisper: str) -> str:
    languages = sorted({line.language for line in results})
    groups = {name: [line for line in results if line.language == name] for name in languages}
    return "\n".join(
        [
            f"# {_plain(title)}\n",
            f"Lyric error: edits in English words and toneless pinyin syllables as {whisper} hears",
            f"them. In tune: notes whose median F0 is within {IN_TUNE_CENTS} cents.\n",
            "| Language | Lines | Lyric error | Notes in tune | Median cents off |",
            "|---|---|---|---|---|",
            *(_summary(name, lines) for name, lines in (groups | {"All": results}).items()),
            "\n| Line | Sung | Heard |\n|---|---|---|",
            *(f"| {_plain(r.name)} | {_plain(r.sung)} | {_plain(r.heard)} |" for r in results),
            "",
        ]
    )


def _summary(name: str, lines: Sequence[LineResult]) -> str:
    wrong, total = np.sum([count_errors(line.sung, line.heard) for line in lines], axis=0)
    cents = np.concatenate([line.cents for line in lines])
    in_tune = np.mean(cents <= IN_TUNE_CENTS)
    return (
        f"| {name} | {len(lines)} | {wrong / total:.1%} | {in_tune:.1%} | {np.median(cents):.0f} |"
    )


def _plain(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|&~]|\b_|_\b)", r"\\\1", " ".join(text.split()))

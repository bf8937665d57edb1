"""Hold the small recogniser's verdicts against Whisper, which is too slow to screen every take."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jiwer

from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.speech import AUDIO, PAUSE, spoken_moras
from espnet_bisinger.pronunciation.teachers import MISREAD, PASSED, Attempt

_INDEX = "takes.json"


class SpotCheck:
    """Keeps the first takes of each outcome. Prompts come shuffled, so they are a fair sample."""

    def __init__(self, folder: Path, count: int) -> None:
        self._folder, self._count = folder, count
        self._rows: list[dict[str, Any]] = []
        self._kept: Counter[str] = Counter()

    def offer(self, attempt: Attempt) -> None:
        outcome, prompt = attempt.outcome, attempt.prompt
        if attempt.redraw or outcome not in (PASSED, MISREAD) or self._kept[outcome] >= self._count:
            return
        self._kept[outcome] += 1
        script, takes = prompt.carrier.script(prompt.word), {outcome: attempt.take.samples}
        if outcome == PASSED:  # How much Whisper makes of the same sentence from Mei herself.
            takes[mei.NAME] = mei.speak(script)
        for group, samples in takes.items():
            file = f"{group}_{self._kept[outcome]:02}.wav"
            write_audio(self._folder / file, samples, AUDIO.rate)
            about = {"file": file, "group": group, "text": script.text}
            self._rows.append(
                about | {"word": " ".join(prompt.wanted[1:-1]), "moras": _moras(mei.phones(script))}
            )

    def save(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / _INDEX).write_text(json.dumps(self._rows), encoding="utf-8")


def ask_whisper(folder: Path, model: str) -> list[dict[str, Any]]:
    """Whisper writes kanji, so Open JTalk turns its transcript back into moras."""
    from espnet_bisinger.evaluation.lyric_error import RATE, Clip, transcribe  # It takes seconds.

    rows = json.loads((folder / _INDEX).read_bytes())
    clips = [Clip(read_audio(folder / row["file"], RATE), "ja") for row in rows]
    for row, transcript in zip(rows, transcribe(clips, model), strict=True):
        heard = _moras(mei.phones_of_text(transcript))
        row["transcript"], row["word_heard"] = transcript, f" {row['word']} " in f" {heard} "
        row["mora_error"] = min(jiwer.wer(row["moras"], heard), 1)
    return rows


def _moras(phones: Sequence[str]) -> str:
    return " ".join(mora for mora in spoken_moras(phones) if mora != PAUSE)

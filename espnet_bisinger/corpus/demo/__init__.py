"""The demo corpus: seeded bilingual lines (text), spelt (ipa) and spoken by Kokoro (teacher)."""

from collections.abc import Mapping
from pathlib import Path

from espnet_bisinger.corpus.cache import digest
from espnet_bisinger.corpus.demo.ipa import label, spell
from espnet_bisinger.corpus.demo.teacher import fetch_teacher, record, recorded_times
from espnet_bisinger.corpus.demo.text import Line, draw_line
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.errors import InputError
from espnet_bisinger.parallel import parallel_map

TEACHER_VOICES = {
    "soprano": ("zf_xiaoyi", "af_bella"),
    "alto": ("zf_xiaoxiao", "af_heart"),
    "tenor": ("zm_yunxi", "am_puck"),
    "bass": ("zm_yunjian", "am_fenrir"),
    "speaker": ("zm_yunyang", "am_michael"),
}
"""The mean of a Mandarin voice and an American one is a single timbre, clear in both languages."""
SPEED = 0.8
"""Slower than Kokoro's habit, so that short vowels have a steady part to hold."""
SLACK_SECONDS = 0.06
"""How far the aligner may move a phone from where Kokoro meant it to be."""


def speak_demo(
    lines: Mapping[str, int], folder: Path, voice_folder: Path, jobs: int
) -> list[Recording]:
    """Have each singer speak that many lines into `folder`, but for those already there."""
    planned, unspoken = [], []
    for singer, count in lines.items():
        if singer not in TEACHER_VOICES:
            raise InputError(f"the demo's singers are {', '.join(TEACHER_VOICES)}, not {singer}")
        teacher = fetch_teacher(TEACHER_VOICES[singer], SPEED, voice_folder)
        for name in (f"{singer}_{number:05d}" for number in range(count)):
            line = draw_line(name)
            ipa = spell(line)
            audio = folder / f"{digest(TEACHER_VOICES[singer], SPEED, ipa)}.flac"
            planned.append((name, audio, singer, line))
            if not audio.exists():
                unspoken.append((teacher, ipa, audio))
    list(parallel_map(record, unspoken, jobs, "Speaking"))
    return [_recording(*each) for each in planned]


def _recording(name: str, audio: Path, singer: str, line: Line) -> Recording:
    words = [word for clause in line for word in clause]
    text, syllables = " ".join(w.text for w in words), tuple(w.syllables for w in words)
    labels = tuple(label(line, recorded_times(audio).tolist()))
    return Recording(name, audio, singer, text, syllables, labels=labels, slack=SLACK_SECONDS)

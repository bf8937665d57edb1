"""The demo corpus: seeded bilingual lines, spoken by a speech synthesiser."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from espnet_bisinger.corpus.demo.ipa import spell
from espnet_bisinger.corpus.demo.teacher import SPEED, fetch_teacher, record
from espnet_bisinger.corpus.demo.text import draw_line
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.errors import InputError
from espnet_bisinger.parallel import parallel_map

TEACHER_VOICES = {
    "soprano": "zf_xiaoyi",
    "alto": "zf_xiaoxiao",
    "tenor": "zm_yunxi",
    "bass": "zm_yunjian",
    "speaker": "zm_yunyang",
}


def speak_demo(
    lines: Mapping[str, int], folder: Path, voice_folder: Path, jobs: int
) -> list[Recording]:
    """Have each singer speak that many lines into `folder`, but for those already there."""
    recordings, unspoken = [], []
    for singer, count in lines.items():
        if singer not in TEACHER_VOICES:
            raise InputError(f"the demo's singers are {', '.join(TEACHER_VOICES)}, not {singer}")
        voice = TEACHER_VOICES[singer]
        teacher = fetch_teacher(voice, voice_folder)
        for name in (f"{singer}_{number:05d}" for number in range(count)):
            line = draw_line(name)
            ipa = spell(line)
            # Named by all that decides the sound, so that a stale file is never taken.
            digest = hashlib.sha256(f"{voice} {SPEED} {ipa}".encode()).hexdigest()[:16]
            audio = folder / f"{digest}.flac"
            words = [word for clause in line for word in clause]
            text = " ".join(word.text for word in words)
            recordings.append(
                Recording(name, audio, singer, text, tuple(w.syllables for w in words))
            )
            if not audio.exists():
                unspoken.append((teacher, ipa, audio))
    list(parallel_map(record, unspoken, jobs, "Speaking"))
    return recordings

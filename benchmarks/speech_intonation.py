"""How much higher questions end than statements, in recordings and in a voice.

    python benchmarks/speech_intonation.py VOICE CORPUS DATA

Only those recordings in the folder CORPUS count whose text is not in DATA/tr_no_dev.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from espnet_bisinger import load_speaker
from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen.analysis import SPOKEN_HERTZ
from espnet_bisinger.clustergen.prosody import mood
from espnet_bisinger.corpus.readers.folder import transcribed
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.evaluation.intervals import bootstrap
from espnet_bisinger.lyrics.indonesian_speech import spoken_words

MOODS = ("statements", "open questions", "yes-or-no questions")
MOST_OF_A_MOOD = 30
LAST_FRAMES = 15


def ending(samples: np.ndarray, rate: int) -> float:
    """Semitones of the last 150 ms of voice above the sentence's median."""
    hertz = track_pitch(samples, AudioSettings(rate=rate, hop=rate // 100), SPOKEN_HERTZ)
    midi = to_midi(hertz[hertz > 0])
    return float(np.median(midi[-LAST_FRAMES:]) - np.median(midi))


def main(voice: str, corpus: str, data: str) -> None:
    speaker, by_mood = load_speaker(voice), defaultdict(list)
    rate, trained = speaker.sample_rate, set(read_table(Path(data, "tr_no_dev/text")).values())
    for name, audio, read in reversed(list(transcribed(Path(corpus)))):
        if (text := read().strip()) not in trained:
            by_mood[mood(spoken_words(text, name)[0])].append((audio, text))
    print("| Sentences | Count | Recorded | Spoken | Spoken with a full stop |")
    for number, name in enumerate(MOODS):
        endings = [
            [ending(read_audio(audio, rate), rate)]
            + [ending(speaker.speak(each), rate) for each in (text, text.replace("?", "."))]
            for audio, text in by_mood[number][:MOST_OF_A_MOOD]
        ]
        means = (f"{bootstrap(column):+.1f}" for column in np.transpose(endings))
        print(f"| {name} | {len(endings)} | {' | '.join(means)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])

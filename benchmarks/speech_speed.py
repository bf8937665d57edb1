"""CPU time to speak a table of sentences, beside flite's for English of about the same length.

    OMP_NUM_THREADS=1 python benchmarks/speech_speed.py VOICE DATA/eval/text

Each is a whole process, so starting up and loading the voice count.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import soundfile

from espnet_bisinger import load_speaker
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.recipe.layout import FILES

RUNS = 3


def children_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def time_command(name: str, command: list[str], text: str) -> None:
    """`command` is followed by the text's file, -o and the audio's."""
    with tempfile.TemporaryDirectory() as folder:
        written, audio, costs = Path(folder, "text.txt"), Path(folder, "out.wav"), []
        written.write_text(text, encoding="utf-8")
        for _ in range(RUNS):
            started = children_seconds()
            subprocess.run([*command, written, "-o", audio], check=True, capture_output=True)
            costs.append(children_seconds() - started)
        seconds = soundfile.info(audio).duration
    print(f"{name}: {seconds:.0f} s of speech, {seconds / sorted(costs)[RUNS // 2]:.0f}x real time")


def main(voice: str, table: str) -> None:
    text = "\n\n".join(read_table(Path(table)).values())
    lines = json.loads((FILES / "testset/index.json").read_bytes()).values()
    english = " ".join([f"{line['text']}." for line in lines if line["language"] == "en"] * 2)
    ours = [sys.executable, "-m", "espnet_bisinger.cli", "speak", "--voice", voice, "--text-file"]
    time_command("bisinger speak", ours, text)
    time_command("flite, voice slt", ["flite", "-voice", "slt", "-f"], english)
    speaker = load_speaker(voice)
    speaker.speak(text)
    started = time.process_time()
    seconds = len(speaker.speak(text)) / speaker.sample_rate
    print(f"a loaded voice: {seconds / (time.process_time() - started):.0f}x real time")


if __name__ == "__main__":
    main(*sys.argv[1:])

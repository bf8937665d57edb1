import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from espnet_bisinger.cli.main import main


@pytest.fixture
def listen(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of its own: (status, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return main(["listen", *map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.fixture
def tones(tmp_path):
    """Writes a folder of tones, whose pitch tells a test which folder a clip came from."""

    def write(folder, names, hertz=440, gain=0.3, seconds=0.4, rate=16000, suffix=".wav"):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        tone = gain * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
        for name in names:
            with soundfile.SoundFile(tmp_path / folder / f"{name}{suffix}", "w", rate, 1) as file:
                file.title = f"{folder} {name}"
                file.write(tone)
        return folder

    return write


@pytest.fixture
def answer(tmp_path):
    """Writes a made-up answer file. `choose` takes a trial of the key; None skips it."""

    def write(rater, choose, file=None, test="test", **changes):
        key = json.loads((tmp_path / test / "key.json").read_text())
        chosen = {name: choose(trial) for name, trial in key["trials"].items()}
        answers = {name: str(value) for name, value in chosen.items() if value is not None}
        sheet = {"test": key["test"], "rater": rater, "sitting": rater, "revision": len(answers)}
        path = Path("back", file or f"{rater}.json")
        path.parent.mkdir(exist_ok=True)
        text = json.dumps(sheet | {"answers": answers} | changes, indent=1, ensure_ascii=False)
        path.write_text(text, encoding="utf-8")
        return path

    return write

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from espnet_bisinger.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass
class Result:
    status: int
    out: str
    lines: list[str]

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def bisinger(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of its own that holds the examples."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return Result(status, out, err.splitlines())

    return run


@pytest.fixture
def choir(tmp_path):
    """Writes a score whose parts each hold one note, a second long, for each lyric."""

    def write(name, **parts):
        names = "".join(
            f'<score-part id="{part}"><part-name>{part}</part-name></score-part>' for part in parts
        )
        bodies = "".join(
            f'<part id="{part}"><measure number="1"><sound tempo="60"/>'
            "<attributes><divisions>1</divisions></attributes>"
            + "".join(
                f"<note><pitch><step>{pitch[0]}</step><octave>{pitch[1]}</octave></pitch>"
                f"<duration>1</duration><lyric><text>{lyric}</text></lyric></note>"
                for lyric in lyrics
            )
            + "</measure></part>"
            for part, (pitch, *lyrics) in parts.items()
        )
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        score = f"<score-partwise><part-list>{names}</part-list>{bodies}</score-partwise>"
        path.write_text(score, encoding="utf-8")
        return name

    return write

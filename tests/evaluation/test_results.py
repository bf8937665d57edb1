import numpy as np
import pytest

from espnet_bisinger import parse_notes
from espnet_bisinger.evaluation.lyric_error import count_errors
from espnet_bisinger.evaluation.results import LineResult, report
from espnet_bisinger.evaluation.tuning import cents_off


@pytest.mark.parametrize(
    ("sung", "heard", "counts"),
    [
        ("don't cry", "Don’t cry!", (0, 2)),
        ("他的音乐", "她的音樂", (0, 4)),
        ("我和你 from one world", "我喝 from a world", (2, 6)),
        ("oh no", "la " * 40, (2, 2)),
        ("oh no", "", (2, 2)),
    ],
)
def test_lyric_errors(sung, heard, counts):
    assert count_errors(sung, heard) == counts


def test_cents_off():
    time = np.arange(16_000) / 16_000
    samples = np.concatenate([np.sin(2 * np.pi * hertz * time) for hertz in (440, 466.16, 0)])
    cents = cents_off(samples, 16_000, parse_notes("A4:1 A4:1 A4:1").notes)
    assert cents == pytest.approx([0, 100, np.inf], abs=1)


def test_the_report_pools_tokens_and_keeps_text_as_text():
    lines = [
        LineResult("a", "English", "one two three", "one two three", np.array([3.0, 4, 5])),
        LineResult("b", "English", "four", "<b>|x", np.array([80.0])),
    ]
    page = report(lines, "run", "whisper")
    assert "| English | 2 | 25.0% | 75.0% |" in page
    assert r"| b | four | \<b\>\|x |" in page

from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from espnet_bisinger import InputError, parse_notes
from espnet_bisinger.evaluation.intervals import bootstrap, paired_difference
from espnet_bisinger.evaluation.lines import lyrics_of
from espnet_bisinger.evaluation.lyric_error import RATE, count_errors, cut_clips
from espnet_bisinger.evaluation.report import report, write_results
from espnet_bisinger.evaluation.results import Figure, LineResult, Results
from espnet_bisinger.evaluation.tuning import cents_off
from espnet_bisinger.lyrics import underlay
from espnet_bisinger.markup import markdown_text


@pytest.mark.parametrize(
    ("sung", "heard", "language", "counts"),
    [
        ("don't cry", "Don’t cry!", "en", (0, 2)),
        ("他的音乐", "她的音樂", "zh", (0, 4)),
        ("我和你 from one world", "我喝 from a world", "mix", (2, 6)),
        ("oh no", "la " * 40, "en", (2, 2)),
        ("cafe\u0301 ＤＪ", "Café, DJ", "en", (0, 2)),
        ("nǐ hǎo lü lǜ", "你好,绿绿", "zh", (0, 4)),
        ("wingèd don´t o\xadpen", "Winged, don't open", "en", (0, 3)),
        ("oh no", "", "en", (2, 2)),
        ("♪", "la", "", (0, 0)),
        ("dua ribu lima ratus anak-anak", "2.500 anak anak.", "id", (0, 6)),
    ],
)
def test_lyric_errors(sung, heard, language, counts):
    assert count_errors(sung, heard, language) == counts


def test_a_scores_words_are_whole_and_without_marks():
    score = underlay(parse_notes("C4:1 " * 7), "o-pen - 音乐[yue4] hao3 ma0", "lyrics")
    assert lyrics_of(score) == "open 音乐 hao ma"


def test_a_long_line_is_heard_whole_and_cut_in_its_pauses():
    samples = np.random.default_rng(0).normal(size=60 * RATE)
    samples[22 * RATE : round(22.1 * RATE)] = 0
    clips = cut_clips(samples, [(1.0, "en"), (50.0, "zh")], "la 啦")
    assert [(len(clip.samples) / RATE, clip.language) for clip in clips] == [
        (22.05, "en"),
        (27.95, "en"),
        (10, "zh"),
    ]


def test_cents_off():
    time = np.arange(16_000) / 16_000
    samples = np.concatenate([np.sin(2 * np.pi * hertz * time) for hertz in (440, 466.16, 0)])
    cents = cents_off(samples, 16_000, parse_notes("A4:1 A4:1 A4:1").notes)
    assert cents == pytest.approx([0, 100, np.inf], abs=1)


def test_the_interval_of_many_values_is_students():
    values = np.random.default_rng(1).normal(5, 2, 300)
    interval = bootstrap(values)
    wanted = stats.ttest_1samp(values, 0).confidence_interval()
    assert (interval.low, interval.high) == pytest.approx(wanted, abs=0.02)
    assert bootstrap(values) == interval
    assert f"{bootstrap([0.25]):.0%}" == "25%"


def test_pairing_finds_a_difference_that_the_lines_spread_would_hide():
    rng = np.random.default_rng(2)
    first = rng.normal(10, 3, 30)
    second = first + rng.normal(0.2, 0.1, 30)
    assert bootstrap(first).high > bootstrap(second).low
    assert paired_difference(first, second).high < 0
    assert not paired_difference(first, rng.permutation(first)).excludes_zero


def line(name, singer, error, tokens, heard):
    figures = {"lyric_error": Figure(error, tokens)}
    return LineResult(name, "en", singer, Path(f"{name}.wav").absolute(), figures, "la", heard)


def test_the_report_pools_tokens_and_keeps_text_as_text():
    lines = (line("a", "ann", 0, 3, "la"), line("b", "*bo*", 1, 1, "<b>|x"))
    page = report(Results("run", "whisper", lines))
    assert "| English | 2 | 25.0% (0.0% to 100.0%) |" in page
    assert r"| \*bo\* | 1 | 100.0% |" in page
    assert r"| b | la | \<b\>\|x |" in page
    assert markdown_text("en_01 _a_ $x$\n\x1b[2J") == "en_01 \\_a\\_ \\$x\\$ \ufffd\\[2J"


@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: "[]", str.upper])
def test_a_damaged_results_file_is_named(tmp_path, damage):
    write_results(Results("run", "whisper", (line("a", "ann", 0.5, 2, "la"),)), tmp_path)
    assert Results.read(tmp_path).lines[0].figures == {"lyric_error": (0.5, 2)}
    path = tmp_path / "results.json"
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=r"results\.json: not a results file"):
        Results.read(tmp_path)

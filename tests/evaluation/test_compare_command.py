import shutil

import numpy as np
import pytest
import soundfile
from playwright.sync_api import sync_playwright

from espnet_bisinger.cli.main import main
from espnet_bisinger.evaluation.comparison.systems import System, markdown
from espnet_bisinger.evaluation.comparison.training_log import read_epochs
from espnet_bisinger.evaluation.report import write_results
from espnet_bisinger.evaluation.results import Figure, LineResult, Results

CHROMIUM = shutil.which("chromium")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
MARKUP = "<img src=x onerror=alert(1)>|"


def logged(epoch, loss, time="1 minute and 0.5 seconds", key="loss"):
    """As ESPnet's trainer words it."""
    return (
        f"[vm] 2027-01-02 12:30:20,470 (trainer:392) INFO: {epoch}epoch results: [train] "
        f"iter_time=0.004, aux_loss=0.388, {key}={loss}, train_time=0.133, time={time}, "
        f"total_count=400, [valid] {key}=0.855, time=2 seconds, total_count=6\n"
    )


def experiment(folder, error, mcd):
    folder.mkdir()
    soundfile.write(folder / "sung.wav", np.sin(np.arange(16_000) * np.pi * 0.055) / 2, 16_000)
    lines = [
        LineResult(
            *(f"line{n}", ("en", "zh")[n % 2], "ann", folder / "sung.wav"),
            {"lyric_error": Figure(error, 10), "mcd": Figure(mcd + n)},
            *(MARKUP, MARKUP, ((0.0, 1.0, 69, MARKUP),)),
        )
        for n in range(8)
    ]
    write_results(Results(folder.name, "whisper", tuple(lines)), folder)


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    root = tmp_path_factory.mktemp("compared")
    experiment(root / "first", 0.1, 5)
    experiment(root / "theirs", 0.7, 4.5)
    (root / "first/train.log").write_text(logged(1, "1.110") + logged(2, "0.800"))
    (root / "theirs/training_seconds").write_text("30\n")
    (root / "first").rename(root / "ours")  # An experiment can be moved.
    systems = [str(root / "ours"), f"<i>={root / 'theirs'}"]
    assert main(["compare", *systems, "-o", str(root), "--lines", "2"]) == 0
    return root


def test_the_tables_give_times_verdicts_and_paired_differences(compared):
    tables = (compared / "COMPARISON.md").read_text(encoding="utf-8")
    assert "| ours | 2.1 min | 8.50 (" in tables
    assert r"| \<i\>, undertrained | 30.0 s | 8.00 (" in tables
    assert "| All | 8 | -0.50 (-0.50 to -0.50) better | +60.0% (+60.0% to +60.0%) worse |" in tables
    assert "| Mandarin | 4 | -0.50 (-0.50 to -0.50) |" in tables  # Too few lines to judge.


@pytest.mark.skipif(CHROMIUM is None, reason="no chromium on PATH")
def test_the_page_plays_in_chromium_and_loads_nothing(compared, tmp_path):
    address = shutil.copy(compared / "comparison.html", tmp_path / "alone.html").as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = browser.new_page(offline=True)
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.goto(address)
        assert page.locator("section.line").count() == 2
        take = page.locator(".takes > div").first
        assert f"Heard: {MARKUP}" in take.inner_text()
        assert take.locator("img").evaluate("image => image.naturalWidth") > 100
        # The tone is A4, so its curve lies within the note.
        note, curve = (take.locator(shape).bounding_box() for shape in ("rect", "path"))
        assert note["y"] < curve["y"] + curve["height"] / 2 < note["y"] + note["height"]
        take.click()
        played = take.locator("audio").evaluate("audio => audio.play().then(() => audio.duration)")
        assert played == pytest.approx(1, abs=0.1)
        assert events == [address]


def test_only_systems_that_were_heard_are_said_to_differ_in_whisper(tmp_path):
    for name, key in (("none", "mcd"), ("small", "lyric_error"), ("tiny", "lyric_error")):
        line = LineResult("a", "en", "", tmp_path / "a.wav", {key: Figure(0.1)})
        write_results(Results(name, name, (line,)), tmp_path / name)
    tables = markdown([System.read(path.name, path) for path in sorted(tmp_path.iterdir())])
    assert "as small or tiny hears" in tables and tables.count("was heard by") == 1
    assert "tiny was heard by tiny and small by small" in tables


def test_resumed_and_adversarial_runs_are_read(tmp_path):
    (tmp_path / "train.10.log").write_text(logged(1, "9.000") + logged(2, "9.000"))
    (tmp_path / "train.2.log").write_text(logged(1, "1.250e+03", "1 hour, 2 minutes and 3 seconds"))
    (tmp_path / "train.log").write_text(logged(2, "41.500", "5 seconds", "generator_loss"))
    assert read_epochs(tmp_path) == [(3725, 1250, 0.855), (7, 41.5, 0.855)]


def test_a_folder_with_no_results_gets_one_line(tmp_path, capsys):
    assert main(["compare", str(tmp_path), "-o", str(tmp_path / "out")]) == 1
    assert "no results.json; run stage 10" in capsys.readouterr().err

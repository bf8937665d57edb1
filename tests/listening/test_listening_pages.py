"""The pages in real Chromium, opened from a folder. A script gives the answers."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;我"
PHONE = {"width": 320, "height": 640}

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no chromium on PATH")


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser.new_context(viewport=PHONE, offline=True).new_page()
        browser.close()


class Rater:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or self.faults.append(r))
        page.goto(Path("test/page/index.html").absolute().as_uri())

    def start(self, name):
        self.page.keyboard.type(name)
        self.page.keyboard.press("Enter")

    def hear(self):
        """Waits for the clips to play to their ends, and returns their pitches in page order."""
        self.page.wait_for_function("!document.getElementById('answer').disabled")
        assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert self.page.locator("img").count() == 0
        clips = self.page.locator("#players button").evaluate_all("all => all.map(b => b.value)")
        played = self.page.evaluate("[audio.currentSrc, audio.played.end(0)]")
        assert played[0].endswith(f"{clips[-1]}.wav") and played[1] == pytest.approx(0.4, abs=0.01)
        sounds = [soundfile.read(f"test/page/audio/{clip}.wav")[0] for clip in clips]
        return [round(np.abs(np.fft.rfft(sound)).argmax() / 0.4) for sound in sounds]

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def download(self):
        with self.page.expect_download() as download:
            self.page.click("#download")
        path = Path("back", download.value.suggested_filename)
        download.value.save_as(path)
        assert not self.faults
        return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def systems(tones):
    return [tones("low", "x", 300), tones("high", "x", 900)]


def test_mos_by_keyboard_over_a_reload(tab, listen, systems):
    Path("texts").write_text(f"x {HOSTILE}{'w' * 60}\n", encoding="utf-8")
    listen("mos", *systems, "--texts", "texts", "--question", HOSTILE, "-o", "test")
    keys = {300: ["2", ".", "5"], 900: ["4", "ArrowRight"]}
    rater = Rater(tab)
    rater.start(HOSTILE)
    rater.press(*keys[rater.hear()[0]], "Enter")
    for part in "#text", "#question", "#rater":
        assert tab.text_content(part).startswith(HOSTILE)
    tab.reload()
    expect(tab.locator("#place")).to_have_text("Question 2 of 2")
    rater.press("3")  # Nothing can be answered unheard.
    assert len(rater.download()["answers"]) == 1
    rater.press("p")
    rater.press(*keys[rater.hear()[0]], "Enter")
    expect(tab.locator("#done")).to_be_visible()
    assert rater.download()["rater"] == HOSTILE
    out = listen("results", "test", "back")[1]
    assert "| low | 2.50 |" in out and "| high | 4.50 |" in out


def test_preference_by_mouse_with_a_change_of_mind(tab, listen, systems):
    listen("preference", *systems, "-o", "test")
    rater = Rater(tab)
    rater.start("Ann")
    pitches = rater.hear()
    tab.get_by_text("No preference").click()
    tab.click("#next")
    tab.click("#review")
    tab.get_by_text(f"Version {'AB'[pitches.index(900)]}").click()
    rater.download()
    assert "| high | 100.0% |" in listen("results", "test", "back")[1]


def test_dmos_plays_the_original_first(tab, listen, systems):
    listen("dmos", "low", "--original", "high", "-o", "test")
    rater = Rater(tab)
    rater.start("Ann")
    assert rater.hear() == [900, 300]
    tab.get_by_text("Degradation is slightly annoying").click()
    rater.download()
    assert "| low | 3.00 |" in listen("results", "test", "back")[1]


def test_pronunciation_screens_first(tab, listen, tones):
    tones("a", "x", 300)
    tones("screen/right", "x", 600)
    tones("screen/wrong", "x", 900)
    Path("texts").write_text("x 橋 ハシ'\n", encoding="utf-8")
    listen("pronunciation", "a", "--texts", "texts", "--screening", "screen", "-o", "test")
    rater = Rater(tab)
    rater.start("Ann")
    for _ in range(3):
        (pitch,) = rater.hear()
        rater.press("2" if pitch == 900 else "1", "Enter")
    assert pitch == 300
    rater.download()
    out = listen("results", "test", "back")[1]
    assert "| a | 100.0% |" in out and "| 2 of 2 | yes |" in out


def test_each_rater_has_an_order_of_their_own_and_lost_audio_is_told(tab, listen, tones):
    listen("preference", *(tones(name, range(14)) for name in "abc"), "-o", "test")
    shutil.rmtree("test/page/audio")
    rater, orders = Rater(tab), []
    for name in "Ann", "Bo", "ann":
        rater.start(name)
        expect(tab.get_by_role("alert").first).to_contain_text("cannot be played")
        orders.append({step["trial"]: step["clips"] for step in tab.evaluate("progress.order")})
        tab.click("#leave")
    ann, bo, ann_again = orders
    assert list(ann) != list(bo) and ann.keys() == bo.keys() and ann != bo
    assert list(ann.items()) == list(ann_again.items())

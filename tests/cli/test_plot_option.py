from pathlib import Path

import numpy as np
from matplotlib.ft2font import FT2Font

from espnet_bisinger import Note, Performance, Score
from espnet_bisinger.plot import draw, write_plot


def silent_song(lyrics, note_seconds):
    notes = [
        Note(at * note_seconds, (at + 1) * note_seconds, 60, lyric, "bar 1")
        for at, lyric in enumerate(lyrics)
    ]
    seconds = notes[-1].end
    samples = np.broadcast_to(np.float32(0), int(seconds * 24_000))
    hertz = np.full((1, int(seconds * 100)), 261.6)
    return [Score(tuple(notes), seconds, "song")], Performance(samples, 24_000, hertz, 100)


def test_plot_leaves_the_score_after_it_alone(bisinger, choir):
    assert bisinger("sing", "--plot", choir("a.xml", V=("C4", "月")), "-o", "b.wav").status == 0
    assert Path("b.png").read_bytes().startswith(b"\x89PNG")


def test_plot_takes_a_file(bisinger):
    bisinger("sing", "--lyrics", "月", "--notes", "C4:0.5", "--plot", "roll.svg", "-o", "a.wav")
    assert b"<svg" in Path("roll.svg").read_bytes()


def test_the_labels_font_has_both_kinds_of_characters():
    (label,) = draw(*silent_song(["乐樂们們lǜ"], 1), title="").axes[0].texts
    font = FT2Font(label.get_fontproperties().get_file())
    assert all(font.get_char_index(ord(char)) for char in label.get_text())


def test_dollars_are_not_formulas(tmp_path):
    write_plot(tmp_path / "a.png", *silent_song([r"$\x$", "\x00😀"], 1), title="$^$")
    assert (tmp_path / "a.png").is_file()


def test_a_song_wraps_into_rows_with_every_lyric():
    rolls = draw(*silent_song(["月"] * 120, 0.5), title="").axes[::2]
    assert [len(roll.texts) for roll in rolls] == [40, 40, 40]


def test_an_hour_has_a_bounded_size(monkeypatch):
    monkeypatch.setattr("espnet_bisinger.plot._draw_spectrogram", lambda *_: None)
    figure = draw(*silent_song(["la"] * 120, 30), title="")
    assert max(figure.get_size_inches() * figure.dpi) < 12_000

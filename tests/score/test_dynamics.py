import numpy as np
import pytest
from score_files import BACKWARD, musicxml, note, printed, sound

from espnet_bisinger import read_score
from espnet_bisinger.voice.dynamics import with_dynamics

BAR = note("C4", 4, "la")


def mark(name):
    return printed(f"<dynamics><{name}/></dynamics>")


def wedge(kind):
    return printed(f'<wedge type="{kind}"/>')


@pytest.mark.parametrize(
    ("bars", "levels"),
    [
        ([mark("p") + BAR, mark("ff") + BAR], {2: -6, 3.9: -6, 4.1: 6}),
        ([mark("p") + wedge("crescendo") + BAR + wedge("stop"), mark("f") + BAR], {2: -1.5, 5: 3}),
        ([wedge("diminuendo") + BAR + wedge("stop"), BAR], {2: -1.5, 7: -3}),
        ([wedge("crescendo") + BAR + wedge("stop"), mark("p") + BAR], {2: 1.5, 4.1: -6}),
        ([printed("<words>cresc.</words>") + BAR, BAR, mark("ff") + BAR], {4: 3, 9: 6}),
        ([mark("fp") + BAR, BAR], {0.25: -1.5, 1: -6}),
        ([mark("p") + BAR, mark("f") + BAR + BACKWARD], {1: -6, 5: 3, 9: -6, 13: 3}),
    ],
)
def test_marks_become_a_curve(tmp_path, bars, levels):
    path = tmp_path / "song.musicxml"
    path.write_text(musicxml(sound(tempo=60) + bars[0], *bars[1:]))
    curve = np.transpose(read_score(path).dynamics)
    assert np.interp(list(levels), *curve) == pytest.approx(list(levels.values()))


def test_soft_singing_is_quieter_and_darker():
    time = np.arange(48_000) / 24_000
    gains = []
    for hertz in (200, 5000):
        tone = np.sin(2 * np.pi * hertz * time).astype(np.float32)
        shaped = with_dynamics(tone, 10.0, 24_000, [(11.0, 0.0), (11.0, -10.0)])
        assert shaped[:20_000] == pytest.approx(tone[:20_000], abs=1e-5)
        gains.append(20 * np.log10(shaped[24_500:].std() / tone.std()))
    assert gains == pytest.approx([-10, -14], abs=0.3)

import json
import shutil
import subprocess
import sys

import numpy as np
import parselmouth
import pytest
import soundfile

from espnet_bisinger import InputError, Voice, load_speaker
from espnet_bisinger.cli.main import main
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.recipe.layout import FILES
from espnet_bisinger.voice.manifest import SHIPPED_VOICE


@pytest.fixture
def voice(spoken_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(spoken_run / "exp/voice", tmp_path / "voice")


def pitch(voice, text):
    found = parselmouth.Sound(load_speaker(voice).speak(text), 16_000).to_pitch()
    return (hertz := found.selected_array["frequency"])[hertz > 0]


def change_manifest(voice, **changes):
    path = voice / "voice.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_sets_are_apart_and_faulty_recordings_are_named(spoken_run):
    texts = [read_table(spoken_run / f"data/{name}/text") for name in ("tr_no_dev", "dev", "eval")]
    assert [len(each) for each in texts] == [30, 3, 3]
    assert len({text for each in texts for text in each.values()}) == 36
    report = (spoken_run / "data/REPORT.md").read_text()
    assert "| silent | the audio is silent |" in report and "| untold | " in report
    assert "The recordings in corpus" in (spoken_run / "exp/voice/CARD.md").read_text()


def test_durations_and_each_moods_pitch_are_learned(voice):
    seconds = len(load_speaker(voice).speak("salam lusa")) / 16_000
    assert seconds == pytest.approx(5 * 0.07 + 4 * 0.12 + 0.25, abs=0.1)
    assert np.median(pitch(voice, "salam lusa.")) == pytest.approx(150, rel=0.05)
    assert np.median(pitch(voice, "salam lusa?")) == pytest.approx(200, rel=0.06)


def test_a_voice_that_heard_no_questions_raises_their_ends(voice):
    learned = pitch(voice, "masa lima?")
    change_manifest(voice, questions=0)
    by_rule = pitch(voice, "masa lima?")
    assert by_rule[:10] == pytest.approx(learned[:10], rel=0.01)
    assert np.median(by_rule[-8:]) > 1.2 * np.median(learned[-8:])


def test_a_file_is_spoken_as_its_text_is(voice, capsys):
    (voice.parent / "words.txt").write_text("Sama, lima.\r\nZamu?\r\n", encoding="utf-16")
    assert main(["speak", "words.txt", "--voice", "voice", "-o", "out.wav"]) == 0
    expected = load_speaker(voice).speak("sama, lima. zamu?")
    assert soundfile.read("out.wav")[0] == pytest.approx(expected, abs=1e-4)
    assert "never heard z" in capsys.readouterr().err


def test_the_registry_changes_a_reading(voice, capsys):
    (voice.parent / "names.tsv").write_text("Siam\tid\tlima\n")
    assert (
        main(["speak", "Siam", "--voice", "voice", "--registry", "names.tsv", "-o", "a.wav"]) == 0
    )
    assert soundfile.read("a.wav")[0] == pytest.approx(load_speaker(voice).speak("lima"), abs=1e-4)
    assert "Siam" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["?!"], "no words"),
        (["你好"], "cannot say '你'"),
        (["lost.txt"], "lost.txt: cannot be read"),
        (["a " * 60_000], "over the limit"),
        (["sama", "-o", "out.mp3"], "ends in .wav or .flac"),
        (["sama", "--voice", str(SHIPPED_VOICE)], "does not speak"),
        (["sama", "--voice", "."], "not a voice"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(voice, capsys, arguments, message):
    assert main(["speak", "--voice", "voice", "-o", "out.wav", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and list(voice.parent.iterdir()) == [voice]


def test_a_speaking_voice_does_not_sing(voice):
    with pytest.raises(InputError, match="speak"):
        Voice.load(voice)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("children", np.zeros_like),
        ("children", lambda children: children + 10**6),
        ("asks", lambda asks: asks + 1000),
        ("roots", lambda roots: roots[1:]),
        ("leaves", lambda leaves: leaves * np.nan),
        ("leaves", lambda leaves: leaves.astype(object)),
    ],
)
def test_damaged_trees_are_refused(voice, name, damage):
    with np.load(voice / "pitch.npz") as stored:
        arrays = dict(stored)
    np.savez(voice / "pitch.npz", **arrays | {name: damage(arrays[name])})
    with pytest.raises(InputError, match=r"pitch\.npz: missing or damaged"):
        load_speaker(voice)


def test_a_file_cut_or_changed_anywhere_is_refused_or_harmless(voice):
    path, rng = voice / "durations.npz", np.random.default_rng(0)
    whole, expected = path.read_bytes(), load_speaker(voice).speak("sama")
    for at in rng.integers(len(whole), size=40):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            try:
                assert np.array_equal(load_speaker(voice).speak("sama"), expected)
            except InputError as error:
                assert "durations.npz" in str(error)


@pytest.mark.parametrize(
    "change",
    [
        {"audio": {"rate": 16_000, "hop": 0}},
        {"settings": {"model": "spline"}},
        {"settings": {"order": "24"}},
        {"inventory": ["?"]},
        {"questions": None},
    ],
)
def test_a_wrong_manifest_is_named(voice, change):
    change_manifest(voice, **change)
    with pytest.raises(InputError, match=r"voice\.json"):
        load_speaker(voice)


def test_speaking_and_singing_need_only_the_base_install(voice):
    code = (
        "import sys, espnet_bisinger.clustergen.singer; from espnet_bisinger import load_speaker;"
        "load_speaker('voice').speak('sama');"
        "import espnet_bisinger.recipe.speech;"  # Every stage and worker would wait for them too.
        "print(*{'torch', 'sklearn', 'scipy', 'numba', 'pyworld', 'parselmouth'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"


def test_the_indonesian_recipe_shares_its_scripts():
    recipe = FILES.resolve().parent / "indonesian"
    for name in ("conf", "local", "path.sh", "cmd.sh"):
        assert (recipe / name).samefile(FILES / name)

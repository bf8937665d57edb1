"""Whisper is whisper-tiny, which the first run downloads."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

from espnet_bisinger import Voice, read_score
from espnet_bisinger.cli.main import main
from espnet_bisinger.evaluation.pairing import pair_folders
from espnet_bisinger.evaluation.results import Results

SCORE = Path(__file__).parents[2] / "egs/bisinger/testset/en_01.musicxml"


def evaluate(*arguments):
    return main(["evaluate", *map(str, arguments), "--jobs", "1"])


@pytest.fixture
def folders(tmp_path):
    reference, generated = tmp_path / "ref", tmp_path / "gen"
    for folder in (reference, generated):
        folder.mkdir()
        soundfile.write(folder / "a.wav", np.sin(np.arange(8000) / 10) / 2, 16_000)
    return reference, generated


def test_faulty_files_count_against_the_system_and_are_named(tmp_path, capsys):
    reference, generated, out = tmp_path / "ref", tmp_path / "gen", tmp_path / "out"
    reference.mkdir(), generated.mkdir()
    sung = Voice.load().sing(read_score(SCORE))
    for name in ("broken", "good", "lost", "quiet"):
        soundfile.write(reference / f"{name}.flac", sung, 24_000)
        shutil.copy(SCORE, reference / f"{name}.musicxml")
    soundfile.write(generated / "good.wav", np.column_stack([sung, sung]), 24_000, "FLOAT")
    soundfile.write(generated / "quiet.wav", 0 * sung, 24_000)
    soundfile.write(generated / "stray.wav", sung, 24_000)
    (generated / "broken.wav").write_text("RIFF")
    for path in list(tmp_path.glob("*/good.*")):
        path.rename(path.with_stem("good\udce9"))  # Named in Latin-1, as out of an old zip file.

    options = ("--whisper", "openai/whisper-tiny", "--cache", tmp_path / "cache", "-o", out)
    assert evaluate(reference, generated, *options) == 0
    printed = capsys.readouterr()
    assert printed.out == (out / "RESULTS.md").read_text(encoding="utf-8")
    for row in ("broken.wav | not readable", "lost.wav | missing", "quiet.wav | silent"):
        assert row in printed.out
    assert "stray.wav: not measured" in printed.err
    assert "Fetching openai/whisper-tiny" in printed.err

    broken, good, lost, quiet = (
        {key: figure.value for key, figure in line.figures.items()}
        for line in Results.read(out).lines
    )
    assert broken == lost == quiet
    assert good["mcd"] < 0.3 and lost["mcd"] > 50
    assert good["log_f0_rmse"] < 0.05 and lost["log_f0_rmse"] == pytest.approx(np.log(2))
    assert good["similarity"] > 0.99 and lost["similarity"] == 0
    assert good["lyric_error"] < 0.6 and lost["lyric_error"] == 1
    assert good["pitch_error"] < 15 and lost["pitch_error"] == 1200
    assert good["onset_error"] < 40 and lost["onset_error"] == pytest.approx(150)
    assert (lost["voicing_error"], lost["semitone_accuracy"], lost["in_tune"]) == (1, 0, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_words_lie_beside_the_recording_or_in_a_table(folders, tmp_path, encoding):
    (folders[0] / "a.txt").write_text("我和你\r\nfrom one world\r\n", encoding)
    (folders[0] / "README.txt").write_text("Not a line.")
    assert [line.text for line in pair_folders(*folders)] == ["我和你 from one world"]
    (tmp_path / "text").write_text("a selamat pagi\n")
    (tmp_path / "utt2spk").write_text("a ani\n")
    (line,) = pair_folders(*folders, texts=tmp_path / "text", singers=tmp_path / "utt2spk")
    assert (line.text, line.singer) == ("selamat pagi", "ani")


def test_a_line_with_a_score_needs_no_row_of_words(folders, tmp_path):
    shutil.copy(folders[0] / "a.wav", folders[0] / "b.wav")
    shutil.copy(SCORE, folders[0] / "b.musicxml")
    (tmp_path / "text").write_text("a la\n")
    spoken, sung = pair_folders(*folders, texts=tmp_path / "text")
    assert spoken.text == "la" and sung.score.notes == read_score(SCORE).notes


def test_a_wrong_whisper_is_refused_before_anything_is_measured(folders, tmp_path, capsys):
    (folders[0] / "a.txt").write_text("la")
    assert evaluate(*folders, "--whisper", tmp_path, "--cache", tmp_path / "cache") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "cannot be loaded as a Whisper model" in line and not (tmp_path / "cache").exists()


def silence(path, seconds):
    soundfile.write(path, np.zeros(100 * seconds), 100)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda ref, gen: shutil.rmtree(gen), "gen: cannot be read"),
        (lambda ref, gen: (ref / "a.wav").unlink(), "ref: no .wav or .flac"),
        (lambda ref, gen: (gen / "a.wav").rename(gen / "a_gen.wav"), "such as a"),
        (lambda ref, gen: silence(ref / "a.wav", 1), "a.wav: silent"),
        (lambda ref, gen: silence(ref / "a.wav", 601), "a.wav: over the limit of 600 s"),
        (lambda ref, gen: (ref / "text").write_text("b la\n"), "text: nothing for a"),
        (lambda ref, gen: (ref / "text").write_text("a\tann\tla\n"), "more than two columns"),
    ],
)
def test_bad_input_gets_one_line_and_no_output(folders, tmp_path, capsys, spoil, message):
    (folders[0] / "text").write_text("a la\n")
    spoil(*folders)
    assert evaluate(*folders, "--text", folders[0] / "text", "-o", tmp_path / "out") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not (tmp_path / "out").exists()

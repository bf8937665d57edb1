"""Tiny runs of every stage. The first downloads Kokoro and whisper-tiny, unless they are cached."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
import torch

from espnet_bisinger import Voice, read_score
from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.evaluation.tuning import cents_off
from espnet_bisinger.recipe.layout import lay_out

SMOKE = ("--smoke", "true", "--whisper", "openai/whisper-tiny")


def run(recipe, *arguments, succeeds=True):
    done = subprocess.run([recipe / "run.sh", *arguments], capture_output=True, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes") / "my 歌 #1"
    lay_out(folder)
    run(folder, *SMOKE, "--tag", "tiny")
    return folder


def test_every_stage_leaves_its_result(recipe):
    labels = read_table(recipe / "dump_smoke/raw/tr_no_dev/label")
    for name, path in read_table(recipe / "dump_smoke/raw/tr_no_dev/feats.scp").items():
        assert len(np.load(recipe / path)) == round(100 * float(labels[name].split()[-2]))
    assert "| All | 3 |" in (recipe / "exp/tiny/RESULTS.md").read_text()
    assert "Synthetic audio" in (recipe / "exp/tiny/voice/CARD.md").read_text()
    assert soundfile.info(recipe / "exp/tiny/sung/mix_01.wav").duration == pytest.approx(7.65)


def test_the_voice_can_be_moved(recipe, tmp_path):
    moved = shutil.copytree(recipe / "exp/tiny/voice", tmp_path / "moved")
    samples = Voice.load(moved).sing(read_score(recipe / "testset/mix_01.musicxml"))
    assert samples == pytest.approx(
        soundfile.read(recipe / "exp/tiny/sung/mix_01.wav")[0], abs=1e-4
    )


def test_a_rerun_skips_finished_work(recipe):
    assert run(recipe, *SMOKE, "--tag", "tiny").count("already done") == 10


def test_an_unfinished_stage_is_not_built_on(recipe):
    stamp = recipe / "dump_smoke/raw/.done"
    stamp.unlink()
    output = run(recipe, *SMOKE, "--tag", "tiny", "--stage", "6", succeeds=False)
    assert "run with --stage 3" in output
    assert run(recipe, *SMOKE, "--tag", "tiny").count("already done") == 9


def test_other_settings_neither_resume_nor_spoil_an_experiment(recipe):
    output = run(recipe, *SMOKE, "--tag", "tiny", "--train_args", "--seed 1", succeeds=False)
    assert "other data or settings" in output
    assert run(recipe, *SMOKE, "--tag", "tiny").count("already done") == 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--stag", "2"], "unknown option --stag"),
        (["--stage", "two"], "whole number"),
        (["--smoke", "yes"], "true or false"),
        (["--train_config", "none.yaml"], "none.yaml: no such file"),
        (["--corpus", "songs"], "KIND:PATH"),
        (["--system", "9"], "--system is 1 to 5"),
    ],
)
def test_bad_options_get_one_line(recipe, arguments, message):
    (line,) = run(recipe, *arguments, succeeds=False).splitlines()
    assert message in line


def test_fine_tuning_starts_from_the_shipped_voice(recipe, tmp_path):
    shipped, corpus = Voice.load(), tmp_path / "anna"
    corpus.mkdir()
    for song, line in (("stars", "en_01"), ("reason", "en_13"), ("door", "en_08")):
        score = shutil.copy(recipe / f"testset/{line}.musicxml", corpus / f"{song}.musicxml")
        soundfile.write(corpus / f"{song}.wav", shipped.sing(read_score(score)), 24_000)
    options = ["--corpus", f"folder:{corpus}", "--init_voice", "default", "--tag", "anna"]
    run(recipe, *SMOKE, *options, "--datadir", "data2", "--dumpdir", "dump2", "--stop_stage", "8")

    folder = recipe / "exp/anna/voice"
    singers = json.loads((folder / "voice.json").read_bytes())["singers"]
    assert [(singer["name"], singer["style"]) for singer in singers] == [("anna", "singing")]
    assert "corpus anna" in (folder / "CARD.md").read_text()
    # Four steps from random weights could not come near the shipped voice's Mandarin.
    mandarin = read_score(recipe / "testset/zh_01.musicxml")
    levels = [
        np.log(voice.sing(mandarin)[:144_000].reshape(60, -1).std(axis=1) + 1e-3)
        for voice in (shipped, Voice.load(folder))
    ]
    assert np.corrcoef(levels)[0, 1] > 0.8


def test_edited_audio_is_analysed_again_and_shards_change_nothing(recipe, tmp_path):
    data, dump = tmp_path / "data", tmp_path / "dump"
    shutil.copytree(recipe / "data_smoke", data)
    table = data / "dev/wav.scp"
    name, original = next(iter(read_table(table).items()))
    audio = shutil.copy(recipe / original, tmp_path / "own.wav")
    write_table(table, read_table(table) | {name: audio})
    options = *SMOKE, "--datadir", data, "--dumpdir", dump, "--stop_stage", "2", "--nj", "1"

    run(recipe, *options, "--shards", "2")
    for path in (recipe / "dump_smoke/raw/org").glob("*/*/*.npy"):
        assert path.read_bytes() == (dump / path.relative_to(recipe / "dump_smoke")).read_bytes()
    samples, rate = soundfile.read(audio)
    soundfile.write(audio, samples / 10, rate)
    run(recipe, *options)
    before, after = (
        np.load(folder / f"raw/org/dev/feats/{name}.npy")[:, :30].max(axis=1)
        for folder in (recipe / "dump_smoke", dump)
    )
    assert np.median(before - after) == pytest.approx(np.log(100), abs=0.5)


def test_other_audio_settings_need_a_dump_of_their_own(recipe):
    options = "--train_config", "conf/tuning/train_mel.yaml", "--stage", "3"
    assert "run with --stage 2" in run(recipe, *SMOKE, *options, succeeds=False)
    run(recipe, *SMOKE, *options[:2], "--stop_stage", "2", "--nj", "1")
    for dump, width in (("dump_smoke", 68), ("dump_smoke_mel_rate24000_hop240_bands80", 80)):
        assert np.load(next(recipe.glob(f"{dump}/raw/org/dev/feats/*"))).shape[1] == width


@pytest.mark.parametrize(
    ("file", "message"),
    [("dump_smoke/tokens.txt", "--stage 5"), ("exp/tiny/config.yaml", "its token list")],
)
def test_a_token_list_edited_after_training_is_detected(recipe, file, message):
    original = (recipe / file).read_text()
    (recipe / file).write_text(original.replace("AA\n", "ZZ\n"))
    stamp = (recipe / "exp/tiny/voice/.done").read_text()
    output = run(recipe, *SMOKE, "--tag", "tiny", "--stage", "8", succeeds=False)
    (recipe / file).write_text(original)
    (recipe / "exp/tiny/voice/.done").write_text(stamp)
    assert message in output


def test_a_vocoder_is_trained_tuned_and_packed_and_then_refused_for_other_features(recipe):
    output = run(recipe, *SMOKE, "--tag", "tiny", "--vocoder", "nothing", succeeds=False)
    assert "builtin, hifigan or the path" in output
    run(recipe, *SMOKE, "--vocoder", "hifigan", "--tag", "mel", "--stop_stage", "8")
    voice, score = (
        Voice.load(recipe / "exp/mel/voice"),
        read_score(recipe / "testset/en_01.musicxml"),
    )
    assert voice.manifest.vocoder == "hifigan"
    assert np.median(cents_off(voice.sing(score).astype(float), 24_000, score.notes)) < 20
    first, tuned = (
        torch.load(next(recipe.glob(f"{folder}/vocoder_*/latest.pth")))["generator.gains.weight"]
        for folder in ("exp", "exp/mel")
    )
    assert 0 < (tuned - first).abs().max() < first.abs().max()

    options = "--vocoder", "exp/mel/voice", "--train_config", "conf/train.yaml"
    assert "is mel, but the model's is world" in run(recipe, *SMOKE, *options, succeeds=False)

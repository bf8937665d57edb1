import copy
import logging
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
import torch
import yaml

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.registry import read_registry
from espnet_bisinger.pronunciation.task import tts_choices

# isort: split
from espnet_bisinger.pronunciation.adapter import Adapted
from espnet_bisinger.pronunciation.espnet_backbone import EspnetBackbone
from espnet_bisinger.pronunciation.export import pack_voice
from espnet_bisinger.pronunciation.renderer import RENDERER, Renderer
from espnet_bisinger.pronunciation.renderer_training import FrameNetwork, export_renderer
from espnet_bisinger.pronunciation.sizes import Schedule
from espnet_bisinger.pronunciation.speech import AUDIO, PHONES, WIDTH, Speech
from espnet_bisinger.pronunciation.teachers import Teacher, load_teachers, save_teachers
from espnet_bisinger.pronunciation.tokens import MODEL_FILE, Tokenizer, train_tokens
from espnet_bisinger.speaker import load_speaker

CONF = Path(__file__).parents[2] / "conf"
TEXTS = ["「橋」を渡る。", "ハシを使う、ソラ？", "箸を渡る。"]
PLAIN, TAGGED = "橋を渡る。", "<ハシ'/ソラ>を渡る。"
SMALL = {"text_dilations": [1], "phone_dilations": [2]}


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("parts"), np.random.default_rng(0)
    train_tokens(TEXTS, folder)
    frames = rng.normal(-8, 1, (9, AUDIO.width)).astype(np.float32)
    export_renderer(FrameNetwork(frames).eval(), folder / RENDERER)
    return folder


def build(parts, config):
    """A shipped config's model with random weights, and the layers that it adapts."""
    settings, tokenizer = (
        yaml.safe_load((CONF / config).read_bytes()),
        Tokenizer(parts / MODEL_FILE),
    )
    shape = settings["tts_conf"] | (SMALL if settings["tts"] == "reader" else {})
    torch.manual_seed(0)
    network = tts_choices.get_class(settings["tts"])(len(tokenizer.pieces) + 1, WIDTH, **shape)
    return EspnetBackbone(network, tokenizer, Renderer(parts)), settings["lora"]["layers"]


def teach(backbone, layers):
    phones = np.array([PHONES.index(phone) for phone in "pau h a sh i o pau".split()])
    target = Speech(phones, np.linspace(-1, 1, 28).reshape(7, 4)).rows()
    adapted = Adapted(backbone, layers)
    adapted.learn([Teacher(TAGGED, target)], Schedule(steps=40, batch=1, rate=0.01))
    return adapted, target


@pytest.fixture(scope="module", params=["pronunciation.yaml", "pronunciation_transformer.yaml"])
def taught(request, parts):
    backbone, layers = build(parts, request.param)
    return build(parts, request.param)[0], backbone, layers, *teach(backbone, layers)


def test_only_lora_and_the_marks_rows_change(taught):
    base, backbone, *_ = taught
    before, added = base.network.state_dict(), {}
    for name, weight in backbone.network.state_dict().items():
        name = name.replace(".base_layer", "").replace(".token_adapter", "")
        if name in before:
            old = before.pop(name)
            assert torch.equal(weight.flatten()[: old.numel()], old.flatten()), name
        else:
            added[name] = weight
    assert not before
    (rows,) = [added.pop(name) for name in list(added) if "trainable_tokens_delta" in name]
    assert len(rows) == 4
    assert all("lora_" in name and 16 in each.shape and each.any() for name, each in added.items())


def test_the_adapter_learns_its_teacher(taught, parts):
    base, backbone, layers, _, target = taught
    untrained = EspnetBackbone(copy.deepcopy(base.network), base.tokenize, Renderer(parts))
    tokens = Adapted(untrained, layers).tokenize(TAGGED)
    assert backbone.loss([tokens], [target]) < untrained.loss([tokens], [target]) / 2


def test_with_no_tag_the_output_is_exactly_the_bases(taught):
    base, backbone, _, adapted, _ = taught
    original = base.say(base.tokenize(PLAIN)).samples
    assert np.array_equal(adapted.say(PLAIN).samples, original)
    assert not np.array_equal(backbone.say(backbone.tokenize(PLAIN)).samples, original)


def test_a_saved_adapter_says_the_same(taught, parts, tmp_path):
    base, _, layers, adapted, _ = taught
    adapted.save(tmp_path)
    fresh = EspnetBackbone(copy.deepcopy(base.network), base.tokenize, Renderer(parts))
    (loaded := Adapted(fresh, layers)).load(tmp_path)
    assert np.array_equal(loaded.say(TAGGED).samples, adapted.say(TAGGED).samples)


def test_a_redraw_is_another_take_and_can_be_repeated(taught):
    base = taught[0]
    first, second, again = (base.say(base.tokenize(PLAIN), each).target for each in (0, 1, 1))
    assert not np.array_equal(first, second)
    assert np.array_equal(second, again)


@pytest.mark.parametrize("layers", ["no_such_layer", "(", r".*\.norm"])
def test_a_wrong_pattern_of_layers_is_named(parts, layers):
    with pytest.raises(InputError, match="must match the whole names"):
        Adapted(build(parts, "pronunciation.yaml")[0], layers)


def test_teachers_are_stored_in_order(tmp_path):
    save_teachers([Teacher(f"<{n}>", np.arange(n)) for n in range(12)], tmp_path)
    assert [(each.tagged, len(each.target)) for each in load_teachers(tmp_path)] == [
        (f"<{n}>", n) for n in range(12)
    ]


@pytest.fixture(scope="module")
def packed(parts):
    (base, layers), (tagged, _) = (build(parts, "pronunciation.yaml") for _ in range(2))
    adapted, _ = teach(tagged, layers)
    said = {text: adapted.say(text).target for text in (PLAIN, TAGGED)}
    adapted.merge()
    files = parts / MODEL_FILE, parts / RENDERER
    pack_voice(base.network, tagged.network, files, PLAIN, parts / "voice")
    return parts / "voice", said


def test_the_packed_voice_says_what_torch_does(packed):
    folder, said = packed
    for text, rows in said.items():
        np.testing.assert_allclose(load_speaker(folder).read(text).rows(), rows, atol=1e-4)
    assert "Mei" in (folder / "CARD.md").read_text(encoding="utf-8")


def test_a_registry_acts_as_a_tag_and_leaves_other_sentences_alone(packed, tmp_path, caplog):
    (tmp_path / "words.tsv").write_text("箸\tja\tハ'シ\n", encoding="utf-8")
    speak, registry = load_speaker(packed[0]).speak, read_registry(tmp_path / "words.tsv")
    with caplog.at_level(logging.WARNING):
        both = speak(PLAIN + "箸を渡る。", registry=registry)
    assert "箸" in caplog.text
    plain, tagged = speak(PLAIN), speak("箸[ハ'シ]を渡る。")
    assert np.array_equal(both[: len(plain)], plain)
    assert np.array_equal(both[-len(tagged) :], tagged)
    assert not np.array_equal(tagged, speak("箸を渡る。"))


def test_speak_needs_no_torch(packed, tmp_path):
    arguments = ["speak", "|橋[ハシ']を渡る", "--voice", packed[0], "-o", tmp_path / "a.wav"]
    code = (
        "import sys; sys.modules['torch'] = sys.modules['pyopenjtalk'] = None\n"
        "from espnet_bisinger.cli.main import main; sys.exit(main())"
    )
    subprocess.run([sys.executable, "-c", code, *arguments], check=True)
    assert soundfile.info(tmp_path / "a.wav").frames > 0


def test_another_voices_tokenizer_is_refused(packed, tmp_path):
    voice = shutil.copytree(packed[0], tmp_path / "voice")
    train_tokens([*TEXTS, "山川海空を見ます。"], voice)
    with pytest.raises(InputError, match="does not match"):
        load_speaker(voice)


def test_a_damaged_tokenizer_is_named(tmp_path):
    (tmp_path / MODEL_FILE).write_bytes(b"not a model")
    with pytest.raises(InputError, match=MODEL_FILE):
        Tokenizer(tmp_path / MODEL_FILE)

import numpy as np
import pytest
import torch
import transformers

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.corpus.timbre.encoder import WhisperEncoder
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.similarity import similarity, speaker_embedding


def test_content_is_what_whispers_own_forward_computes(tmp_path, monkeypatch):
    monkeypatch.setattr(torch, "set_num_threads", lambda count: None)
    sizes = {"encoder_attention_heads": 2, "decoder_attention_heads": 2, "encoder_ffn_dim": 8}
    config = transformers.WhisperConfig(
        d_model=8, encoder_layers=3, decoder_layers=1, max_source_positions=1000, **sizes
    )
    model, extractor = transformers.WhisperModel(config), transformers.WhisperFeatureExtractor()
    model.save_pretrained(tmp_path)
    extractor.save_pretrained(tmp_path)
    samples = np.random.default_rng(0).normal(0, 0.1, 20 * 16000)
    mel = extractor(samples, sampling_rate=16000, padding="longest", return_tensors="pt")
    hidden = model.eval().encoder(mel.input_features, output_hidden_states=True).hidden_states[2]
    expected = torch.nn.functional.layer_norm(hidden[0], (8,)).detach().numpy()
    encoder = WhisperEncoder(str(tmp_path))
    np.testing.assert_allclose(encoder(samples), expected, atol=1e-4)
    assert encoder(np.resize(samples, 31 * 16000 + 1)).shape == (31 * 50 + 1, 8)


def test_similarity_is_a_cosine():
    assert similarity(np.array([3.0, 4.0]), np.array([2.0, 0.0])) == pytest.approx(0.6)


def test_like_sounds_have_like_embeddings(tmp_path):
    def embedding(hertz):
        write_audio(tmp_path / "a.wav", 0.3 * (np.arange(32000) * hertz / 16000 % 1 - 0.5), 16000)
        return speaker_embedding([tmp_path / "a.wav"])

    low, also_low, high = map(embedding, (110, 113, 330))
    assert np.linalg.norm(low) == pytest.approx(1)
    assert similarity(low, also_low) > similarity(low, high)


def test_silence_has_no_speaker(tmp_path):
    write_audio(tmp_path / "a.wav", np.zeros(16000), 16000)
    with pytest.raises(InputError, match=r"a\.wav: the audio is silent"):
        speaker_embedding([tmp_path / "a.wav"])

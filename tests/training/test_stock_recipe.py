"""The arguments are of the kind that ESPnet's svs.sh gives, with its defaults."""

import numpy as np
import pytest
import soundfile
from tiny_dump import arguments, write_dump

from espnet_bisinger import python
from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.errors import InputError
from espnet_bisinger.training.stock_phones import stand_in_beats

FEATURES = "{fs: 24000, n_fft: 1024, hop_length: 600, n_mels: 8, fmin: 0, fmax: 12000}"
NOTES = [
    (0.0, 0.8, "streets", 57, "S_T_R_IY_T_S"),
    (0.8, 1.0, "SP", 0, "SP"),
    (1.0, 1.6, "ma", 64, "M_AA"),
    (1.6, 2.2, "—", 69, "AA"),
]


@pytest.mark.parametrize("ids", [(), ("sids", "lids")])
def test_espnet_trains_it_and_sings_a_score_alone(tmp_path, ids):
    dump, exp = write_dump(tmp_path), tmp_path / "exp"
    streams = ["wav.scp,singing,sound", *(f"utt2one,{name},text_int" for name in ids)]
    options = ["--feats_extract_conf", FEATURES, "--max_epoch", "2", "--output_dir", str(exp)]
    python.main(["-m", "espnet2.bin.svs_train", *arguments(dump, *streams), *options])

    from espnet2.bin.svs_inference import SingingGenerate

    generate = SingingGenerate(exp / "config.yaml", exp / "valid.loss.best.pth")
    text = " ".join(note[4] for note in NOTES).replace("_", " ")
    sung = generate({"score": (120, NOTES), "text": text}, **dict.fromkeys(ids, np.array([2])))
    samples = sung["wav"].numpy().astype(float)
    assert len(samples) == round(2.2 * generate.fs)
    hertz = track_pitch(samples, AudioSettings())
    for start, end, _, midi, _ in (NOTES[0], *NOTES[2:]):
        own = hertz[round(100 * start) : round(100 * end)]
        assert to_midi(np.median(own[own > 0])) == pytest.approx(midi, abs=0.5)

    # Teacher forcing follows the label and the audio's own pitch, middle C, instead.
    label = np.array([[0, 0.1], [0.1, 0.4]]), ["M", "AA"]
    forced = generate(
        {"score": (120, NOTES[2:3]), "label": label},
        singing=soundfile.read(dump / "u0.wav", dtype="float32")[0],
        decode_conf={"use_teacher_forcing": True},
        **dict.fromkeys(ids, np.array([2])),
    )
    hertz = track_pitch(forced["wav"].numpy().astype(float), AudioSettings())
    assert len(hertz) == 40
    # An untrained model's spectrum can put the tracker an octave out.
    assert round(to_midi(np.median(hertz[hertz > 0]))) % 12 == 0


def test_a_score_of_rests_is_refused():
    one = np.ones(1, int)
    with pytest.raises(InputError, match="only rests"):
        stand_in_beats(one, 0 * one, one, one, AudioSettings())

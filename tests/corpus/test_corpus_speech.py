import numpy as np
import pytest
import soundfile
from corpus_files import SEE_ME, check_conventions, record, sung

from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, Speech, SpokenSyllable, analyse_recording
from espnet_bisinger.corpus.spoken import MELODIES, pitch_shifted, speech_utterances
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.lyrics.phones import Syllable


def one_word(folder, language, name="a"):
    record(folder / "a.wav", SEE_ME)
    word = Syllable(("S", "IY"), 1, language), Syllable(("M", "IY"), 1, language)
    recording = Recording(name, folder / "a.wav", "one", "", (word,))
    syllables = tuple(map(SpokenSyllable, word, [(20, 30, 70), (70, 80, 120)]))
    return Speech(recording, analyse_recording(folder, recording).features, syllables, 50.0)


# The mean of 0.4 s at 262 Hz and 0.5 s at 330 Hz is 299 Hz, nearest to MIDI 62.
@pytest.mark.parametrize(("language", "notes"), [("en", [62, 62]), ("zh", [60, 64])])
def test_a_word_or_a_mandarin_syllable_takes_its_mean_pitch(tmp_path, language, notes):
    (utterance,) = speech_utterances(one_word(tmp_path, language), tmp_path / "out")
    check_conventions(utterance)
    assert (utterance.style, [midi for _, midi in sung(utterance)]) == ("speech", notes)
    assert soundfile.read(utterance.audio)[0][8000:16000].std() == pytest.approx(0.08, rel=0.07)


@pytest.mark.parametrize("name", "abc")
def test_shifted_speech_keeps_its_timing_and_sings_its_notes(tmp_path, name):
    speech = one_word(tmp_path, "zh", name)
    (utterance,) = pitch_shifted(speech, tmp_path / "out")
    check_conventions(utterance)
    assert utterance.style == "pseudo-singing"
    assert utterance.edges == (0, 0.2, 0.3, 0.7, 0.8, 1.2, 1.4)
    notes = [midi for _, midi in sung(utterance)]
    assert tuple(midi - 48 for midi in notes) in {melody[:2] for melody in MELODIES}
    hertz = track_pitch(soundfile.read(utterance.audio)[0], SPEECH_SETTINGS)
    assert to_midi(hertz[[50, 100]]) == pytest.approx(notes, abs=0.3)
    assert hertz[24] == 0  # The S stays unvoiced.
    (again,) = pitch_shifted(speech, tmp_path / "again")
    assert np.array_equal(soundfile.read(again.audio)[0], soundfile.read(utterance.audio)[0])

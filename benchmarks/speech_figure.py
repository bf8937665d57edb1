"""The paper's Figure 5: its sentence's spectrogram and F0, for each voice.

python benchmarks/speech_figure.py OUT.png TITLE=VOICE...
"""

import sys

import numpy as np
from matplotlib import mlab
from matplotlib.figure import Figure

from espnet_bisinger import load_speaker
from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen.analysis import SPOKEN_HERTZ

SENTENCE = "saya suka baju yang berwarna merah tua"
WINDOW, HOP = 128, 32


def main(out: str, *voices: str) -> None:
    figure = Figure((7, 0.6 + 1.7 * len(voices)), dpi=90, layout="constrained")
    figure.suptitle(SENTENCE, style="italic")
    panels = figure.subplots(len(voices), sharex=True, squeeze=False)[:, 0]
    for panel, (title, voice) in zip(panels, (each.split("=", 1) for each in voices), strict=True):
        speaker = load_speaker(voice)
        samples, audio = speaker.speak(SENTENCE), AudioSettings(rate=speaker.sample_rate, hop=80)
        power = mlab.specgram(samples, WINDOW, audio.rate, noverlap=WINDOW - HOP, pad_to=512)[0]
        decibels = 10 * np.log10(power / power.max() + 1e-12)
        extent = (0, len(samples) / audio.rate, 0, audio.rate / 2000)
        panel.imshow(decibels, "Greys", vmin=-65, origin="lower", aspect="auto", extent=extent)
        panel.set(title=title, ylabel="kHz")
        hertz, pitch = track_pitch(samples, audio, SPOKEN_HERTZ), panel.twinx()
        pitch.plot(np.arange(len(hertz)) / audio.frame_rate, np.where(hertz, hertz, np.nan), "C3")
        pitch.set(ylim=(0, 400), ylabel="F0, Hz")
    panels[-1].set_xlabel("Seconds")
    figure.savefig(out)


if __name__ == "__main__":
    main(*sys.argv[1:])

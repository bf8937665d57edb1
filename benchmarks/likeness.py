"""Whom a fine-tuned voice sounds like: the singer of some recordings, or a shipped singer.

The voice sings half of the scores. The shipped singers sing the other half, so that shared words
and tunes do not count as likeness. Everyone sings in the octave that suits them.
"""

import argparse
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from espnet_bisinger import Voice, read_score
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.evaluation.similarity import similarity, speaker_embedding


def sung_embedding(voice, singer, scores):
    with TemporaryDirectory() as folder:
        for path in scores:
            middle = np.median([note.midi for note in read_score(path).notes])
            octaves = round(((singer.low + singer.high) / 2 - middle) / 12)
            samples = voice.sing(read_score(path, transpose=12 * octaves), singer=singer.name)
            write_audio(Path(folder, f"{path.stem}.wav"), samples, voice.sample_rate)
        return speaker_embedding(Path(folder).iterdir())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voice", type=Path)
    parser.add_argument("--recordings", type=Path, nargs="+", required=True, help="held out")
    parser.add_argument("--scores", type=Path, nargs="+", required=True)
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    voice, shipped = Voice.load(args.voice), Voice.load()
    sung = sung_embedding(voice, voice.manifest.singers[0], args.scores[::2])
    print(f"the recordings: {similarity(sung, speaker_embedding(args.recordings)):.3f}")
    for singer in shipped.manifest.singers:
        other = sung_embedding(shipped, singer, args.scores[1::2])
        print(f"shipped {singer.name}: {similarity(sung, other):.3f}")


if __name__ == "__main__":
    main()

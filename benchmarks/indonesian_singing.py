"""Whisper's word error on Indonesian lines that the shipped voice sings to seeded melodies."""

import argparse
import random

import jiwer
import soxr

from espnet_bisinger import Note, Score, Voice, underlay
from espnet_bisinger.evaluation.lyric_error import RATE, Clip, count_errors, tokens, transcribe
from espnet_bisinger.lyrics.indonesian_speech import spoken_words

# Model-written.
LINES = """
    saya suka baju yang berwarna merah tua
    matahari terbit di balik gunung
    kami bernyanyi bersama setiap pagi
    angin malam membawa rindu
    anak-anak bermain di tepi pantai
    aku akan selalu mencintai kamu
    hujan turun membasahi bumi
    bintang kecil bersinar di langit
    ibu memasak nasi di dapur
    kereta berangkat pukul enam sore
    jangan pernah lupakan hari ini
    burung terbang tinggi di atas laut
    terima kasih teman yang baik
    bunga mawar tumbuh di halaman rumah
    mereka berjalan menuju desa
    sungai mengalir sampai jauh
    besok kita pergi ke sekolah
    hatiku senang melihat senyummu
    cahaya bulan menerangi jalan
    negeri ini indah dan damai
    """.strip().splitlines()
SCALE = (55, 57, 59, 60, 62, 64, 65, 67)


def score_of(line: str, seed: int) -> Score:
    """A walk on a major scale, with a note for each syllable and a long last one."""
    rng = random.Random(seed)
    count = sum(len(word.syllables) for word in spoken_words(line, "line")[0])
    notes, start, step = [], 0.3, 3
    for seconds in [*rng.choices((0.25, 0.5), k=count - 1), 1.0]:
        step = min(max(step + rng.choice((-2, -1, 0, 1, 2)), 0), len(SCALE) - 1)
        notes.append(Note(start, start + seconds, SCALE[step], "", f"note {len(notes) + 1}"))
        start += seconds
    return underlay(Score(tuple(notes), start, "line"), line, "line", "id")


def measure(lines: list[str], recogniser: str) -> None:
    voice = Voice.load()
    sung = (voice.sing(score_of(line, seed), language="id") for seed, line in enumerate(lines))
    clips = [Clip(soxr.resample(audio, voice.sample_rate, RATE), "id") for audio in sung]
    heard = transcribe(clips, recogniser)
    for pair in zip(lines, heard, strict=True):
        print(*pair, sep=" | ")
    wrong, words = map(sum, zip(*map(count_errors, lines, heard), strict=True))
    letters = jiwer.cer(*(["".join(tokens(text)) for text in texts] for texts in (lines, heard)))
    print(f"word error {wrong / words:.1%} ({wrong} of {words}), letter error {letters:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recogniser", default="openai/whisper-small")
    measure([line.strip() for line in LINES], parser.parse_args().recogniser)

"""The stages of `tts: clustergen`: from Indonesian recordings to a voice that speaks."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen import speaker
from espnet_bisinger.clustergen.model import STATES, Labelled
from espnet_bisinger.clustergen.prosody import STATEMENT, mood, sentences
from espnet_bisinger.clustergen.settings import Settings
from espnet_bisinger.corpus.prepare import SETS, TRAIN_SET
from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_folder
from espnet_bisinger.lyrics.indonesian_speech import SpokenWord, spoken_words
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.recipe.clustergen import read_settings, timed_training
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import optional_registry

logger = logging.getLogger("espnet_bisinger")


def analysis(config: Path) -> None:
    """Print a name for all that the frames depend on."""
    settings = read_settings(config, "tts_conf")[1]
    print(f"{'world' if settings.pitch_adaptive else 'plain'}{settings.order}")


def features(config: Path, data: Path, out: Path, jobs: int) -> None:
    from espnet_bisinger.corpus.load import attempt, sift

    audio, settings = read_settings(config, "tts_conf")
    sets = {name: read_table(data / name / "wav.scp") for name in SETS}
    files = [file for table in sets.values() for file in table.values()]
    analyse = partial(attempt, partial(_analyse, audio, settings))
    outcomes = dict(zip(files, parallel_map(analyse, files, jobs, "Features"), strict=True))
    for name, table in sets.items():
        left_out: list[tuple[str, str]] = []
        kept = sift(((key, outcomes[file]) for key, file in table.items()), left_out, data / name)
        for key, reason in left_out:
            logger.warning("Left out %s: %s", key, reason)
        with whole_folder(out / name) as draft:
            for key, frames in kept.items():
                np.save(draft / f"{key}.npy", frames)
            write_table(draft / "feats.scp", {key: out / name / f"{key}.npy" for key in kept})


def _analyse(audio: AudioSettings, settings: Settings, file: str) -> np.ndarray:
    from espnet_bisinger.clustergen.analysis import analyse

    if not Path(file).is_file():
        raise InputError(f"there is no audio file {file}")
    samples = read_audio(Path(file), audio.rate)
    return analyse(samples, audio, settings.order, settings.pitch_adaptive)


def align(config: Path, data: Path, registry: str, frames: Path, out: Path) -> None:
    from espnet_bisinger.clustergen.alignment import align_states

    spoken = {
        f"{name}/{key}": (words, own)
        for name in SETS
        for key, words, own in _spoken(data / name, frames / name, registry)
    }
    labels = align_states(spoken, read_settings(config, "tts_conf")[0])
    with whole_folder(out) as draft:
        rows = {key: " ".join(map(str, lengths.ravel())) for key, lengths in labels.items()}
        write_table(draft / "states", rows)


def train(
    config: Path, data: Path, registry: str, frames: Path, labels: Path, exp: Path, jobs: int
) -> None:
    from espnet_bisinger.clustergen.alignment import labelled

    states, questions, sets = read_table(labels / "states"), 0, []
    for name in SETS:
        parts = []
        for key, words, own in _spoken(data / name, frames / name, registry):
            lengths = np.array(states[f"{name}/{key}"].split(), int).reshape(-1, STATES)
            parts.append(labelled(words, own, lengths))
            questions += sum(name == TRAIN_SET and mood(s) != STATEMENT for s in sentences(words))
        sets.append(Labelled.joined(parts))
    if questions < speaker.FEWEST_QUESTIONS:
        logger.warning("%d questions are too few to learn from: a rule makes their tune", questions)
    model = timed_training(sets[0], sets[1], *read_settings(config, "tts_conf"), exp, jobs)
    with whole_folder(exp / "trees") as draft:
        model.write(draft, speaker.KIND, questions=questions)


def speak(voice: Path, data: Path, registry: str, lines: int, out: Path) -> None:
    """`lines` 0 is all of them."""
    loaded, entries = speaker.load(voice), optional_registry(registry)
    with whole_folder(out) as draft:
        for name, text in list(read_table(data / "text").items())[: lines or None]:
            samples = loaded.speak(text, source=name, registry=entries)
            write_audio(draft / f"{name}.wav", samples, loaded.sample_rate)


def score(spoken: Path, data: Path, whisper: str, cache: Path, jobs: int, out: Path) -> None:
    from espnet_bisinger.evaluation.lines import Line
    from espnet_bisinger.evaluation.measure import measure
    from espnet_bisinger.evaluation.report import write_results
    from espnet_bisinger.evaluation.results import Results

    texts, originals = read_table(data / "text"), read_table(data / "wav.scp")
    lines = [
        Line(file.stem, file, Path(originals[file.stem]), text=texts[file.stem], language="id")
        for file in sorted(spoken.glob("*.wav"))
    ]
    write_results(Results(out.name, whisper, tuple(measure(lines, whisper, jobs, cache))), out)


def _spoken(
    data: Path, frames: Path, registry: str
) -> Iterator[tuple[str, list[SpokenWord], np.ndarray]]:
    texts, entries = read_table(data / "text"), optional_registry(registry)
    for key, file in read_table(frames / "feats.scp").items():
        if key not in texts:
            raise InputError(f"{data / 'text'}: {key} has no line")
        yield key, spoken_words(texts[key], f"{data / 'text'}, {key}", entries)[0], np.load(file)


if __name__ == "__main__":
    run_stage(analysis, features, align, train, speak, score)

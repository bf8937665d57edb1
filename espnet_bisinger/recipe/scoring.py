"""Stages 9 and 10: sing the test lines, and score them."""

from pathlib import Path

from espnet_bisinger import InputError, Voice, read_score
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.files import whole_file, whole_folder
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.score import SUFFIXES


def sing(voice: Path, scores: Path, out: Path, smoke: bool) -> None:
    from tqdm import tqdm

    loaded = Voice.load(voice)
    with whole_folder(out) as draft:
        for path in tqdm(_test_scores(scores, smoke), "Singing", mininterval=2):
            samples = loaded.sing(read_score(path))
            write_audio(draft / f"{path.stem}.wav", samples, loaded.sample_rate)


def score(scores: Path, audio: Path, whisper: str, out: Path, smoke: bool) -> None:
    from espnet_bisinger.evaluation.results import report, score_lines

    paths = _test_scores(scores, smoke)
    sung = [audio / f"{path.stem}.wav" for path in paths]
    results = score_lines([read_score(path) for path in paths], sung, whisper)
    with whole_file(out) as draft:
        draft.write_text(report(results, out.parent.name, whisper), encoding="utf-8")


def _test_scores(folder: Path, smoke: bool) -> list[Path]:
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and path.name != "index.json"
    )
    if not paths:
        raise InputError(f"{folder}: no scores to sing")
    return paths[:: -(-len(paths) // 3)] if smoke else paths


if __name__ == "__main__":
    run_stage(sing, score)

"""Write a test: a page for raters, which names nothing, and its key."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.listening.design import Design, Line, choose_lines, pass_mark
from espnet_bisinger.evaluation.listening.forms import FORMS
from espnet_bisinger.evaluation.listening.key import Key, Trial, write_key
from espnet_bisinger.evaluation.listening.loudness import common_loudness, level, matched, padded
from espnet_bisinger.evaluation.sounds import read_sound
from espnet_bisinger.files import whole_folder, writing

PAGE = "page"
TEMPLATE = Path(__file__).parent / PAGE
LOWEST_RATE, HIGHEST_RATE = 16000, 48000


@dataclass(frozen=True)
class _Clip:
    name: str
    path: Path
    seconds: float
    """That of the line's longest version, so that a file's size tells nothing."""


def build_test(design: Design, out: Path) -> Key:
    with writing(out):
        # Answers are worthless without their key, so an earlier test is never replaced.
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise InputError(f"{out}: a listening test needs a new or empty folder")
    lines, notes = choose_lines(design)
    mark = pass_mark(design, lines)
    shapes = {path: _rate_and_seconds(path) for line in lines for path in line.files}
    rate = min(HIGHEST_RATE, max(LOWEST_RATE, *(rate for rate, _ in shapes.values())))
    trials, texts, clips = {}, {}, []
    for line in lines:
        seconds = max(shapes[path][1] for path in line.files)
        names = [_token() for _ in line.files]
        clips += [_Clip(name, path, seconds) for name, path in zip(names, line.files, strict=True)]
        for trial in _trials(line, names, together=design.form == "preference"):
            name = _token()
            trials[name], texts[name] = trial, line.text
    with writing(out), whole_folder(out / PAGE) as draft:
        loudness, silent = _write_clips(clips, rate, draft / "audio")
        notes += [f"{path} is silent, and raters hear it so" for path in silent]
        question = design.question or FORMS[design.form].question
        key = Key(_token(), design.form, question, [*design.systems], trials, mark, loudness, notes)
        _write_page(key, texts, draft)
        write_key(key, out)
    return key


def _token() -> str:
    """Not seeded or hashed from a name, so that no rater can work it out."""
    return secrets.token_hex(8)


def _rate_and_seconds(path: Path) -> tuple[int, float]:
    samples, rate = read_sound(path)
    return rate, len(samples) / rate


def _trials(line: Line, names: list[str], together: bool) -> Iterator[Trial]:
    """`names` are those of the line's files, in their order."""
    clips = list(zip(names, line.versions, strict=False))
    original = names[-1] if line.original else None
    for group in [clips] if together else [[clip] for clip in clips]:
        yield Trial(line.name, dict(group), original, line.screening)


def _write_clips(clips: list[_Clip], rate: int, folder: Path) -> tuple[float, list[Path]]:
    """Returns the loudness, and the silent files. Only one clip is held at a time."""
    # In the order of the random names, as the files' times would otherwise group the systems.
    clips = sorted(clips, key=lambda clip: clip.name)
    levels = {
        clip: level(padded(clip.path, rate, clip.seconds), rate)
        for clip in tqdm(clips, "Measuring loudness", delay=2, mininterval=2)
    }
    loudness = common_loudness(levels.values())
    for clip, found in levels.items():
        samples = matched(padded(clip.path, rate, clip.seconds), found, loudness)
        write_audio(folder / f"{clip.name}.wav", samples, rate)
    return loudness, sorted({clip.path for clip, found in levels.items() if found is None})


def _write_page(key: Key, texts: dict[str, str], folder: Path) -> None:
    for file in TEMPLATE.iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    form = FORMS[key.form]
    test = {
        "test": key.test,
        "form": key.form,
        "question": key.question,
        "instructions": form.instructions,
        "scale": form.is_scale,
        "choices": list(form.choices.items()),
        "trials": [
            {
                "id": name,
                "clips": sorted(trial.clips),
                "original": trial.original,
                "screening": trial.screening,
                "text": texts[name],
            }
            for name, trial in sorted(key.trials.items())
        ],
    }
    # A script, because a page opened from a folder may not fetch.
    (folder / "trials.js").write_text(f"const TEST = {json.dumps(test)};\n", encoding="ascii")

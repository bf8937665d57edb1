"""Find phones with the Montreal Forced Aligner, trained on the recordings themselves."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from praatio import textgrid

from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, SpokenSyllable
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.phones import Syllable

# Wide beams, as sung vowels last far longer than those that MFA's defaults are meant for.
SCHEDULE = """\
beam: 100
retry_beam: 400
training:
  - monophone: {num_iterations: 20, max_gaussians: 500}
"""


def mfa_program() -> Path:
    found = shutil.which(os.environ.get("MFA") or "mfa")
    if found is None:
        raise InputError(
            "mfa was not found: install montreal-forced-aligner from conda-forge, "
            "then put mfa on PATH or set MFA to its path"
        )
    return Path(found).absolute()


def align_with_mfa(
    recordings: Sequence[Recording], folder: Path, jobs: int
) -> list[tuple[SpokenSyllable, ...]]:
    """Empty for a recording that MFA could not align. `folder` is cleared first."""
    shutil.rmtree(folder, ignore_errors=True)
    # Numbers stand in for singers, files and words, which MFA would otherwise normalise.
    singers: dict[str, int] = {}
    words: dict[str, str] = {}
    grids = []
    for number, recording in enumerate(recordings):
        stem = Path(f"s{singers.setdefault(recording.singer, len(singers))}", f"u{number}")
        link = folder / "corpus" / stem.with_suffix(recording.audio.suffix)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(recording.audio.resolve())
        text = (words.setdefault(_phones(word), f"w{len(words)}") for word in recording.words)
        link.with_suffix(".lab").write_text(" ".join(text))
        grids.append(folder / "aligned" / stem.with_suffix(".TextGrid"))
    (folder / "words.dict").write_text("".join(f"{words[key]}\t{key}\n" for key in words))
    (folder / "schedule.yaml").write_text(SCHEDULE)
    _train(folder, jobs)
    return [_syllables(*pair) for pair in zip(recordings, grids, strict=True)]


def _phones(word: Sequence[Syllable]) -> str:
    return " ".join(each.language + phone for each in word for phone in each.phones)


def _train(folder: Path, jobs: int) -> None:
    program, log = mfa_program(), folder / "mfa.log"
    command = [str(program), "train", "corpus", "words.dict", "model.zip", "-j", str(jobs)]
    command += ["--config_path", "schedule.yaml", "--output_directory", "aligned"]
    command += ["--no_use_postgres", "--use_mp" if jobs > 1 else "--no_use_mp"]
    # MFA calls the Kaldi programs of its own environment.
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "MFA_ROOT_DIR": str(folder.resolve() / "state")}
    with log.open("w") as out:
        finished = subprocess.run(command, cwd=folder, env=environment, stdout=out, stderr=out)
    if finished.returncode:
        raise InputError(f"mfa failed; see {log}")


def _syllables(recording: Recording, grid: Path) -> tuple[SpokenSyllable, ...]:
    if not grid.exists():
        return ()
    phones = textgrid.openTextgrid(str(grid), includeEmptyIntervals=False).getTier("phones").entries
    syllables = [syllable for word in recording.words for syllable in word]
    if " ".join(phone.label for phone in phones) != _phones(syllables):
        return ()
    remaining = iter(phones)
    found = []
    for syllable in syllables:
        own = list(islice(remaining, len(syllable.phones)))
        times = [*(phone.start for phone in own), own[-1].end]
        found.append(SpokenSyllable(syllable, tuple(map(SPEECH_SETTINGS.frames, times))))
    return tuple(found)

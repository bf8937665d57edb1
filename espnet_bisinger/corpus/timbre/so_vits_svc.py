"""The paper's converter: a model trained with so-vits-svc 4.1, run in its own checkout."""

import json
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import soundfile
from tqdm import tqdm

from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.corpus.cache import digest, file_digest
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS
from espnet_bisinger.corpus.timbre.converter import Conversion, Singer
from espnet_bisinger.errors import InputError

SCRIPT = "inference_main.py"
F0_PREDICTOR = "pm"
BATCH = 500
"""Files for one load of the model, and so the most work that an interruption loses."""


class SoVitsSvc:
    """`python` runs the checkout, whose pinned packages need an environment of their own."""

    writes_frames: ClassVar[bool] = False

    def __init__(self, checkout: Path, model: Path, config: Path, python: str | Path) -> None:
        for path in (checkout / SCRIPT, model, config):
            if not path.is_file():
                raise InputError(f"{path}: so-vits-svc needs this file, which is missing")
        if not (program := shutil.which(python)):
            raise InputError(f"{python}: there is no such Python to run so-vits-svc with")
        # The script runs inside its checkout. Following links would leave a virtual environment.
        self._checkout, self._config = checkout.absolute(), config.absolute()
        self._command = [Path(program).absolute(), SCRIPT, "--model_path", model.absolute()]
        self._speakers = _speakers(config)
        self._digest = digest(file_digest(model), file_digest(config))

    def fingerprint(self, singer: Singer, target: Singer) -> str:
        return self._digest

    def convert(self, conversions: Sequence[Conversion], workspace: Path, jobs: int) -> None:
        """One process whatever `jobs` says: it takes the GPU, or every core, by itself."""
        if unknown := sorted({each.target.name for each in conversions} - set(self._speakers)):
            raise InputError(
                f"{self._config}: the model has no speaker {', '.join(unknown)};"
                f" it has {', '.join(self._speakers)}"
            )
        workspace.mkdir(parents=True, exist_ok=True)
        with tqdm(desc="Converting", total=len(conversions)) as progress:
            for batch in _batches(conversions):
                self._convert_batch(batch, workspace / "so-vits-svc.log")
                progress.update(len(batch))

    def _convert_batch(self, batch: Sequence[Conversion], log: Path) -> None:
        speaker = batch[0].target.name
        with self._staging() as (raw, results):
            names = [f"{raw.name}/{index}.wav" for index in range(len(batch))]
            for name, each in zip(names, batch, strict=True):
                rate = soundfile.info(each.source.audio).samplerate
                write_audio(raw.parent / name, read_audio(each.source.audio, rate), rate)
            self._run(names, [each.semitones for each in batch], speaker, log)
            for name, each in zip(names, batch, strict=True):
                suffix = f"_{each.semitones}key_{speaker}_sovits_{F0_PREDICTOR}.wav"
                if not (made := results.parent / f"{name}{suffix}").exists():
                    raise InputError(f"so-vits-svc did not write {made}; is it version 4.1?")
                rate = SPEECH_SETTINGS.rate
                write_audio(each.result.audio, read_audio(made, rate), rate)

    @contextmanager
    def _staging(self) -> Iterator[tuple[Path, Path]]:
        """The script reads only from raw/, and writes to the same subfolder of results/."""
        (self._checkout / "raw").mkdir(exist_ok=True)
        with TemporaryDirectory(prefix="bisinger", dir=self._checkout / "raw") as raw:
            results = self._checkout / "results" / Path(raw).name
            results.mkdir(parents=True)
            try:
                yield Path(raw), results
            finally:
                shutil.rmtree(results)

    def _run(self, names: Sequence[str], shifts: Sequence[int], speaker: str, log: Path) -> None:
        command = [
            *self._command,
            *("--config_path", self._config, "--spk_list", speaker),
            *("--f0_predictor", F0_PREDICTOR, "--wav_format", "wav"),
            *("--clean_names", *names, "--trans", *shifts),
        ]
        with log.open("wb") as output:
            status = subprocess.call(
                list(map(str, command)), cwd=self._checkout, stdout=output, stderr=output
            )
        if status:
            last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"{log}: so-vits-svc failed with status {status}: {last_line}")


def _speakers(config: Path) -> list[str]:
    try:
        return list(json.loads(config.read_bytes())["spk"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f'{config}: not a so-vits-svc config with a "spk" table') from None


def _batches(conversions: Sequence[Conversion]) -> Iterator[list[Conversion]]:
    """One target each, as the script takes a shift for each file but not for each speaker."""
    ordered = sorted(conversions, key=lambda each: each.target.name)
    for _, group in groupby(ordered, lambda each: each.target.name):
        same_target = list(group)
        yield from (same_target[at : at + BATCH] for at in range(0, len(same_target), BATCH))

"""Set up timbre conversion from the variables in db.sh."""

import os
from collections.abc import Sequence
from pathlib import Path

from espnet_bisinger.corpus.assemble import Convert
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError

SO_VITS_FILES = ("SO_VITS_SVC", "SO_VITS_MODEL", "SO_VITS_CONFIG")


def conversion(name: str, folder: Path, jobs: int) -> Convert:
    if name == "so-vits-svc" and not all(map(os.environ.get, SO_VITS_FILES)):
        raise InputError(f"--converter so-vits-svc needs {', '.join(SO_VITS_FILES)} in db.sh")
    parts = dict(pair.partition("=")[::2] for pair in os.environ.get("VOICE_PARTS", "").split())

    def convert(sources: Sequence[Utterance], targets: Sequence[Utterance]) -> list[Utterance]:
        from espnet_bisinger.corpus import timbre  # Most systems convert nothing.

        converter: timbre.Converter = timbre.Builtin()
        if name == "so-vits-svc":
            checkout, model, config = (Path(os.environ[variable]) for variable in SO_VITS_FILES)
            converter = timbre.SoVitsSvc(checkout, model, config, os.environ["SO_VITS_PYTHON"])
        return timbre.convert_corpus(sources, targets, converter, folder, jobs, parts)

    return convert

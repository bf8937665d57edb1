"""A BiSinger voice's `voice.json`: all that singing needs to know besides the networks."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.voice.folder import read_manifest, write_manifest
from espnet_bisinger.voice.model import Repertoire, Singer
from espnet_bisinger.voice.sampler import Sampler

KIND = "bisinger"
NETWORKS = ("encoder", "decoder", "denoiser")
SHIPPED_VOICE = Path(__file__).parent.parent / "voices" / "default"


@dataclass(frozen=True)
class Manifest(Repertoire):
    """A token's or language's id is its index. `mean` and `deviation` scale features."""

    tokens: tuple[str, ...]
    languages: tuple[str, ...]
    sampler: Sampler
    mean: tuple[float, ...]
    deviation: tuple[float, ...]
    svs_conf: dict[str, Any]
    vocoder: str = "builtin"

    def write(self, folder: Path) -> None:
        write_manifest(folder, KIND, asdict(self))

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        return read_manifest(folder, KIND, cls._parse)

    @classmethod
    def _parse(cls, **fields: Any) -> "Manifest":
        return cls(
            audio=AudioSettings(**fields.pop("audio")),
            singers=tuple(Singer(**singer) for singer in fields.pop("singers")),
            sampler=Sampler(**fields.pop("sampler")),
            trained_phones=dict(fields.pop("trained_phones")),
            svs_conf=fields.pop("svs_conf"),
            vocoder=fields.pop("vocoder"),
            **{name: tuple(values) for name, values in fields.items()},
        )

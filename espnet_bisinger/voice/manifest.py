"""`voice.json`: all that singing needs to know besides the networks."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.sampler import Sampler

FORMAT = 1
FILE_NAME = "voice.json"
NETWORKS = ("encoder", "decoder", "denoiser")
SHIPPED_VOICE = Path(__file__).parent.parent / "voices" / "default"


@dataclass(frozen=True)
class Singer:
    """`low` and `high` are the MIDI numbers between which nearly all training notes lay."""

    name: str
    low: int
    high: int
    style: str


@dataclass(frozen=True)
class Manifest:
    """A token's, language's or singer's id is its index. `mean` and `deviation` scale features."""

    audio: AudioSettings
    tokens: tuple[str, ...]
    trained_phones: dict[str, list[str]]
    languages: tuple[str, ...]
    singers: tuple[Singer, ...]
    sampler: Sampler
    mean: tuple[float, ...]
    deviation: tuple[float, ...]
    svs_conf: dict[str, Any]

    def write(self, folder: Path) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False)
        (folder / FILE_NAME).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / FILE_NAME
        if not path.is_file():
            raise InputError(f"{folder}: not a voice, as it has no {FILE_NAME}")
        try:
            fields = json.loads(path.read_bytes())
            version = fields.pop("format")
            if version != FORMAT:
                raise ValueError(f"its format is {version}, and this release reads {FORMAT}")
            return cls(
                audio=AudioSettings(**fields.pop("audio")),
                singers=tuple(Singer(**singer) for singer in fields.pop("singers")),
                sampler=Sampler(**fields.pop("sampler")),
                trained_phones=dict(fields.pop("trained_phones")),
                svs_conf=fields.pop("svs_conf"),
                **{name: tuple(values) for name, values in fields.items()},
            )
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: not a manifest that can be used ({error})") from error

"""What a CLUSTERGEN config chooses."""

from dataclasses import dataclass, fields
from typing import Any

from espnet_bisinger.audio.cepstra import ALPHAS
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen.trajectories import METHODS
from espnet_bisinger.errors import InputError

HIGHEST_ORDER = 60
HOPS = range(40, 481)


@dataclass(frozen=True)
class Settings:
    model: str = "overlap_add"
    order: int = 24
    """Mel-cepstral coefficients, besides the gain."""
    pitch_adaptive: bool = True
    """WORLD's envelope and mixed excitation, in place of a fixed window and pulses or noise."""
    move_labels: bool = True
    smallest_leaf: int = 10
    """States in a leaf of a spectrum tree. Pitch and durations vary more, and take more."""

    def __post_init__(self) -> None:
        for field in fields(self):
            if type(value := getattr(self, field.name)) is not field.type:
                raise InputError(f"{field.name} is something like {field.default}, not {value!r}")
        if self.model not in METHODS:
            raise InputError(f"model is one of {', '.join(METHODS)}, not {self.model}")
        if not 1 <= self.order <= HIGHEST_ORDER or self.smallest_leaf < 1:
            raise InputError(f"order is 1 to {HIGHEST_ORDER}, and smallest_leaf is 1 or more")


def audio_settings(**given: Any) -> AudioSettings:
    """Refuse what the vocoder cannot work with."""
    audio = AudioSettings(**given)
    if type(audio.rate) is not int or audio.rate not in ALPHAS:
        raise InputError(f"the rate is one of {', '.join(map(str, ALPHAS))}, not {audio.rate}")
    if type(audio.hop) is not int or audio.hop not in HOPS:
        raise InputError(f"the hop is {HOPS[0]} to {HOPS[-1]} samples, not {audio.hop}")
    if audio != AudioSettings("world", audio.rate, audio.hop, int(audio.bands)):
        raise InputError("trees cannot be grown on mel features")
    return audio

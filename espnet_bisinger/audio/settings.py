"""How audio is cut into frames and described. Stated once, under `audio` in a training config."""

from dataclasses import asdict, dataclass

from espnet_bisinger.errors import InputError


@dataclass(frozen=True)
class AudioSettings:
    features: str = "world"
    rate: int = 24_000
    hop: int = 240
    bands: int = 64
    """Points of the WORLD envelope, or mel bins."""
    fft: int | None = None
    window: int | None = None
    lowest: float | None = None
    highest: float | None = None
    """Mel features to suit a vocoder trained elsewhere. `mel.MelFilters` has the defaults."""

    def __post_init__(self) -> None:
        if self.features not in ("world", "mel"):
            raise InputError(f"audio features are world or mel, not {self.features!r}")

    def __repr__(self) -> str:
        given = [f"{name}={value!r}" for name, value in asdict(self).items() if value is not None]
        return f"AudioSettings({', '.join(given)})"

    @property
    def width(self) -> int:
        """Values in a frame: WORLD adds three aperiodicities and voicing to the bands."""
        return self.bands + 4 * (self.features == "world")

    @property
    def frame_rate(self) -> float:
        return self.rate / self.hop

    def frames(self, seconds: float) -> int:
        """Times are rounded, never lengths, so that errors do not add up."""
        return round(seconds * self.frame_rate)

"""The recipe's settings, which conf/pronunciation*.yaml explain."""

from dataclasses import dataclass, fields

from espnet_bisinger.errors import InputError

MOST_CARRIERS = 50


@dataclass(frozen=True)
class _Checked:
    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is str:
                if not isinstance(value, str):
                    raise InputError(f"{field.name} must be text")
            elif type(value) not in (int, field.type) or value <= 0:
                kind = "whole number" if field.type is int else "number"
                raise InputError(f"{field.name} must be a {kind} above 0, not {value!r}")


@dataclass(frozen=True)
class Vocabulary(_Checked):
    common: int
    compounds: int
    everyday: int
    kana: int
    hearings: int


@dataclass(frozen=True)
class Schedule(_Checked):
    steps: int
    batch: int
    rate: float


@dataclass(frozen=True)
class RendererSchedule(Schedule):
    sentences: int


@dataclass(frozen=True)
class AdapterSchedule(Schedule):
    layers: str


@dataclass(frozen=True)
class Teaching(_Checked):
    carriers: int
    most: int
    spot_checks: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.carriers > MOST_CARRIERS:
            raise InputError(f"carriers is at most {MOST_CARRIERS}")


@dataclass(frozen=True)
class Trial(_Checked):
    each_type: int
    compounds: int
    known: int


SECTIONS = {
    "words": Vocabulary,
    "renderer": RendererSchedule,
    "recogniser": Schedule,
    "teachers": Teaching,
    "lora": AdapterSchedule,
    "trial": Trial,
}
SHARED = ("words", "renderer", "recogniser")
"""The data config has these sections, and a backbone's config the others."""
SMOKE = {
    "words": {"common": 20, "compounds": 4, "everyday": 8, "kana": 120, "hearings": 2},
    "renderer": {"steps": 4, "sentences": 8},
    "recogniser": {"steps": 4},
    "teachers": {"carriers": 1, "spot_checks": 1},
    "lora": {"steps": 4},
    "trial": {"each_type": 1, "compounds": 2, "known": 2},
}

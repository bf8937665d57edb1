"""The paper's five systems (Table 6) and six ablations (Table 8)."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Mix:
    """What is trained on besides the Mandarin singing, and how that is annotated."""

    split: Literal["proportional", "average"] = "proportional"
    english: Literal["none", "original", "converted"] = "none"
    speech: Literal["none", "plain", "shifted"] = "none"


@dataclass(frozen=True)
class System:
    language_style: bool
    mix: Mix


SYSTEMS = {
    "system1": System(False, Mix(split="average")),
    "system2": System(False, Mix()),
    "system3": System(True, Mix(english="converted")),
    "system4": System(True, Mix(speech="shifted")),
    "system5": System(True, Mix(english="converted", speech="shifted")),
    "ablation1": System(False, Mix(english="original")),
    "ablation2": System(False, Mix(english="converted")),
    "ablation3": System(True, Mix(english="converted")),
    "ablation4": System(False, Mix(speech="plain")),
    "ablation5": System(True, Mix(speech="plain")),
    "ablation6": System(True, Mix(speech="shifted")),
}

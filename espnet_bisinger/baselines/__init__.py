"""ESPnet's own singing models, trained on the recipe's data to compare BiSinger with.

`inputs` turns the dump, or a score, into their streams. `two_stage` and `visinger` fill in `task`,
which ESPnet's runner trains, and `singer` sings from its checkpoint.
"""

import espnet_bisinger.training  # noqa: F401  # It must prepare for ESPnet before that is imported.
from espnet_bisinger.errors import InputError

MODULES = {"naive_rnn_dp": "two_stage", "xiaoice": "two_stage", "vits": "visinger"}


def task_module(svs: str = "", **_: object) -> str:
    """The module whose `Task` trains the model that a config names."""
    if svs not in MODULES:
        raise InputError(f"svs is bisinger, clustergen, {', '.join(MODULES)}, not {svs!r}")
    return f"{__name__}.{MODULES[svs]}"

"""Our four reference metrics beside ESPnet's own scripts: values and CPU time.

SCRIPTS is ESPnet's egs2/TEMPLATE/asr1/pyscripts/utils. Each script's `calculate` is called in this
process with its default options, so that neither side's time includes starting Python.
"""

import argparse
import runpy
import time
from pathlib import Path

import numpy as np

from espnet_bisinger.evaluation.distortion import analyse, distortion
from espnet_bisinger.evaluation.folders import audio_by_name
from espnet_bisinger.evaluation.sounds import read_sound

SCRIPTS = ("mcd", "f0", "vuv", "semitone")
DEFAULTS = argparse.Namespace(
    n_fft=1024, n_shift=256, f0min=40, f0max=800, mcep_dim=None, mcep_alpha=None
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("scripts", "reference", "generated"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    references, generated = audio_by_name(args.reference), audio_by_name(args.generated)

    started = time.process_time()
    theirs = {name: analyse(*read_sound(references[name])) for name in generated}
    reference_seconds = time.process_time() - started
    ours = [distortion(analyse(*read_sound(generated[name])), theirs[name]) for name in generated]
    our_seconds, espnet_seconds = time.process_time() - started, 0.0

    files = [list(map(str, each.values())) for each in (generated, references)]
    for script, values in zip(SCRIPTS, np.transpose(ours), strict=True):
        calculate = runpy.run_path(str(args.scripts / f"evaluate_{script}.py"))["calculate"]
        found, started = {}, time.process_time()
        calculate(*files, DEFAULTS, found)
        espnet_seconds += time.process_time() - started
        wanted = np.array([found[name] for name in generated])
        print(
            f"{script}: ESPnet {wanted.mean():.6f}, ours {values.mean():.6f}, "
            f"largest difference on a line {np.abs(values - wanted).max():.1e}"
        )
    print(
        f"CPU: ESPnet {espnet_seconds:.1f} s, ours {our_seconds:.1f} s, "
        f"and {our_seconds - reference_seconds:.1f} s with the references cached"
    )


if __name__ == "__main__":
    main()

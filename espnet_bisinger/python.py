"""A Python for ESPnet's own recipes that knows `svs: bisinger`.

./run.sh --python "python3 -m espnet_bisinger.python" ...
"""

import os
import sys


def main(arguments: list[str]) -> None:
    if arguments[:2] == ["-m", "espnet2.bin.svs_train"]:
        from espnet_bisinger.training.stock import StockTask

        StockTask.main(cmd=arguments[2:])
    elif arguments[:2] == ["-m", "espnet2.bin.svs_inference"]:
        import espnet_bisinger.training.stock  # noqa: F401, I001  It registers the model.
        from espnet2.bin import svs_inference

        svs_inference.main(arguments[2:])
    else:
        os.execv(sys.executable, [sys.executable, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])

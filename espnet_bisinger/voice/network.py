"""Run an exported network without torch."""

from pathlib import Path

import numpy as np
import onnxruntime

from espnet_bisinger.errors import InputError


class Network:
    """One ONNX graph on one thread, taking and giving arrays with no batch axis."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            # Given bytes rather than a path, a graph cannot name other files to read.
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise InputError(f"{path}: missing, damaged or not an ONNX network") from error
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.metadata = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        feed = {name: array[None] for name, array in zip(self._inputs, inputs, strict=True)}
        return [output[0] for output in self._session.run(None, feed)]

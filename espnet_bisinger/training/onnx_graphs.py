"""Write a torch network as the ONNX file that `voice.network.Network` runs."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch


def export_graph(
    network: torch.nn.Module,
    inputs: tuple[torch.Tensor, ...],
    timed: Sequence[bool],
    path: Path,
    **metadata: str,
) -> None:
    """`inputs` are examples. Those that are `timed` may have any length on their second axis."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    axes = [{1: torch.export.Dim.DYNAMIC} if varies else {} for varies in timed]
    # Unoptimised, the graph keeps each weight under its torch name, so it can be trained on.
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network, inputs, dynamic_shapes=axes, optimize=False, verbose=False
        )
    assert program is not None
    graph = _without_traces(program.model_proto)
    onnx.helper.set_model_props(graph, metadata)
    onnx.save(graph, path)


def _without_traces(network: onnx.ModelProto) -> onnx.ModelProto:
    """The exporter's stack traces would publish the paths of the machine that packed the voice."""
    for owner in (network.graph, *network.functions):
        for item in (owner, *owner.node, *owner.value_info):
            del item.metadata_props[:]
    return network

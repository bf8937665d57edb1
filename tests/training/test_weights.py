import pytest
import torch

from espnet_bisinger.errors import InputError
from espnet_bisinger.training.weights import load_weights


def test_weights_are_loaded_from_within_a_larger_file(tmp_path):
    saved, network = torch.nn.Linear(2, 2), torch.nn.Linear(2, 2)
    torch.save({"model": saved.state_dict()}, tmp_path / "own.pth")
    load_weights(network, tmp_path / "own.pth", lambda stored: stored["model"])
    assert torch.equal(network.weight, saved.weight)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:500]),
        lambda path: path.write_text("hello"),
        lambda path: torch.save({"other": torch.zeros(1)}, path),
        lambda path: torch.save(torch.zeros(1), path),
        lambda path: torch.save(torch.nn.Linear(2, 2), path),
    ],
    ids=["missing", "empty", "cut", "text", "another model", "one tensor", "a pickled object"],
)
def test_a_wrong_checkpoint_is_named(tmp_path, damage):
    network, path = torch.nn.Linear(2, 2), tmp_path / "own.pth"
    torch.save(network.state_dict(), path)
    damage(path)
    with pytest.raises(InputError, match=r"own\.pth: "):
        load_weights(network, path)

import errno
import os
from pathlib import Path

import pytest
import torch
from tiny_dump import recipe_arguments, write_dump

from espnet_bisinger.models.bisinger import BiSinger
from espnet_bisinger.training.task import BiSingerTask


class Killed(BaseException):
    pass


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    dump = write_dump(tmp_path_factory.mktemp("dump"))

    def run(folder, *more):
        place = ["--resume", "true", "--output_dir", str(folder)]
        BiSingerTask.main(cmd=[*recipe_arguments(dump), *place, *more])
        return torch.load(folder / "checkpoint.pth")

    return run


@pytest.fixture(scope="module")
def unbroken(train, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return folder, train(folder)


def interfere(patch, owner, name, chosen, effect):
    """Pass the result of each call whose number is `chosen` through `effect`."""
    original, calls = getattr(owner, name), iter(range(1, 1000))

    def wrapped(*args, **kwargs):
        result = original(*args, **kwargs)
        return effect(result) if next(calls) in chosen else result

    patch.setattr(owner, name, wrapped)


def kill(_):
    raise Killed


def fill_disk(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def spoil(result):
    return result[0] * torch.nan, *result[1:]


# An epoch is two steps and two validations, then the checkpoint's file and the epoch's.
@pytest.mark.parametrize(
    ("owner", "name", "call", "saved"),
    [(BiSinger, "forward", 6, 1), (os, "fsync", 3, 1), (os, "fsync", 6, 3)],
    ids=["in the second epoch", "inside a checkpoint", "after the last checkpoint"],
)
def test_a_killed_run_ends_as_an_unbroken_one(train, unbroken, tmp_path, owner, name, call, saved):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        interfere(patch, owner, name, [call], kill)
        train(tmp_path)
    assert torch.load(tmp_path / "checkpoint.pth")["reporter"]["epoch"] == saved
    resumed, (folder, wanted) = train(tmp_path), unbroken
    assert resumed["schedulers"] == wanted["schedulers"]
    exactly = {"rtol": 0, "atol": 0}
    for state in (lambda each: each["model"], lambda each: each["optimizers"][0]["state"]):
        torch.testing.assert_close(state(resumed), state(wanted), **exactly)
    for link in ("latest.pth", "valid.loss.best.pth"):
        torch.testing.assert_close(
            torch.load(tmp_path / link), torch.load(folder / link), **exactly
        )


def test_a_full_disk_is_named_and_keeps_the_last_checkpoint(train, tmp_path, monkeypatch):
    interfere(monkeypatch, os, "fsync", [3], fill_disk)
    with pytest.raises(SystemExit, match=r"checkpoint\.pth: cannot be written: No space"):
        train(tmp_path)
    assert torch.load(tmp_path / "checkpoint.pth")["reporter"]["epoch"] == 1
    assert not list(tmp_path.glob(".draft*"))


def test_a_non_finite_loss_never_reaches_the_weights(train, tmp_path, monkeypatch):
    interfere(monkeypatch, BiSinger, "forward", [2], spoil)
    state = train(tmp_path, "--max_epoch", "2", "--grad_clip", "-1")
    assert all(weight.isfinite().all() for weight in state["model"].values())
    assert state["optimizers"][0]["state"][0]["step"] == 3


def test_an_epoch_of_non_finite_losses_is_an_error(train, tmp_path, monkeypatch):
    interfere(monkeypatch, BiSinger, "forward", [1, 2], spoil)
    with pytest.raises(SystemExit, match="the loss is not finite"):
        train(tmp_path)
    assert not list(tmp_path.glob("*.pth"))


@pytest.mark.parametrize(
    ("source", "share", "more", "cause"),
    [
        ("checkpoint.pth", 0.5, [], "cut short"),
        ("checkpoint.pth", 0, [], "cut short"),
        ("checkpoint.pth", 1, ["--svs_conf", "width=32"], "another model"),
        ("latest.pth", 1, [], "another model"),
    ],
)
def test_a_wrong_checkpoint_is_named_and_left_alone(
    train, unbroken, tmp_path, source, share, more, cause
):
    whole, checkpoint = (unbroken[0] / source).read_bytes(), Path(tmp_path, "checkpoint.pth")
    checkpoint.write_bytes(given := whole[: int(share * len(whole))])
    with pytest.raises(SystemExit, match=f"{checkpoint}: .*{cause}"):
        train(tmp_path, *more)
    assert checkpoint.read_bytes() == given

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from tiny_dump import recipe_arguments, write_dump

from espnet_bisinger.recipe.layout import lay_out

RUNNER = (
    "set -euo pipefail; stage=1 stop_stage=9; . local/stages.sh; . path.sh; . cmd.sh; "
    '. local/runner.sh; "$@"'
)


@pytest.fixture
def recipe(tmp_path):
    lay_out(tmp_path / "recipe")
    return tmp_path / "recipe"


def shell(recipe, *command, **variables):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), **variables}
    return subprocess.run(
        ["bash", "-c", RUNNER, "-", *command],
        cwd=recipe,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def test_a_mandarin_process_and_an_english_one_end_with_identical_weights(recipe, tmp_path):
    given = recipe_arguments(write_dump(tmp_path))
    done = shell(recipe, "train", "6", "Training", "exp", "watched_task", "--", *given, nproc="2")
    assert done.returncode == 0, done.stdout[-3000:]
    (first, start, weights), (second, _, others) = (
        torch.load(recipe / f"exp/rank{rank}.pt") for rank in (0, 1)
    )
    assert sorted([first, second]) == [[0], [1]]
    for wanted in (others, torch.load(recipe / "exp/latest.pth")):
        torch.testing.assert_close(weights, wanted, rtol=0, atol=0)
    moved = (weights["svs.encoder.language.weight"] - start["svs.encoder.language.weight"]).abs()
    assert moved.amax(dim=1).min() > 0.005  # Far more than weight decay alone.


def test_each_job_has_its_number_and_its_log(recipe):
    command = ["JOB=1:3", "a log/x.JOB.log", "echo", "JOB", "JOBS/a.JOB"]
    assert shell(recipe, "local/run_here.sh", "--gpu", "0", *command).returncode == 0
    logs = [path.read_text() for path in sorted(recipe.glob("a log/x.?.log"))]
    assert logs == [f"{job} JOBS/a.{job}\n" for job in (1, 2, 3)]


@pytest.mark.parametrize(("preset", "threads"), [("", "3"), ("1", "1")])
def test_a_job_keeps_to_its_cores(recipe, preset, threads):
    command = ["local/run_here.sh", "--num_threads", "3", "log", "printenv", "OMP_NUM_THREADS"]
    assert shell(recipe, *command, OMP_NUM_THREADS=preset).stdout.strip() == threads


def test_one_failed_job_fails_them_all(recipe):
    assert shell(recipe, "local/run_here.sh", "JOB=1:3", "log", "test", "JOB", "!=", "2").returncode


@pytest.mark.parametrize(
    ("variables", "submitted", "given"),
    [
        ({}, ["srun --ntasks 1", "--cpus-per-task 4 python"], ["--ngpu 0"]),
        (
            {"ngpu": "8", "num_nodes": "2"},
            ["salloc --nodes 2 --ntasks-per-node 1", "--cpus-per-task 8 --gres gpu:8 srun"],
            ["--use_amp true", "--ngpu 8", "--dist_launcher slurm"],
        ),
    ],
)
def test_slurm_is_asked_for_what_training_needs(recipe, tmp_path, variables, submitted, given):
    for name in ("srun", "salloc"):
        Path(tmp_path, name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        Path(tmp_path, name).chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    done = shell(recipe, "launch", "exp", "task", CMD_BACKEND="slurm", PATH=path, **variables)
    to_slurm, to_task = done.stdout.split(" -m task ")
    assert all(words in to_slurm for words in submitted)
    assert all(words in to_task for words in given)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"num_nodes": "2"}, "needs a scheduler"),
        ({"nproc": "2", "ngpu": "1"}, "without --ngpu"),
        ({"shards": "0"}, "at least 1"),
        ({"CMD_BACKEND": "pbs"}, "local or slurm"),
    ],
)
def test_an_impossible_layout_gets_one_line(recipe, variables, message):
    done = shell(recipe, "true", **variables)
    (line,) = done.stdout.splitlines()
    assert done.returncode
    assert message in line

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from espnet_bisinger.cli import recipe
from espnet_bisinger.recipe import layout


def environment_of(folder):
    script = "source path.sh && python -c 'import sys; print(sys.prefix)'"
    return Path(subprocess.check_output(["bash", "-c", script], cwd=folder, text=True).strip())


def test_the_recipe_is_real_files_and_this_python(bisinger):
    assert bisinger("recipe", "my 歌/recipe").status == 0
    folder = Path("my 歌/recipe")
    names = "cmd.sh conf db.sh local path.sh python run.sh testset".split()
    assert sorted(path.name for path in folder.iterdir()) == names
    assert [path.name for path in folder.iterdir() if path.is_symlink()] == ["python"]
    assert len(list(folder.glob("testset/*.musicxml"))) == 75
    assert all(os.access(folder / script, os.X_OK) for script in ("run.sh", "local/svs.sh"))
    assert environment_of(folder).samefile(sys.prefix)


@pytest.mark.parametrize("name", ["indonesian", "pronunciation"])
def test_the_other_recipes_run_where_they_are_laid_out(bisinger, name):
    assert bisinger("recipe", "--name", name, "recipe").status == 0
    assert not Path("recipe/testset").exists()
    assert name in Path("recipe/run.sh").read_text()
    subprocess.run(["recipe/run.sh", "--stop_stage", "0"], check=True)


def test_an_interpreter_with_no_python_beside_it_is_wrapped(bisinger, monkeypatch):
    interpreter = Path("python3.12").absolute()
    interpreter.write_text("#!/bin/sh\necho /chosen\n")
    interpreter.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(interpreter))
    bisinger("recipe", "recipe")
    assert environment_of("recipe") == Path("/chosen")


def test_the_current_folder_is_filled_in_place(bisinger, monkeypatch):
    Path("empty").mkdir()
    monkeypatch.chdir("empty")
    bisinger("recipe", ".")
    assert Path("run.sh").is_file()


@pytest.mark.parametrize("taken", [".", "morning.txt", "morning.txt/recipe"])
def test_only_a_new_or_empty_folder_will_do(bisinger, taken):
    result = bisinger("recipe", taken)
    assert (result.status, len(result.lines)) == (1, 1)
    assert Path("morning.txt").is_file()
    assert not Path("run.sh").exists()


def test_a_failed_copy_can_be_tried_again(bisinger, monkeypatch):
    Path("partial").mkdir()
    shutil.copy(layout.FILES / "run.sh", "partial")
    monkeypatch.setattr(layout, "FILES", Path("partial"))
    assert bisinger("recipe", "recipe").status == 1
    assert not list(Path("recipe").iterdir())


def test_without_espnet_it_names_the_extra(bisinger, monkeypatch):
    monkeypatch.setattr(recipe, "find_spec", lambda name: None)
    assert "espnet-bisinger[recipe]" in bisinger("recipe", "recipe").lines[0]

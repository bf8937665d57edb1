"""Every answer here is made up."""

import shutil
from pathlib import Path

import pytest


def source(trial):
    return next(iter(trial["clips"].values()))


def opinion(trial):
    return {"a": 4, "b": 2.5}[source(trial)] + (trial["line"] == "zh_1")


@pytest.fixture
def systems(tones):
    return [tones(name, ["en_1", "zh_1"]) for name in "ab"]


@pytest.fixture
def results(listen, systems):
    listen("mos", *systems, "-o", "test")
    return lambda *options: listen("results", "test", "back", *options)


def test_means_differences_and_groups(results, answer):
    answer("Ann", opinion)
    answer("Bo", lambda trial: opinion(trial) - 1)
    assert results("--group", "zh_*", "-o", "scores.md") == (0, "", "")
    everything, mandarin = Path("scores.md").read_text(encoding="utf-8").split("## Lines zh")
    assert "| a | 4.00 (1.00 to 5.00) | 4 | 2 | 2 |" in everything
    # The raters' and the lines' own levels cancel.
    assert "| a | b | +1.50 (+1.50 to +1.50) |" in everything
    assert "α 0.59 (interval)" in everything  # 1 - 7 * 8 / 136
    assert "| b | 3.00 | 2 | 2 | 1 |" in mandarin
    assert "no line of the test has such a name" in results("--group", "id_*")[2]


def test_partial_duplicate_and_foreign_files(listen, results, answer):
    shutil.copy(answer("Ann", opinion), "back/copy.json.txt")
    answer("Ann", lambda trial: 1 if source(trial) == "a" else None, "early.json")
    answer("Bo", lambda trial: 3 if (source(trial), trial["line"]) == ("a", "en_1") else None)
    answer("Cy", lambda trial: None)
    listen("mos", "a", "-o", "other")
    answer("Di", opinion, test="other")
    shutil.copy("test/key.json", "back")
    Path("back/photo.png").write_bytes(b"\x89PNG")
    status, out, _ = results()
    assert status == 0 and "| a | 4.00 (" in out and "| b | 3.00 | 2 | 1 | 2 |" in out
    assert "| Bo | Bo.json | 1 of 4 |" in out and "| Cy | Cy.json | 0 of 4 |" in out
    assert "copy.json.txt: left out, as it is a copy of back/Ann.json" in out
    assert "early.json: left out, as it is an earlier download" in out
    assert all(f"{name}: left out" in out for name in ("Di.json", "key.json", "photo.png"))
    assert "no answer file of test" in listen("results", "test", "back/Di.json")[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_resaved_file_reads_the_same(results, answer, encoding):
    path = answer("李雷", opinion)
    clean = results()
    path.write_text(f"\n{path.read_text('utf-8')}\n\n", encoding, newline="\r\n")
    assert results() == clean and "| 李雷 |" in clean[1]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "damaged ("),
        (lambda text: text.replace('"4"', '"4.2"'), "'4.2' is not a choice"),
        (lambda text: text.replace('"answers": {', '"answers": {"x": "1",'), "no trial 'x'"),
        (lambda text: text.replace('"rater"', '"name"'), '"rater" is missing'),
        (lambda text: text.replace('"4"', '"1"'), "differs from its copy"),
        (lambda text: text.replace('"Ann"', '" ANN"'), "started the test twice"),
    ],
)
def test_a_doubtful_file_stops_the_report(results, answer, damage, message):
    Path("back/second.json").write_text(damage(answer("Ann", opinion).read_text()))
    status, _, err = results("-o", "scores.md")
    assert status == 1 and message in err and "second.json" in err and err.count("\n") == 1
    assert not Path("scores.md").exists()


def test_a_raters_name_stays_text(results, answer):
    answer("<b>|[x](y)\n# z\x1b", opinion, "name.json")
    assert r"| \<b\>\|\[x\](y) # z� | name.json |" in results()[1]


def test_preference_shares(listen, systems, answer):
    def clip_of(system, trial):
        return next(clip for clip, name in trial["clips"].items() if name == system)

    listen("preference", *systems, "-o", "test")
    answer("Ann", lambda trial: clip_of("b", trial))
    answer("Bo", lambda trial: clip_of("b", trial) if trial["line"] == "en_1" else "none")
    out = listen("results", "test", "back")[1]
    for row in "| a | 0.0% ", "| b | 75.0% ", "| (no preference) | 25.0% ", "| a | b | -75.0% ":
        assert row in out


def test_screening_admits_on_18_of_20_and_ties_are_left_out(listen, systems, tones, answer):
    tones("screen/right", range(10))
    tones("screen/wrong", range(10))
    Path("texts").write_text("".join(f"{name} word\n" for name in ["en_1", "zh_1", *range(10)]))
    listen("pronunciation", *systems, "--texts", "texts", "--screening", "screen", "-o", "test")

    def rater(mistakes, accepts):
        def choose(trial):
            if trial["screening"]:
                return "wrong" if int(trial["line"]) < mistakes else source(trial)
            return "right" if f"{source(trial)} {trial['line']}" in accepts else "wrong"

        return choose

    answer("Cy", rater(3, ["b en_1", "b zh_1"]))
    assert "No admitted rater" in listen("results", "test", "back")[1]
    answer("Ann", rater(0, ["a en_1", "a zh_1"]))
    answer("Bo", rater(2, ["a en_1"]))
    out = listen("results", "test", "back")[1]
    assert "| 18 of 20 | yes |" in out and "| 17 of 20 | no |" in out
    assert "| a | 75.0% (0.0% to 100.0%) | 4 | 2 | 2 | 100.0% (1 of 1) | 1 |" in out
    assert "| 0.0% (0 of 2) | 0 |" in out
    assert "κ 0.47, on the 4 trials" in out  # (3/4 - 34/64) / (1 - 34/64)

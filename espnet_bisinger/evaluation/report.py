"""One system's RESULTS.md."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from espnet_bisinger.evaluation.results import RESULTS_FILE, Results
from espnet_bisinger.evaluation.tables import GROUPINGS, Lines, Table, mean_cells, measured, titles
from espnet_bisinger.files import whole_file, writing
from espnet_bisinger.markup import markdown_text

REPORT_FILE = "RESULTS.md"


def write_results(results: Results, folder: Path) -> None:
    with (
        writing(folder),
        whole_file(folder / REPORT_FILE) as page,
        whole_file(folder / RESULTS_FILE) as data,
    ):
        page.write_text(report(results), "utf-8")
        data.write_text(results.to_json(folder), "utf-8")


def report(results: Results) -> str:
    lines = results.lines
    faulty = [(line.audio.name, line.problem) for line in lines if line.problem]
    heard = [(line.name, line.text, line.heard) for line in lines if "lyric_error" in line.figures]
    tables = [
        *_summaries("Lines with no reference", [line for line in lines if not line.reference]),
        *_summaries("Lines with a reference", [line for line in lines if line.reference]),
        Table("Counted against the system", ("File", "Problem"), faulty),
        Table("Transcripts", ("Line", "Sung", "Heard"), heard),
    ]
    sections = [
        f"# {markdown_text(results.title)}",
        markdown_text(method(measured(lines), results.whisper)),
        *(table.markdown() for table in tables if table.rows),
    ]
    return "\n\n".join(sections) + "\n"


def _summaries(title: str, lines: Lines) -> Iterator[Table]:
    keys = measured(lines)
    for kind, grouping in GROUPINGS.items():
        groups = grouping(lines).items()
        rows = [(name, len(own), *mean_cells(own, keys)) for name, own in groups if own]
        yield Table(f"{title}, by {kind.lower()}", (kind, "Lines", *titles(keys)), rows)


def method(keys: Sequence[str], whisper: str) -> str:
    sentences = {
        "mcd": "MCD (with c0), log-F0 RMSE, voicing error and semitone accuracy are ESPnet's.",
        "similarity": "Speaker similarity is the cosine of Resemblyzer's embeddings.",
        "lyric_error": (
            f"Lyric error counts edits in words and toneless pinyin syllables as {whisper} hears "
            "them, ignoring case and punctuation, capped at each line's length."
        ),
        "pitch_error": "Pitch and vowel onsets are measured against the score.",
    }
    used = [sentence for key, sentence in sentences.items() if key in keys]
    return " ".join([*used, "Brackets hold 95% bootstrap intervals over lines."])

"""The systems compared, and the tables that compare them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from espnet_bisinger.evaluation.comparison.training_log import Epoch, read_epochs, training_seconds
from espnet_bisinger.evaluation.report import method
from espnet_bisinger.evaluation.results import LineResult, Results
from espnet_bisinger.evaluation.tables import (
    FEWEST_TO_JUDGE,
    GROUPINGS,
    Lines,
    Table,
    difference_cell,
    mean,
    mean_cells,
    measured,
    titles,
)
from espnet_bisinger.markup import NO_VALUE, markdown_text

UNDERTRAINED = 0.6
"""Above this lyric error a system has not learned to sing, and beating it shows nothing."""


@dataclass(frozen=True)
class System:
    """`lines` are keyed by their task. `whisper` is empty if none of them was heard."""

    name: str
    whisper: str
    lines: dict[tuple, LineResult]
    epochs: list[Epoch]
    seconds: float | None

    @classmethod
    def read(cls, name: str, folder: Path) -> "System":
        results, epochs = Results.read(folder), read_epochs(folder)
        lines = {line.task: line for line in results.lines}
        whisper = results.whisper if "lyric_error" in measured(results.lines) else ""
        return cls(name, whisper, lines, epochs, training_seconds(folder, epochs))

    @property
    def results(self) -> Lines:
        return list(self.lines.values())


def measures_of(systems: Sequence[System]) -> list[str]:
    return measured([line for system in systems for line in system.results])


def introduction(systems: Sequence[System]) -> str:
    whispers = " or ".join(dict.fromkeys(system.whisper for system in systems if system.whisper))
    return (
        f"{method(measures_of(systems), whispers)} A difference is called better or worse where "
        f"its interval leaves out zero, over {FEWEST_TO_JUDGE} lines or more. Above "
        f"{UNDERTRAINED:.0%} lyric error a system is undertrained, not beaten."
    )


def cautions(systems: Sequence[System]) -> Iterator[str]:
    """What makes the figures unlike, or worse than the audio that exists."""
    first = systems[0]
    first_heard = next((system for system in systems if system.whisper), first)
    for system in systems:
        shared = len(system.lines.keys() & first.lines.keys())
        if shared < max(len(system.lines), len(first.lines)):
            yield (
                f"{system.name} has {len(system.lines)} lines and {first.name} "
                f"{len(first.lines)}, of which {shared} are the same. Only their paired "
                "differences compare like with like."
            )
        if system.whisper and system.whisper != first_heard.whisper:
            yield (
                f"{system.name} was heard by {system.whisper} and {first_heard.name} by "
                f"{first_heard.whisper}, so their lyric errors do not compare."
            )
        if faulty := [f"{line.name} ({line.problem})" for line in system.results if line.problem]:
            yield f"Counted against {system.name}: {', '.join(faulty)}."


def overview(systems: Sequence[System]) -> Table:
    keys = measures_of(systems)
    rows = [
        (_label(each.name, each.results), _duration(each.seconds), *mean_cells(each.results, keys))
        for each in systems
    ]
    return Table("All lines", ("System", "Training time", *titles(keys)), rows)


def breakdowns(systems: Sequence[System]) -> Iterator[Table]:
    """By language, as in the paper's Table 7, and by singer; each then as paired differences."""
    keys, first = measures_of(systems), systems[0]
    for kind, grouping in GROUPINGS.items():
        header, means, differences = ("System", kind, "Lines", *titles(keys)), [], []
        for system in systems:
            for group, lines in grouping(system.results).items():
                label = _label(system.name, lines)
                means.append((label, group, len(lines), *mean_cells(lines, keys)))
                shared = [line for line in lines if line.task in first.lines]
                if shared and system is not first:
                    cells = [difference_cell(shared, first.lines, key) for key in keys]
                    differences.append((label, group, len(shared), *cells))
        if means:
            yield Table(f"By {kind.lower()}", header, means)
        if differences:
            yield Table(f"Each minus {first.name}, by {kind.lower()}", header, differences)


def markdown(systems: Sequence[System]) -> str:
    paragraphs = map(markdown_text, [introduction(systems), *cautions(systems)])
    tables = [table.markdown() for table in (overview(systems), *breakdowns(systems))]
    return "\n\n".join(["# Comparison", *paragraphs, *tables]) + "\n"


def _label(name: str, lines: Lines) -> str:
    error = mean(lines, "lyric_error")
    return f"{name}, undertrained" if error and error.mean > UNDERTRAINED else name


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return NO_VALUE
    size, unit = (3600, "h") if seconds >= 7200 else (60, "min") if seconds >= 60 else (1, "s")
    return f"{seconds / size:.1f} {unit}"

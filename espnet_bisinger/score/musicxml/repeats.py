"""The order in which bars are played: repeats, endings, D.C., D.S., coda and fine."""

from collections import Counter
from dataclasses import dataclass, field

from espnet_bisinger.score import limits


@dataclass(slots=True)
class Signs:
    """A bar's directions to the player.

    `marks` holds `forward`, `segno` and `coda`, which stand at its start, and `forward-after`,
    `coda-after`, `tocoda`, `dacapo`, `dalsegno` and `fine`, which stand at its end. `labels` pairs
    a jump with its target where there are several. `times` is the count of a backward repeat, and
    `ending` the passes that play the bar, if it lies under a bracket.
    """

    marks: set[str] = field(default_factory=set)
    labels: dict[str, str] = field(default_factory=dict)
    times: int = 0
    ending: frozenset[int] = frozenset()

    def __or__(self, other: "Signs") -> "Signs":
        return Signs(
            self.marks | other.marks,
            other.labels | self.labels,
            self.times or other.times,
            self.ending or other.ending,
        )


@dataclass(slots=True)
class _Repeat:
    start: int
    turn: int = 1


def playing_order(bars: list[Signs]) -> tuple[list[tuple[int, int]], list[int]]:
    """Each bar played, as (index, verse), and the bars whose jump has no target.

    A bar's verse is the number of times it has been reached; an ending keeps the verse that led
    into it. After a D.C. or D.S., repeats already played are not taken again.
    """
    forwards = _marked(bars, "forward")
    last_turns = _last_turns(bars)
    returns, exits, lost = _jumps(bars)
    order: list[tuple[int, int]] = []
    visits: Counter[int] = Counter()
    repeats = [_Repeat(0)]
    index, verse, steps = 0, 1, 0
    replaying_until = -1
    while index < len(bars):
        bar, following = bars[index], index + 1
        replaying = index <= replaying_until
        if index in forwards and repeats[-1].start != index:
            repeats.append(_Repeat(index))
        turn = last_turns[index] if replaying else repeats[-1].turn
        played = not bar.ending or turn in bar.ending
        # Skipped endings count a little too, or they could make the work quadratic.
        steps += 10 if played else 1
        limits.BARS.check(steps / 10)
        if played:
            visits[index] += 1
            verse = verse if bar.ending else visits[index]
            order.append((index, verse))
            if bar.times and not replaying and (bar.ending or turn < bar.times):
                repeats[-1].turn += 1
                index = repeats[-1].start
                continue
            if replaying and "fine" in bar.marks:
                break
            if replaying and index in exits:
                following, replaying_until = exits.pop(index), -1
            elif index in returns:
                following, replaying_until = returns.pop(index), index
        if following != index + 1:
            repeats = [_Repeat(following)]
        elif _closes_repeat(bars, index):
            repeats = repeats[:-1] or [_Repeat(following)]
        index = following
    return order, lost


def _marked(bars: list[Signs], mark: str) -> set[int]:
    """The bars that start at a mark, whichever side of the bar line it was written on."""
    return {index for index, bar in enumerate(bars) if mark in bar.marks} | {
        index + 1 for index, bar in enumerate(bars) if f"{mark}-after" in bar.marks
    }


def _closes_repeat(bars: list[Signs], index: int) -> bool:
    bar = bars[index]
    if not bar.ending:
        return bar.times > 0
    after = bars[index + 1].ending if index + 1 < len(bars) else frozenset()
    return not after or (after != bar.ending and 1 in after)


def _last_turns(bars: list[Signs]) -> list[int]:
    """For each bar under a bracket, the pass that leaves its group of endings."""
    turns = [1] * len(bars)
    last = 1
    for index, bar in reversed(list(enumerate(bars))):
        if bar.ending:
            own = max(bar.ending) + (bar.times > 0)
            turns[index] = last = own if _closes_repeat(bars, index) else max(last, own)
    return turns


def _jumps(bars: list[Signs]) -> tuple[dict[int, int], dict[int, int], list[int]]:
    """Where each D.C. or D.S. returns to, where each "to coda" exits to, and jumps to nowhere."""
    codas = _marked(bars, "coda")
    leaving = _marked(bars, "tocoda")
    if not leaving and len(codas) > 1:
        # Older prints use the coda sign twice: where to leave, and where to land.
        leaving = {min(codas) - 1}
        codas.remove(min(codas))
    returns, exits, lost = {}, {}, []
    # The nearest sign with the jump's label, or under None the nearest of all.
    segnos: dict[str | None, int] = {}
    for index, bar in enumerate(bars):
        if "segno" in bar.marks:
            segnos[None] = segnos[bar.labels.get("segno")] = index
        if "dacapo" in bar.marks:
            returns[index] = 0
        elif "dalsegno" in bar.marks and segnos:
            returns[index] = segnos.get(bar.labels.get("dalsegno"), segnos[None])
        elif "dalsegno" in bar.marks:
            lost.append(index)
    landings: dict[str | None, int] = {}
    for index, bar in reversed(list(enumerate(bars))):
        if index in leaving and landings:
            exits[index] = landings.get(bar.labels.get("tocoda"), landings[None])
        elif index in leaving:
            lost.append(index)
        if index in codas and index - 1 not in leaving:
            landings[None] = landings[bar.labels.get("coda")] = index
    return returns, exits, sorted(lost)

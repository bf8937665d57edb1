"""Beats into seconds."""

from bisect import bisect_right

from espnet_bisinger.score.sheet import DEFAULT_TEMPO, Sheet


class TempoMap:
    """A sheet's tempo changes. `tempo` replaces the opening one and scales the rest with it."""

    def __init__(self, sheet: Sheet, tempo: float | None) -> None:
        marks = {0.0: DEFAULT_TEMPO} | sheet.tempos
        speed = tempo / (opening_tempo(sheet) or DEFAULT_TEMPO) if tempo else 1.0
        self._beats = sorted(marks)
        self._beat_seconds = [60 / (marks[beat] * speed) for beat in self._beats]
        self._seconds = [0.0]
        for start, end, length in zip(
            self._beats, self._beats[1:], self._beat_seconds, strict=False
        ):
            self._seconds.append(self._seconds[-1] + (end - start) * length)

    def seconds(self, beat: float) -> float:
        index = bisect_right(self._beats, beat) - 1
        return self._seconds[index] + (beat - self._beats[index]) * self._beat_seconds[index]


def opening_tempo(sheet: Sheet) -> float | None:
    """The tempo marked for the first note of any part."""
    first = min((note.start for part in sheet.parts for note in part.notes), default=0.0)
    marked = [beat for beat in sheet.tempos if beat <= first]
    return sheet.tempos[max(marked)] if marked else None

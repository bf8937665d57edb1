"""From the options to the songs that they name."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from espnet_bisinger.cli.arguments import wants_all_parts
from espnet_bisinger.cli.messages import tell
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import read_text
from espnet_bisinger.lyrics import Registry, read_registry, underlay
from espnet_bisinger.score import Score, parse_notes, read_melody, read_parts, read_score

Source = Path | None
"""A score file, or None for typed notes."""

MOST_LYRICS_BYTES = 1_000_000


def sources(options: Namespace) -> list[Source]:
    return options.scores or [None]


def for_each_song(options: Namespace, work: Callable[[int, Source], None]) -> bool:
    """Go on after a song that is refused, and say whether none was."""
    succeeded = True
    for index, source in enumerate(sources(options)):
        try:
            work(index, source)
        except InputError as error:
            tell(f"error: {error}")
            succeeded = False
    return succeeded


def load_registry(options: Namespace) -> Registry | None:
    return read_registry(options.registry) if options.registry else None


def read_song(source: Source, options: Namespace, registry: Registry | None) -> list[Score]:
    """The parts to be sung together."""
    played = {"tempo": options.tempo, "transpose": options.transpose}
    if source is None:
        return [_with_lyrics(parse_notes(options.notes, **played), options, registry)]
    if options.lyrics is not None or options.lyrics_file is not None:
        return [_with_lyrics(read_melody(source, part=options.part, **played), options, registry)]
    if wants_all_parts(options):
        return read_parts(source, verse=options.verse, **played)
    return [read_score(source, part=options.part, verse=options.verse, **played)]


def _with_lyrics(melody: Score, options: Namespace, registry: Registry | None) -> Score:
    if (path := options.lyrics_file) is None:
        text, source = options.lyrics, "--lyrics"
    else:
        text, source = read_text(path, MOST_LYRICS_BYTES), str(path)
    return underlay(melody, text, source, options.language, registry)

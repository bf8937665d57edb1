"""The commands' options, and which of them go together."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from espnet_bisinger.cli.messages import tell
from espnet_bisinger.lyrics.languages import READERS
from espnet_bisinger.score import SUFFIXES

COMMANDS = {
    "sing": "Sing scores, or typed notes, into WAV or FLAC files.",
    "inspect": "Show the notes and phones that sing would sing. It writes no files.",
    "speak": "Speak text with a speaking voice.",
    "evaluate": "Measure a folder of generated audio against a folder of references.",
    "compare": "Set experiments side by side in a table and a page.",
    "listen": "Build a blind listening test, or sum up its answers.",
    "recipe": "Lay out the recipe that trains a voice.",
}
"""Each is a module here with `run` and `add_options`. The options that `sing` and `inspect` share
are below instead, so that their --help does not wait for the voice's imports."""
AUDIO_FORMATS = ("wav", "flac")
ALL_PARTS = "all"

_EXAMPLE = '--lyrics "wo ai ni" --notes "C4:0.5 D4:0.5 E4:1"'


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        tell(f"error: {message} (see {self.prog} --help)")
        raise SystemExit(2)


def parse(argv: Sequence[str]) -> Namespace:
    parser = _Parser(prog="bisinger", description="Sing in Mandarin, English and Indonesian.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
    if not argv or argv[0] not in COMMANDS:
        return parser.parse_args(argv)
    command = commands.choices[argv[0]]
    if argv[0] in ("sing", "inspect"):
        return _parse_song(command, argv)
    import_module(f"{__package__}.{argv[0]}").add_options(command)
    return parser.parse_args(argv)


def _parse_song(command: ArgumentParser, argv: Sequence[str]) -> Namespace:
    _add_song_options(command)
    _add_voice_options(command)
    _add_output_options(command, required=argv[0] == "sing")
    if argv[0] == "inspect":
        command.add_argument("--json", action="store_true", help="print JSON instead of a table")
    # Only a parser without subcommands lets scores stand between the options.
    options = command.parse_intermixed_args(_with_bare_plot(argv[1:]), Namespace(command=argv[0]))
    if _names_a_file(options.lyrics):
        options.lyrics, options.lyrics_file = None, Path(options.lyrics)
    if conflict := _conflict(options):
        command.error(conflict)
    return options


def _add_song_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what to sing")
    add, add_lyrics = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("scores", metavar="SCORE", nargs="*", type=Path, help=" ".join(SUFFIXES))
    add("--notes", help='pitch:seconds, as in "C4:0.5 rest:0.5 Bb3:1"')
    add_lyrics("--lyrics", metavar="TEXT", help="words for --notes or one SCORE, or their file")
    add_lyrics("--lyrics-file", metavar="FILE", type=Path, help="the same, from a text file")
    add("--language", choices=READERS, help="how Latin letters are read (default: en or zh)")
    add_registry_option(group)
    add("--part", help=f"a name, a number, or {ALL_PARTS} (default: the first with lyrics)")
    add("--verse", metavar="N", type=whole_number(1), help="sing this verse on every pass")
    add(
        "--transpose",
        metavar="SEMITONES",
        type=whole_number(-127, 127),
        default=0,
        help="up or down",
    )
    add("--tempo", metavar="BPM", type=float, help="the opening tempo; later ones are scaled")


def add_registry_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--registry", metavar="FILE", type=Path, help="lines of surface, language and reading"
    )


def _add_voice_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("how to sing it").add_argument
    add("--voice", metavar="DIR", type=Path, help="a packed voice (default: the shipped one)")
    add("--singer", metavar="NAME", help="default: the one whose range fits the part best")
    add("--seed", metavar="N", type=whole_number(0), default=0, help="another take (default: 0)")
    add("--sampler", metavar="{shallow,plms,aux}", help="default: the voice's own")
    add("--steps", metavar="N", type=whole_number(1), help="diffusion steps")
    add("--threads", metavar="N", type=whole_number(1), help="default: one for each core")


def _add_output_options(parser: ArgumentParser, required: bool) -> None:
    add = parser.add_argument_group("what sing writes").add_argument
    add("-o", "--output", metavar="OUT", required=required, help="a .wav, a .flac or a folder")
    add("--format", type=str.lower, choices=AUDIO_FORMATS, help="in a folder (default: wav)")
    add("--plot", metavar="FILE", nargs="?", const="", help="default: a .png beside the audio")


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    wanted = f"from {least} " + ("up" if most is None else f"to {most}")

    def integer(text: str) -> int:
        number = int(text)
        if number < least or (most is not None and number > most):
            raise ArgumentTypeError(f"must be a whole number {wanted}, not {text}")
        return number

    return integer


def _with_bare_plot(argv: Sequence[str]) -> list[str]:
    """Keep --plot from taking the score after it for its FILE."""
    return [
        "--plot=" if word == "--plot" and following.lower().endswith(SUFFIXES) else word
        for word, following in pairwise([*argv, ""])
    ]


def _names_a_file(lyrics: str | None) -> bool:
    # A misspelt file name must not be sung. Unlike Path, os.path puts up with a whole song's text.
    return lyrics is not None and (lyrics.lower().endswith(".txt") or os.path.isfile(lyrics))  # noqa: PTH113


def _conflict(options: Namespace) -> str | None:
    typed, scores = options.notes is not None, len(options.scores)
    lyrics = options.lyrics is not None or options.lyrics_file is not None
    rules = (
        (not typed and not scores, f"give a SCORE, or type one: {_EXAMPLE}"),
        (typed and scores, "give a SCORE or --notes, not both"),
        (typed and not lyrics, "--notes needs --lyrics or --lyrics-file"),
        (typed and options.part is not None, "--notes has no parts for --part to choose from"),
        (lyrics and scores > 1, f"separate lyrics go with one SCORE, not {scores}"),
        (lyrics and options.verse, "separate lyrics have no verses for --verse to choose from"),
        (lyrics and wants_all_parts(options), "separate lyrics go with one --part, not all"),
        (options.plot and scores > 1, "with several scores, give --plot no FILE"),
        (options.sampler == "aux" and options.steps, "--sampler aux takes no --steps"),
    )
    return next((message for broken, message in rules if broken), None)


def wants_all_parts(options: Namespace) -> bool:
    return options.part is not None and options.part.lower() == ALL_PARTS

"""`bisinger speak`."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from espnet_bisinger.cli.arguments import AUDIO_FORMATS, add_registry_option, whole_number
from espnet_bisinger.cli.extras import needing_extra
from espnet_bisinger.cli.messages import collecting_notices
from espnet_bisinger.cli.songs import load_registry
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import check_outputs, read_text, writing

MOST_CHARACTERS = 100_000
BYTES_PER_CHARACTER = 4


def add_options(parser: ArgumentParser) -> None:
    add, add_text = parser.add_argument, parser.add_mutually_exclusive_group(required=True)
    add_text.add_argument("text", metavar="TEXT", nargs="?", help="what to say, or its .txt file")
    add_text.add_argument("--text-file", metavar="FILE", type=Path, help="the same, from any file")
    add("--voice", metavar="DIR", type=Path, required=True, help="a packed speaking voice")
    add("-o", "--output", metavar="OUT", type=Path, required=True, help="a .wav or a .flac")
    add_registry_option(parser)
    add("--seed", metavar="N", type=whole_number(0), default=0, help="another take (default: 0)")


def run(options: Namespace) -> bool:
    # Imported here, so that --help does not wait for numpy.
    from espnet_bisinger.audio.files import write_audio
    from espnet_bisinger.speaker import load_speaker

    file = options.text_file
    if file is None and options.text.lower().endswith(".txt"):
        file = Path(options.text)  # A misspelt file name must not be spoken.
    if options.output.suffix.lower().removeprefix(".") not in AUDIO_FORMATS:
        raise InputError(f"{options.output}: OUT ends in .wav or .flac")
    check_outputs([options.output], (file, options.registry))
    text = read_text(file, MOST_CHARACTERS * BYTES_PER_CHARACTER) if file else options.text
    source = str(file or "the text")
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{source}: over the limit of {MOST_CHARACTERS:,} characters")
    speaker = load_speaker(options.voice)
    with collecting_notices(math.inf), needing_extra("recipe"):  # Japanese needs an analyser.
        registry = load_registry(options)
        samples = speaker.speak(text, source=source, registry=registry, seed=options.seed)
        with writing(options.output):
            write_audio(options.output, samples, speaker.sample_rate)
    return True

"""`bisinger evaluate`."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from espnet_bisinger.cli.arguments import whole_number
from espnet_bisinger.cli.extras import needing_extra
from espnet_bisinger.cli.messages import collecting_notices, show
from espnet_bisinger.files import check_writable
from espnet_bisinger.lyrics.languages import READERS

WHISPER = "openai/whisper-small"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("reference", metavar="REF_DIR", type=Path, help="recordings, scores or both")
    add("generated", metavar="GEN_DIR", type=Path, help=".wav or .flac files of the same names")
    add("-o", "--output", metavar="DIR", type=Path, help="also write RESULTS.md and results.json")
    add("--scores", metavar="DIR", type=Path, help="default: those in REF_DIR")
    add("--text", metavar="TABLE", type=Path, help="NAME WORDS lines (default: REF_DIR/NAME.txt)")
    add("--singers", metavar="TABLE", type=Path, help="NAME SINGER lines, as in utt2spk")
    add("--language", choices=READERS, default="", help="of the words (default: by their script)")
    add("--whisper", metavar="MODEL", default=WHISPER, help="'' for none (default: %(default)s)")
    add("--cache", metavar="DIR", type=Path, help="keep the references' analysis for later runs")
    add("--jobs", metavar="N", type=whole_number(1), help="default: one for each core")


def run(options: Namespace) -> bool:
    with needing_extra("recipe"), collecting_notices(math.inf):
        from espnet_bisinger.evaluation.measure import measure
        from espnet_bisinger.evaluation.pairing import pair_folders
        from espnet_bisinger.evaluation.report import REPORT_FILE, report, write_results
        from espnet_bisinger.evaluation.results import Results
        from espnet_bisinger.parallel import usable_cores

        for folder in filter(None, (options.output, options.cache)):
            check_writable(folder / REPORT_FILE)
        lines = pair_folders(
            *(options.reference, options.generated),
            *(options.scores, options.text, options.singers, options.language),
        )
        measured = measure(lines, options.whisper, options.jobs or usable_cores(), options.cache)
    results = Results(options.generated.resolve().name, options.whisper, tuple(measured))
    if options.output:
        write_results(results, options.output)
    show(report(results).rstrip())
    return True

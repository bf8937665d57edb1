"""`bisinger listen`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from espnet_bisinger.cli.arguments import whole_number
from espnet_bisinger.cli.extras import needing_extra
from espnet_bisinger.cli.messages import collecting_notices, show, tell
from espnet_bisinger.cli.systems import named_folders
from espnet_bisinger.cli.text import printable
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file, writing

PURPOSES = {
    "mos": "Build a test of mean opinion score, from 1 to 5 in half steps.",
    "preference": "Build a test that asks for the best version of each line.",
    "dmos": "Build a test of degradation against the original.",
    "pronunciation": "Build a test of right or wrong pronunciation.",
    "results": "Turn answer files into means, intervals and agreement.",
}


def add_options(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    for name, purpose in PURPOSES.items():
        action = actions.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if name == "results":
            _add_result_options(action)
        else:
            _add_test_options(action, name)


def _add_test_options(parser: ArgumentParser, form: str) -> None:
    parser.set_defaults(original=None, screening=None, pass_mark=None)
    add, judged = parser.add_argument, form == "pronunciation"
    add("systems", metavar="SYSTEM", nargs="+", help="DIR or NAME=DIR: audio, or an experiment")
    add("-o", "--output", metavar="OUT", type=Path, required=True, help="a new or empty folder")
    add("--texts", metavar="FILE", type=Path, required=judged, help="rows of a name and its text")
    add("--question", metavar="TEXT", help="ask this instead of the form's own question")
    add("--lines", metavar="N", type=whole_number(1), help="a random N lines (default: all)")
    add("--seed", metavar="N", type=whole_number(0), default=0, help="another choice of --lines")
    if form == "dmos":
        add("--original", metavar="DIR", type=Path, required=True, help="the original recordings")
    if judged:
        add("--screening", metavar="DIR", type=Path, help="known clips, in right/ and wrong/")
        add("--pass-mark", metavar="N", type=whole_number(1), help="default: 90%% of those clips")


def _add_result_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("test", metavar="TEST", type=Path, help="the test's folder, or its key.json")
    add("answers", metavar="ANSWERS", nargs="+", type=Path, help="answer files, or their folder")
    add(
        "--group",
        metavar="PATTERN",
        action="append",
        default=[],
        help="also report on these lines alone, as in 'en_*'; may be repeated",
    )
    add("-o", "--output", metavar="FILE", type=Path, help="a .md file (default: print it)")


def run(options: Namespace) -> bool:
    with needing_extra("recipe"), collecting_notices():
        if options.action == "results":
            _sum_up(options)
        else:
            _build(options)
    return True


def _build(options: Namespace) -> None:
    from espnet_bisinger.evaluation.listening.build import PAGE, build_test
    from espnet_bisinger.evaluation.listening.design import Design
    from espnet_bisinger.evaluation.listening.key import KEY_FILE

    design = Design(
        form=options.action,
        systems=named_folders(options.systems),
        question=options.question,
        original=options.original,
        texts=options.texts,
        screening=options.screening,
        pass_mark=options.pass_mark,
        lines=options.lines,
        seed=options.seed,
    )
    key = build_test(design, options.output)
    for note in key.notes:
        tell(note)
    if design.form == "pronunciation" and not design.screening:
        tell("without --screening, every rater is admitted")
    page, kept = options.output / PAGE, options.output / KEY_FILE
    show(f"{len(key.trials)} trials at {key.loudness:.1f} LUFS.")
    show(printable(f"Give raters the folder {page}, to open its index.html. Keep {kept} back."))


def _sum_up(options: Namespace) -> None:
    from espnet_bisinger.evaluation.listening.answers import read_sheets
    from espnet_bisinger.evaluation.listening.key import read_key
    from espnet_bisinger.evaluation.listening.report import report

    if options.output and options.output.suffix.lower() != ".md":
        # A slip must not replace the key or an answer file.
        raise InputError(f"{options.output}: the report's name must end in .md")
    key = read_key(options.test)
    sheets, notes = read_sheets(options.answers, key)
    text = report(key, sheets, notes, options.group)
    if options.output:
        with writing(options.output), whole_file(options.output) as draft:
            draft.write_text(text, encoding="utf-8")
        for note in notes:
            tell(note)
    else:
        show(text.rstrip())

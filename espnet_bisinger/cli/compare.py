"""`bisinger compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from espnet_bisinger.cli.arguments import whole_number
from espnet_bisinger.cli.extras import needing_extra
from espnet_bisinger.cli.messages import show, tell
from espnet_bisinger.cli.systems import named_folders
from espnet_bisinger.files import check_writable, whole_file, writing

TABLES, PAGE = "COMPARISON.md", "comparison.html"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("systems", metavar="EXP", nargs="+", help="DIR or NAME=DIR; the first is the yardstick")
    add("-o", "--output", metavar="DIR", type=Path, default=Path(), help=f"for {TABLES} and {PAGE}")
    add("--lines", metavar="N", type=whole_number(0), default=100, help="to draw (default: 100)")


def run(options: Namespace) -> bool:
    with needing_extra("recipe"):
        from espnet_bisinger.evaluation.comparison.page import page
        from espnet_bisinger.evaluation.comparison.systems import System, markdown
        from espnet_bisinger.parallel import usable_cores

    systems = [System.read(name, folder) for name, folder in named_folders(options.systems).items()]
    paths = options.output / TABLES, options.output / PAGE
    for path in paths:
        check_writable(path)
    tables, html = markdown(systems), page(systems, options.lines, usable_cores())
    with writing(options.output), whole_file(paths[0]) as first, whole_file(paths[1]) as second:
        first.write_text(tables, "utf-8")
        second.write_text(html, "utf-8", "backslashreplace")
    show(tables.rstrip())
    tell(f"wrote {paths[0]} and {paths[1]}")
    return True

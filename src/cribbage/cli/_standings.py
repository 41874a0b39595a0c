"""Rank a club's players from records, sheets of results or score cards."""

import argparse
import csv
import io
import json
import os
import sys

from cribbage._checks import counted, printable
from cribbage.cli._common import (
    add_encoding,
    add_rules,
    complain,
    exit_status,
    print_columns,
    read_scheme,
    rules_of,
)
from cribbage.cli._input import SheetLines, opened
from cribbage.club._files import Books, Report
from cribbage.club._standings import Scoring
from cribbage.errors import CribbageError, RecordError
from cribbage.notation import Record
from cribbage.records import Game
from cribbage.rules import USUAL_SCHEME

_HEADER = ("Place", "Name", "Game points", "Wins", "Losses", "Spread")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        help="a sheet, a record or a saved game; - for standard input",
    )
    parser.add_argument(
        "--scheme",
        type=read_scheme,
        default=USUAL_SCHEME,
        metavar="2,3,3",
        help="game points for a win, a skunk and a double skunk (default: 2,3,3)",
    )
    add_rules(parser)
    add_encoding(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="write JSON")
    form.add_argument("--csv", action="store_true", help="write CSV, for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    report = _read(args)
    if args.json:
        _print_json(report)
    elif args.csv:
        _print_csv(report)
    else:
        _print_text(report)
    verdicts = {problem.verdict for problem in report.problems}
    return exit_status(unreadable="unreadable" in verdicts, wrong=bool(verdicts))


def _read(args: argparse.Namespace) -> Report:
    """Read every file, and return the standings with any problems and notes."""
    books = Books(Scoring(rules_of(args), args.scheme))
    seen = set()
    for path in args.files:
        if os.path.realpath(path) in seen:
            raise RecordError(f"{path} is given twice")
        seen.add(os.path.realpath(path))
        try:
            with opened(path, args.encoding) as held:
                if isinstance(held, SheetLines):
                    books.add_sheet(path, held.lines)
                elif isinstance(held, Game):
                    books.add_records(path, [Record.of(held)])
                else:
                    books.add_records(path, (game.faults or game.whole() for game in held))
        except CribbageError as error:
            raise RecordError(f"{path}: {error}") from None
    return books.report()


def _print_json(report: Report) -> None:
    standings = [standing.as_dict() for standing in report.standings]
    problems = [problem.as_dict() for problem in report.problems]
    print(json.dumps({"standings": standings, "problems": problems, "notes": report.notes}))


def _print_text(report: Report) -> None:
    rows = [
        (s.place, printable(s.name), s.game_points, s.wins, s.losses, f"{s.spread:+}")
        for s in report.standings
    ]
    print_columns([_HEADER, *rows], "><>>>>")
    for line in _remarks(report):
        print(printable(line))


def _print_csv(report: Report) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the console's encoding could lose a name
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_HEADER)
    for s in report.standings:
        writer.writerow((s.place, _as_text(s.name), s.game_points, s.wins, s.losses, s.spread))
    for line in _remarks(report):
        complain(line)


def _as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet could take for a formula or a number."""
    return printable(name if name[0].isalpha() else f"'{name}")


def _remarks(report: Report) -> list[str]:
    """Return the lines that follow the standings: the notes, and then the problems."""
    lines = [*report.notes, *map(str, report.problems)]
    if report.problems:
        problems = counted(len(report.problems), "problem")
        lines.append(f"{problems}. The standings leave out games that are unreadable or disputed.")
    return lines

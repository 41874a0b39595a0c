"""Rank a club's players from records, sheets of results or score cards."""

import argparse
import csv
import io
import json
import sys
from collections.abc import Sequence

from cribbage._wording import counted, printable
from cribbage.cli._common import (
    add_encoding,
    add_rules,
    complain,
    exit_status,
    print_columns,
    read_scheme,
    require_stdin,
    rules_of,
)
from cribbage.club import Books, Problem, Standing, standings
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
    rules = rules_of(args)
    books = Books(rules, args.scheme, args.encoding)
    for path in args.files:
        if path == "-":
            require_stdin()
        books.add(path, sys.stdin.buffer if path == "-" else path)
    games, problems = books.close()
    table = standings(games, rules=rules, scheme=args.scheme)
    if args.json:
        rows, faults = [s.as_dict() for s in table], [p.as_dict() for p in problems]
        print(json.dumps({"standings": rows, "problems": faults, "notes": books.notes}))
    else:
        (_print_csv if args.csv else _print_text)(table, _remarks(books.notes, problems))
    verdicts = {problem.verdict for problem in problems}
    return exit_status(unreadable="unreadable" in verdicts, wrong=bool(verdicts))


def _print_text(table: Sequence[Standing], remarks: Sequence[str]) -> None:
    rows = [
        (s.place, printable(s.name), s.game_points, s.wins, s.losses, f"{s.spread:+}")
        for s in table
    ]
    print_columns([_HEADER, *rows], "><>>>>")
    for line in remarks:
        print(printable(line))


def _print_csv(table: Sequence[Standing], remarks: Sequence[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the console's encoding could lose a name
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    rows = [(s.place, _as_text(s.name), s.game_points, s.wins, s.losses, s.spread) for s in table]
    if not all(row[1].isascii() for row in rows):
        print(end="\ufeff")  # without which Excel does not read UTF-8
    csv.writer(sys.stdout, lineterminator="\n").writerows([_HEADER, *rows])
    for line in remarks:
        complain(line)


def _as_text(name: str) -> str:
    """Return a name in a form that no spreadsheet takes for a formula, a number or two cells."""
    # Where cells are split at semicolons, quotation marks in the middle of a line protect nothing.
    name = name.replace(";", "\N{GREEK QUESTION MARK}")
    return printable(name if name[0].isalpha() else f"'{name}")


def _remarks(notes: Sequence[str], problems: Sequence[Problem]) -> list[str]:
    """Return the lines that follow the standings: the notes, and then the problems."""
    lines = [*notes, *map(str, problems)]
    if problems:
        number = counted(len(problems), "problem")
        lines.append(f"{number}. The standings leave out games that are unreadable or disputed.")
    return lines

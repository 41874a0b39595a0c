"""Verify the scores claimed in a sheet, or in a record of games."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from cribbage._files import Text, Workbook
from cribbage._wording import counted, counter, printable, quoted
from cribbage.analysis import CheckedRow, Sheet, sheet_in
from cribbage.cli._common import (
    add_encoding,
    add_rules_and_json,
    complain,
    exit_status,
    rules_of,
    with_hint,
)
from cribbage.cli._input import read_input
from cribbage.errors import RecordError
from cribbage.hosting import Game
from cribbage.notation import Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a sheet or a record; - for standard input")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="WHAT=NAME",
        help="name a sheet's column for the hand, starter, points or crib, as in hand=Blatt",
    )
    add_encoding(parser)
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    headers = headers_given(args.column)
    held = read_input(args)
    if isinstance(held, Game):
        raise RecordError("this is a saved game, with no written scores; try cribbage replay")
    if isinstance(held, Text | Workbook):
        return check_sheet(args, held, headers)
    return check_records(args, held)


class Flagged(NamedTuple):
    """A claim that is wrong or unsure, or a line that cannot be read."""

    data: dict[str, Any]  # for --json
    text: str  # for a person


def with_progress(groups: Iterable[Iterable[Flagged]], unit: str) -> Iterator[Flagged]:
    """Yield each problem as it is found, while a terminal shows how much has been checked.

    ``groups`` has the problems of each row or game, and ``unit`` is "rows" or "games".
    """
    with counter(unit) as show_progress:
        for done, problems in enumerate(groups, 1):
            for problem in problems:
                show_progress(None)  # which clears the line for the problem to be printed
                yield problem
            show_progress(done)


def print_streamed_json(
    key: str, items: Iterable[object], rest: Callable[[], Mapping[str, object]]
) -> None:
    """Print an object whose first member is a list, under ``key``, of the ``items``.

    Each item is printed on its own line as soon as it comes. ``rest`` returns the object's other
    members. It is called after the last item, so they can be totals.
    """
    print("{" + json.dumps(key) + ": [")
    separator = ""
    for item in items:
        print(separator + json.dumps(item))
        separator = ","
    members = [f", {json.dumps(name)}: {json.dumps(value)}" for name, value in rest().items()]
    print("]" + "".join(members) + "}")


def check_sheet(args: argparse.Namespace, file: Text | Workbook, headers: dict[str, str]) -> int:
    """Print each problem in a sheet, and then a summary. Return the exit status."""
    sheet = sheet_in(file, rules_of(args), headers)
    first = next(sheet, None)
    if first is None:
        raise RecordError("; ".join(["the sheet has a header, but no rows", *sheet.notes]))
    # These are the keys of the JSON's summary. "unsure" joins them only if a row is unsure.
    summary = Counter(rows=0, right=0, wrong=0, unreadable=0, ranks_only=0)
    problems = with_progress((_check_row(row, summary) for row in chain([first], sheet)), "rows")
    if args.json:
        items = (problem.data for problem in problems)
        print_streamed_json("problems", items, lambda: {"summary": summary, **_about(sheet)})
    else:
        for problem in problems:
            print(problem.text)
        for line in _closing_lines(sheet, summary):
            print(printable(line))
    return exit_status(unreadable=summary["unreadable"] > 0, wrong=summary["wrong"] > 0)


def headers_given(flags: Iterable[str]) -> dict[str, str]:
    """Read each ``--column WHAT=NAME``, and return the names by what their columns hold."""
    headers = {}
    for flag in flags:
        what, equals, name = flag.partition("=")
        what = what.strip().lower()
        if not equals or what in headers:
            raise RecordError(f"write --column WHAT=NAME, once for each; not {quoted(flag)}")
        headers[what] = name
    return headers


def _check_row(row: CheckedRow, summary: Counter[str]) -> list[Flagged]:
    """Add a row to the ``summary``, and return its problem, if it has one."""
    verdict = row.verdict
    summary["rows"] += 1
    summary[verdict] += 1
    if row.ranks_only:
        summary["ranks_only"] += 1
    return [] if verdict == "right" else [Flagged(row.as_dict(), with_hint(str(row), row.hint))]


def _about(sheet: Sheet) -> dict[str, object]:
    """Return the JSON's keys for how the sheet was read, where there is something to say."""
    about: dict[str, object] = {"notes": sheet.notes} if sheet.notes else {}
    if not _has_plain_headers(sheet):
        about |= {"columns": sheet.columns, "unused": sheet.unused}
    return about


def _closing_lines(sheet: Sheet, summary: Counter[str]) -> Iterator[str]:
    """Yield the lines that say how the sheet was read, and how many rows had each verdict."""
    yield from sheet.notes
    if not _has_plain_headers(sheet):
        read = [f"{_listed(headers)} as the {what}" for what, headers in sheet.columns.items()]
        yield f"Read {'; '.join(read)}."
    if sheet.unused:
        yield f"Not used: {_listed(sheet.unused)}."
    verdicts = [name for name in ("right", "wrong", "unsure", "unreadable") if name in summary]
    totals = ", ".join(f"{summary[verdict]:,} {verdict}" for verdict in verdicts)
    yield f"{counted(summary['rows'], 'row')}: {totals}"
    if summary["ranks_only"]:
        rows = counted(summary["ranks_only"], "row")
        yield f"{rows} had cards without suits."


def _has_plain_headers(sheet: Sheet) -> bool:
    """Say whether every column is used, and is headed by just what it holds, such as "hand"."""
    return not sheet.unused and all(
        [header.lower() for header in headers] == [what] for what, headers in sheet.columns.items()
    )


def _listed(headers: Iterable[str]) -> str:
    return ", ".join(map(repr, headers))


def check_records(args: argparse.Namespace, games: Iterator[Reading]) -> int:
    """Print each problem in the ``games``, and then a summary. Return the exit status."""
    if args.rules or args.column:
        raise RecordError("--rules and --column are for sheets; a record names its own rules")
    first = next(games, None)
    if first is None:
        raise RecordError("the file has no games")
    # These are the keys of the JSON's summary. Claims are right, wrong or unsure; games unreadable.
    summary = Counter(games=0, right=0, wrong=0, unsure=0, unreadable=0)
    by_game = (_check_game(game, summary) for game in chain([first], games))
    problems = with_progress(by_game, "games")
    if args.json:
        items = (problem.data for problem in problems)
        print_streamed_json("problems", items, lambda: {"summary": summary})
    else:
        for problem in problems:
            print(problem.text)
        print(_closing_line(summary))
    return exit_status(unreadable=summary["unreadable"] > 0, wrong=summary["wrong"] > 0)


def _check_game(game: Reading, summary: Counter[str]) -> list[Flagged]:
    """Add a game to the ``summary``, and return its problems in the order of their lines."""
    summary["games"] += 1
    if game.faults:
        summary["unreadable"] += 1
    if game.record and not game.record.names and "players" in map(str.lower, game.record.tags):
        complain(
            f"cribbage check: game {summary['games']}: the players line does not give "
            f"{game.record.rules.players} names; put commas between them"
        )
    summary.update(finding.verdict for finding in game.findings)
    return sorted(_problems_of(game), key=lambda problem: problem.data["line"])


def _problems_of(game: Reading) -> Iterator[Flagged]:
    """Yield each line of a game that cannot be read, and then each wrong or unsure claim."""
    for error in game.faults:
        data = {"line": error.line, "verdict": "unreadable", "column": error.column}
        text = f"line {error.line}, column {error.column}: unreadable: {error.why}"
        yield Flagged(data | {"error": error.why}, printable(text))
    for verdict, miscount in game.findings:
        if miscount:
            text = f"line {miscount.line}: {miscount}"
            if verdict == "unsure":
                text += "; unsure, since suits or a starter that are not written could explain it"
            yield Flagged(miscount.as_dict() | {"verdict": verdict}, with_hint(text, miscount.hint))


def _closing_line(summary: Counter[str]) -> str:
    games = f"{counted(summary['games'], 'game')}, {summary['unreadable']:,} unreadable"
    claims = [f"{summary[verdict]:,} {verdict}" for verdict in ("right", "wrong", "unsure")]
    return f"{games}. Claims: {', '.join(claims)}"

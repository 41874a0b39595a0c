"""Verify the scores claimed in a CSV sheet, or in a record of games."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from textwrap import indent
from typing import Any, NamedTuple

from cribbage._checks import counted, quoted
from cribbage._progress import counter
from cribbage._text import Line, first_lines, numbered_lines, printable
from cribbage.analysis import CheckedRow, Sheet
from cribbage.analysis._checked_row import hand_in
from cribbage.analysis._sheet import sheet_of_lines
from cribbage.cli._common import (
    BAD_INPUT,
    RANKS_ONLY,
    SUCCESS,
    WRONG_SCORE,
    add_encoding,
    add_rules_and_json,
    open_input,
    rules_of,
    with_hint,
)
from cribbage.errors import RecordError
from cribbage.notation._files import is_a_record, read_games
from cribbage.notation._record import Reading


class _Problem(NamedTuple):
    data: dict[str, Any]
    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a sheet or a .crib record; - for standard input"
    )
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="WHAT=NAME",
        help="the header of a sheet's hand, starter, points or crib, as in hand=Blatt",
    )
    add_encoding(parser)
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    with open_input(args.file) as file, numbered_lines(file, args.encoding) as lines:
        head = first_lines(lines, 100)
        check = _check_records if is_record(args.file, head) else _check_sheet
        counts = check(args, chain(head, lines))
    return BAD_INPUT if counts["unreadable"] else WRONG_SCORE if counts["wrong"] else SUCCESS


def is_record(path: str, head: list[Line]) -> bool:
    if path.lower().endswith((".crib", ".csv", ".tsv")):
        return path.lower().endswith(".crib")
    return is_a_record(head)


def _check_sheet(args: argparse.Namespace, lines: Iterable[Line]) -> Mapping[str, int]:
    named = {}
    for pair in args.column:
        role, equals, name = pair.partition("=")
        if not equals or role.strip().lower() in named:
            raise RecordError(f"write --column WHAT=NAME, once for each; not {quoted(pair)}")
        named[role.strip().lower()] = name
    sheet = sheet_of_lines(lines, rules_of(args), named)
    first = next(sheet, None)
    if first is None:
        raise RecordError("; ".join(["the sheet has a header, but no rows", *sheet.notes]))
    counts = Counter(dict.fromkeys(("rows", "right", "wrong", "unreadable", "ranks_only"), 0))

    def problems() -> Iterator[_Problem | None]:
        for row in chain([first], sheet):
            verdict = row.verdict
            counts["rows"] += 1
            counts[verdict] += 1
            counts["ranks_only"] += row.ranks_only
            yield None if verdict == "right" else _Problem(row.as_dict(), _row_text(row))

    _report(problems(), "rows", as_json=args.json)
    # A sheet with just the plain headers has nothing to explain.
    plain = all([name.lower() for name in names] == [role] for role, names in sheet.columns.items())
    about: dict[str, object] = {"notes": sheet.notes} if sheet.notes else {}
    if sheet.unused or not plain:
        about |= {"columns": sheet.columns, "unused": sheet.unused}
    if args.json:
        print("], " + json.dumps({"summary": counts, **about})[1:])
        return counts
    for line in [*sheet.notes, *(_column_lines(sheet) if "columns" in about else [])]:
        print(printable(line))
    print(f"{counted(counts['rows'], 'row')}: {_verdicts(counts)}")
    if bare := counts["ranks_only"]:
        print(f"{counted(bare, 'row')} had ranks alone: flush and nobs were left out.")
    return counts


def _column_lines(sheet: Sheet) -> list[str]:
    read = (f"{', '.join(map(repr, names))} as the {role}" for role, names in sheet.columns.items())
    unused = [f"Not used: {', '.join(map(repr, sheet.unused))}."] if sheet.unused else []
    return [f"Read {'; '.join(read)}.", *unused]


def _row_text(row: CheckedRow) -> str:
    hand = hand_in(row)
    if hand is None:
        return f"line {row.line}: unreadable: {printable(row.error or '')}"
    it_is = f"the {'crib' if row.crib else 'hand'} {hand} is {hand.score.total}"
    if row.verdict == "unsure":
        return (
            f"line {row.line}: unsure: claimed {row.claimed}; {it_is}, "
            "but a flush or nobs could make up the rest"
        )
    count = f"{hand.score}\n{RANKS_ONLY}" if row.ranks_only else str(hand.score)
    text = f"line {row.line}: claimed {row.claimed}, but {it_is}\n{indent(count, '    ')}"
    return with_hint(text, row.hint)


def _check_records(args: argparse.Namespace, lines: Iterable[Line]) -> Mapping[str, int]:
    if args.rules or args.column:
        raise RecordError("--rules and --column are for sheets; a record names its own rules")
    records = read_games(lines)
    first = next(records, None)
    if first is None:
        raise RecordError("the file has no games")
    counts = Counter(dict.fromkeys(("games", "right", "wrong", "unsure", "unreadable"), 0))

    def problems() -> Iterator[_Problem | None]:
        for game in chain([first], records):
            counts["games"] += 1
            counts["unreadable"] += bool(game.faults)
            counts.update(finding.verdict for finding in game.findings)
            yield from sorted(_problems_of(game), key=lambda problem: problem.data["line"])
            yield None

    _report(problems(), "games", as_json=args.json)
    if args.json:
        print(f'], "summary": {json.dumps(counts)}}}')
    else:
        games = counted(counts["games"], "game")
        claims = (
            f"{counts['right']:,} right, {counts['wrong']:,} wrong, {counts['unsure']:,} unsure"
        )
        print(f"{games}, {counts['unreadable']:,} unreadable. Claims: {claims}")
    return counts


def _problems_of(game: Reading) -> Iterator[_Problem]:
    for error in game.faults:
        data = {"line": error.line, "verdict": "unreadable", "column": error.column}
        text = f"line {error.line}, column {error.column}: unreadable: {error.why}"
        yield _Problem(data | {"error": error.why}, printable(text))
    for verdict, miscount in game.findings:
        if miscount:
            text = f"line {miscount.line}: {miscount}"
            if verdict == "unsure":
                text += "; unsure, since suits or a starter that are not written could explain it"
            yield _Problem(
                miscount.as_dict() | {"verdict": verdict}, with_hint(text, miscount.hint)
            )


def _report(problems: Iterable[_Problem | None], unit: str, *, as_json: bool) -> None:
    """Print each problem as it is found, so that a long file needs no memory."""
    if as_json:
        print('{"problems": [')
    comma = ""
    with counter(unit) as show:
        for done, problem in enumerate(problems, 1):
            if problem:
                show(None)
                print(comma + json.dumps(problem.data) if as_json else problem.text)
                comma = ","
            show(done)


def _verdicts(counts: Counter[str]) -> str:
    names = ["right", "wrong", *(["unsure"] if counts["unsure"] else []), "unreadable"]
    return ", ".join(f"{counts[name]:,} {name}" for name in names)

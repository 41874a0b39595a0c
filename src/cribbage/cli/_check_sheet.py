"""``cribbage check`` for a sheet: one hand and its claimed score on each row."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from textwrap import indent

from cribbage._checks import counted, printable, quoted
from cribbage._files import Text, Workbook
from cribbage.analysis import CheckedRow, Sheet, crib_in_doubt, hand_in, sheet_in
from cribbage.cli._common import exit_status, rules_of, with_hint
from cribbage.cli._flagged import Flagged, with_progress
from cribbage.cli._streamed_json import print_streamed_json
from cribbage.errors import RecordError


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
    return [] if verdict == "right" else [Flagged(row.as_dict(), _row_text(row))]


def _row_text(row: CheckedRow) -> str:
    """Say what is the matter with a row that is not right."""
    hand = hand_in(row)
    if hand is None:
        return f"line {row.line}: unreadable: {printable(row.error or '')}"
    it_is = f"the {'crib' if row.crib else 'hand'} {hand} is {hand.score.total}"
    if row.verdict == "unsure":
        doubt = "a flush or nobs could make up the rest"
        if crib := crib_in_doubt(row):
            doubt = f"it may be a crib, which is {crib.score.total}; say which in a crib column"
        return f"line {row.line}: unsure: claimed {row.claimed}; {it_is}, but {doubt}"
    score = f"{hand.score}\n{hand.what_is_open()}" if row.ranks_only else str(hand.score)
    text = f"line {row.line}: claimed {row.claimed}, but {it_is}\n{indent(score, '    ')}"
    return with_hint(text, row.hint)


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

"""Verify a CSV sheet of claimed scores."""

import argparse
import json
from textwrap import indent

from cribbage._checks import counted
from cribbage._progress import counter
from cribbage.analysis import CheckedRow, check_sheet
from cribbage.cli._common import (
    BAD_INPUT,
    RANKS_ONLY,
    SUCCESS,
    WRONG_SCORE,
    add_rules_and_json,
    count_data,
    open_input,
    rules_of,
    writer,
)
from cribbage.scoring import tabulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="columns: hand, starter, points and optionally crib; - for standard input",
    )
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    counts = dict.fromkeys(("rows", "right", "wrong", "unreadable", "ranks_only"), 0)
    with open_input(args.file) as file, counter("rows") as show:
        rows = check_sheet(file, rules=rules_of(args))
        # The JSON is written piece by piece, so that a long sheet needs no memory.
        if args.json:
            print('{"problems": [')
        comma = ""
        for row in rows:
            verdict = row.verdict
            counts["rows"] += 1
            counts[verdict] += 1
            counts["ranks_only"] += row.ranks_only
            if verdict != "right":
                show(None)
                print(comma + json.dumps(_data(row)) if args.json else _text(row))
                comma = ","
            show(counts["rows"])
    print(f'], "summary": {json.dumps(counts)}}}' if args.json else _summary(counts))
    return BAD_INPUT if counts["unreadable"] else WRONG_SCORE if counts["wrong"] else SUCCESS


def _data(row: CheckedRow) -> dict[str, object]:
    data: dict[str, object] = {"line": row.line, "verdict": row.verdict}
    if row.score is None:
        return data | {"error": row.error}
    count = count_data(row.cards, row.score, row.crib, row.ranks_only)
    return data | {"claimed": row.claimed} | count


def _text(row: CheckedRow) -> str:
    if row.score is None:
        return f"line {row.line}: unreadable: {row.error}"
    write = writer(row.ranks_only)
    cards = f"{'crib' if row.crib else 'hand'} {write(row.cards[:-1])} with {write(row.cards[-1:])}"
    count = "\n".join([tabulate(row.score, write), *[RANKS_ONLY] * row.ranks_only])
    return (
        f"line {row.line}: claimed {row.claimed}, but the {cards} is {row.score.total}\n"
        + indent(count, "    ")
    )


def _summary(counts: dict[str, int]) -> str:
    verdicts = ", ".join(f"{counts[name]:,} {name}" for name in ("right", "wrong", "unreadable"))
    summary = f"{counted(counts['rows'], 'row')}: {verdicts}"
    if bare := counts["ranks_only"]:
        summary += f"\n{counted(bare, 'row')} had ranks alone: flush and nobs were left out."
    return summary

"""Score a play, card by card, and check any counts and points in brackets."""

import argparse
import json

from cribbage.cli._common import (
    SUCCESS,
    WRONG_SCORE,
    add_rules_and_json,
    print_columns,
    rules_of,
    with_hint,
)
from cribbage.notation import peg_printed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARD", help="cards or ranks in order, with any claims and gos"
    )
    parser.add_argument(
        "--hand",
        action="append",
        default=[],
        metavar="CARDS",
        help="a player's hand, in quotes; give one for each seat, the leader's first",
    )
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    play = peg_printed(" ".join(args.cards), args.hand, rules_of(args) if args.rules else None)
    data, status = play.as_dict(), WRONG_SCORE if play.miscounts else SUCCESS
    if args.json:
        print(json.dumps(data))
        return status
    rows: list[tuple[object, ...]] = [("Seat", "Card", "Count", "Points", "")]
    for card, remark in zip(data["cards"], play.remarks(), strict=True):
        rows.append((card["seat"], card["card"], card["count"], card["points"], remark))
    if totals := data["totals"]:
        print_columns(rows, "><>><")
        print("Pegged:", ", ".join(f"{total} by seat {seat}" for seat, total in enumerate(totals)))
    else:  # the seats are not known
        print_columns([row[1:] for row in rows], "<>><")
    for miscount in play.miscounts:
        print(with_hint(f"Wrong: {miscount}", miscount.hint))
    return status

"""Score a play, card by card, and check any counts and points in brackets."""

import argparse
import json

from cribbage._partial import items_as_dicts
from cribbage.cards import total_of
from cribbage.cli._common import (
    SUCCESS,
    WRONG_SCORE,
    add_rules_and_json,
    print_columns,
    rules_of,
    with_hint,
)
from cribbage.notation import PrintedPlay, peg_printed
from cribbage.scoring import spoken_score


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
    pegs = list(zip(play.layers, play.scores, strict=True))
    totals = [sum(score.total for s, score in pegs if s == seat) for seat in range(len(args.hand))]
    if args.json:
        _print_json(play, totals)
    else:
        _print_text(play, totals)
    return WRONG_SCORE if play.miscounts else SUCCESS


def _print_text(play: PrintedPlay, totals: list[int]) -> None:
    """Print a row for each card. ``totals`` is by seat, and is empty if no hands were given."""
    rows: list[tuple[object, ...]] = [("Seat", "Card", "Count", "Points", "")]
    for seat, count, score in zip(play.layers, play.counts, play.scores, strict=True):
        words = [spoken_score(score.items, in_play=True)] if score.items else []
        if len(rows) > 1 and len(count) == 1:
            words = ["(new count)", *words]
        rows.append((seat, count[-1], total_of(count), score.total, " ".join(words)))
    if totals:
        print_columns(rows, "><>><")
        print("Pegged:", ", ".join(f"{total} by seat {seat}" for seat, total in enumerate(totals)))
    else:  # the seats are not known
        print_columns([row[1:] for row in rows], "<>><")
    for miscount in play.miscounts:
        print(with_hint(f"Wrong: {miscount}", miscount.hint))


def _print_json(play: PrintedPlay, totals: list[int]) -> None:
    cards = [
        {
            "seat": seat,
            "card": str(count[-1]),
            "count": total_of(count),
            "points": score.total,
            "items": items_as_dicts(score),
        }
        for seat, count, score in zip(play.layers, play.counts, play.scores, strict=True)
    ]
    data = {"cards": cards, "totals": totals or None, "ranks_only": play.ranks_only}
    if play.miscounts:
        data["miscounts"] = [each.as_dict() for each in play.miscounts]
    print(json.dumps(data))

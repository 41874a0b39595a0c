"""Rank every discard, best first."""

import argparse
import json

from cribbage._models import rank_throws
from cribbage._partial import read_hand
from cribbage.cli._common import SUCCESS, add_rules_and_json, print_columns, rules_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARD", help="the cards or ranks dealt")
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--dealer", action="store_true", help="the crib is yours or your partner's")
    whose.add_argument("--pone", action="store_true", help="the crib is theirs (the default)")
    parser.add_argument(
        "--opponent",
        choices=("modelled", "random"),
        default="modelled",
        help="how the others throw (default: modelled)",
    )
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    cards = read_hand(" ".join(args.cards))
    options, opponent = rank_throws(cards, args.dealer, rules_of(args), args.opponent)
    data = [option.as_dict() for option in options]
    if args.json:
        print(json.dumps({"dealer": args.dealer, "opponent": opponent, "options": data}))
        return SUCCESS
    rows: list[tuple[object, ...]] = [("Throw", "Keep", "Hand", "Least", "Most", "Crib", "Net")]
    for each in data:
        throw, keep = " ".join(each["discard"]), " ".join(each["keep"])
        hand, crib, net = (f"{each[mean]:z.2f}" for mean in ("hand_mean", "crib_mean", "net"))
        rows.append((throw, keep, hand, each["hand_min"], each["hand_max"], crib, net))
    print_columns(rows, "<<>>>>>")
    why = "" if opponent == args.opponent else ": these rules have no model"
    print(f"{'Your' if args.dealer else 'Their'} crib, with a {opponent} opponent{why}.")
    if any(card.suit is None for card in cards):
        print("Missing suits are averaged over, except that your hand is taken to be no flush.")
    return SUCCESS

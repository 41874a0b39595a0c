"""Rank every discard, best first."""

import argparse
import json

from cribbage.analysis import DiscardOption, rank_discards
from cribbage.cards import cards_or_ranks
from cribbage.cli._common import SUCCESS, add_rules_and_json, print_columns, rules_of
from cribbage.errors import NotationError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARD", help="the cards dealt")
    parser.add_argument("--dealer", action="store_true", help="the crib is yours or your partner's")
    parser.add_argument(
        "--opponent",
        choices=("modelled", "random"),
        default="modelled",
        help="how the others throw (default: modelled)",
    )
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    cards, ranks_only = cards_or_ranks(" ".join(args.cards))
    if ranks_only:
        raise NotationError("the suits are missing, and flush and nobs need them; write 5H, not 5")
    options = rank_discards(cards, dealer=args.dealer, rules=rules_of(args), opponent=args.opponent)
    opponent = options[0].opponent
    if args.json:
        data = {"dealer": args.dealer, "opponent": opponent, "options": list(map(_data, options))}
        print(json.dumps(data))
        return SUCCESS
    rows: list[tuple[object, ...]] = [("Throw", "Keep", "Hand", "Least", "Most", "Crib", "Net")]
    for o in options:
        hand, crib, net = (f"{mean:.2f}" for mean in (o.hand_mean, o.crib_mean, o.net))
        rows.append((o.discard, o.keep, hand, o.hand_min, o.hand_max, crib, net))
    print_columns(rows, "<<>>>>>")
    why = "" if opponent == args.opponent else ": these rules have no model"
    print(f"{'Your' if args.dealer else 'Their'} crib, with a {opponent} opponent{why}.")
    return SUCCESS


def _data(option: DiscardOption) -> dict[str, object]:
    figures = ("hand_mean", "hand_min", "hand_max", "crib_mean", "net", "distribution")
    return {
        "discard": str(option.discard).split(),
        "keep": str(option.keep).split(),
        **{name: getattr(option, name) for name in figures},
        "by_starter": {str(card): points for card, points in option.by_starter.items()},
    }

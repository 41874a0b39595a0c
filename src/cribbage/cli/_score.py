"""Count a hand or a crib."""

import argparse
import json

from cribbage.cards import cards_or_ranks
from cribbage.cli._common import (
    RANKS_ONLY,
    SUCCESS,
    WRONG_SCORE,
    add_rules_and_json,
    complain,
    count_data,
    rules_of,
    writer,
)
from cribbage.scoring import count_typed, tabulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARD", help="cards or ranks, starter last")
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    parser.add_argument("--expect", type=int, metavar="N", help="exit 1 unless it scores N")
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    cards, ranks_only = cards_or_ranks(" ".join(args.cards))
    score = count_typed(cards, ranks_only=ranks_only, crib=args.crib, rules=rules_of(args))
    if args.json:
        data = count_data(cards, score, args.crib, ranks_only)
        print(json.dumps(data | {"expected": args.expect}))
    else:
        print(tabulate(score, writer(ranks_only)), *[RANKS_ONLY] * ranks_only, sep="\n")
    if args.expect in (None, score.total):
        return SUCCESS
    complain(f"cribbage score: expected {args.expect}, but it is {score.total}")
    return WRONG_SCORE

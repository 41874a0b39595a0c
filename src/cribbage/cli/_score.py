"""Count a hand or a crib."""

import argparse
import json

from cribbage.analysis.internal import count_data
from cribbage.cards import hand_of, read_with_starter, stand_ins, writer
from cribbage.cli._common import (
    RANKS_ONLY,
    SUCCESS,
    WRONG_SCORE,
    add_rules_and_json,
    complain,
    rules_of,
)
from cribbage.scoring import count_known, count_typed, possible_totals, tabulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARD", help="cards or ranks, with the starter last"
    )
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    parser.add_argument("--expect", type=int, metavar="N", help="exit 1 unless it scores N")
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = rules_of(args)
    hand, labelled = read_with_starter(" ".join(args.cards))
    cards, bare = stand_ins(hand + labelled)
    before_the_cut = not labelled and len(cards) == (rules.crib_size if args.crib else rules.kept)
    if before_the_cut:
        held, starter = cards, None
        score = count_known(hand_of(held), None, bare, crib=args.crib)
    else:
        score = count_typed(cards, bare, crib=args.crib, rules=rules)
        held, starter = cards[:-1], cards[-1]
    if args.json:
        data = count_data(held, starter, bare, args.crib, score)
        print(json.dumps(data | {"expected": args.expect}))
    else:
        notes = ["Before the cut: no starter was given."] * before_the_cut + [RANKS_ONLY] * bool(
            bare
        )
        print(tabulate(score, writer(bare)), *notes, sep="\n")
    if args.expect in (None, score.total):
        return SUCCESS
    if args.expect in possible_totals(hand_of(held), starter, bare, crib=args.crib):
        complain(
            f"cribbage score: unsure: it is {score.total}, but suits could make it {args.expect}"
        )
        return SUCCESS
    complain(f"cribbage score: expected {args.expect}, but it is {score.total}")
    return WRONG_SCORE

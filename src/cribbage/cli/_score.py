"""Count a hand or a crib."""

import argparse
import json

from cribbage.cards import check_one_pack, read_with_starter
from cribbage.cli._common import (
    RANKS_ONLY,
    SUCCESS,
    WRONG_SCORE,
    add_rules_and_json,
    complain,
    rules_of,
)
from cribbage.scoring import KnownHand, spoken_score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARD", help="cards or ranks, with the starter last"
    )
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    parser.add_argument("--expect", type=int, metavar="N", help="exit 1 unless it scores N")
    parser.add_argument("--say", action="store_true", help="give the count as it is said aloud")
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = rules_of(args)
    cards, labelled = read_with_starter(" ".join(args.cards))
    if not labelled and len(cards) == (rules.crib_size if args.crib else rules.kept):
        check_one_pack(cards)
        hand = KnownHand(tuple(cards), None, args.crib)
    else:
        hand = KnownHand.with_starter_last(cards + labelled, crib=args.crib, rules=rules)
    verdict = "right" if args.expect is None else hand.verdict(args.expect)
    hint = hand.hint(args.expect) if verdict == "wrong" else None
    spoken, total = spoken_score(hand.score.items), hand.score.total
    if args.json:
        more = ({"hint": hint} if hint else {}) | ({"spoken": spoken} if args.say else {})
        print(json.dumps(hand.as_dict() | {"expected": args.expect} | more))
    else:
        print(f"{'Crib' if args.crib else 'Hand'}: {hand}")
        print(spoken if args.say else hand.score)
        if hand.starter is None:
            print("Before the cut: no starter was given.")
        if not hand.has_every_suit:
            print(RANKS_ONLY)
    if verdict == "unsure":
        complain(f"cribbage score: unsure: it is {total}, but suits could make it {args.expect}")
    elif verdict == "wrong":
        why = f". Hint: {hint}." if hint else ""
        complain(f"cribbage score: expected {args.expect}, but it is {total}{why}")
    return WRONG_SCORE if verdict == "wrong" else SUCCESS

"""Count a hand or a crib."""

import argparse
import json

from cribbage._partial import read_hand_to_count
from cribbage.cli._common import SUCCESS, WRONG_SCORE, add_rules_and_json, complain, rules_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARD", help="cards or ranks, with the starter last"
    )
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    parser.add_argument(
        "--expect", type=int, metavar="N", help="exit with status 1 if a claim of N is wrong"
    )
    parser.add_argument("--say", action="store_true", help="give the score as it is said aloud")
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    # Two arguments are a hand and a card, whose quotes the shell has taken away.
    text = (" | " if len(args.cards) == 2 else " ").join(args.cards)
    hand = read_hand_to_count(text, rules_of(args), is_crib=args.crib)
    verdict = "right" if args.expect is None else hand.verdict(args.expect)
    hint = hand.hint(args.expect) if verdict == "wrong" else None
    spoken, total = hand.score.spoken(), hand.score.total
    if args.json:
        data = hand.as_dict() | {"expected": args.expect}
        if hint:
            data["hint"] = hint
        if args.say:
            data["spoken"] = spoken
        print(json.dumps(data))
    else:
        print(f"{'Crib' if hand.is_crib else 'Hand'}: {hand}")
        print(spoken if args.say else hand.score)
        if hand.starter is None:
            print("Before the cut: no starter was given.")
        if not hand.has_every_suit:
            print(hand.what_is_open())
    if verdict == "unsure":
        complain(f"cribbage score: unsure: it is {total}, but suits could make it {args.expect}")
    elif verdict == "wrong":
        why = f". Hint: {hint}." if hint else ""
        complain(f"cribbage score: expected {args.expect}, but it is {total}{why}")
    return WRONG_SCORE if verdict == "wrong" else SUCCESS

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
from cribbage.rules import Rules
from cribbage.scoring import KnownHand, spoken_score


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
    hand = _read_hand(" ".join(args.cards), rules_of(args), is_crib=args.crib)
    verdict = "right" if args.expect is None else hand.verdict(args.expect)
    hint = hand.hint(args.expect) if verdict == "wrong" else None
    spoken, total = spoken_score(hand.score.items), hand.score.total
    if args.json:
        data = hand.as_dict() | {"expected": args.expect}
        if hint:
            data["hint"] = hint
        if args.say:
            data["spoken"] = spoken
        print(json.dumps(data))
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


def _read_hand(text: str, rules: Rules, *, is_crib: bool) -> KnownHand:
    """Read a hand or crib. Any starter comes last, or has a label, as in ``cut 5``."""
    cards, labelled_starter = read_with_starter(text)
    size = rules.crib_size if is_crib else rules.kept
    if not labelled_starter and len(cards) == size:
        check_one_pack(cards)
        return KnownHand(tuple(cards), None, is_crib)
    return KnownHand.with_starter_last(cards + labelled_starter, crib=is_crib, rules=rules)

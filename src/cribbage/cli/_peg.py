"""Score a play, card by card."""

import argparse
import json
import re
from collections.abc import Sequence
from itertools import islice

from cribbage.cards import Card, cards_for, cards_or_ranks, refuse_repeats
from cribbage.cli._common import (
    SUCCESS,
    add_rules_and_json,
    items_data,
    print_columns,
    rules_of,
    writer,
)
from cribbage.errors import CribbageError, HandError, IllegalActionError, Reason
from cribbage.rules import Rules
from cribbage.scoring import Score, call, score_order, score_pegging

Peg = tuple[int | None, Card, int, Score]  # seat, card, count, score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARD", help="cards or ranks, as laid")
    parser.add_argument(
        "--hand",
        action="append",
        default=[],
        metavar="CARDS",
        help="a player's hand, in quotes; give one for each seat, the leader's first",
    )
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    typed = [cards_or_ranks(text) for text in (" ".join(args.cards), *args.hand)]
    order, *hands = [cards for cards, _ in typed]
    ranks_only, rules = any(bare for _, bare in typed), rules_of(args)
    if not order:
        raise HandError("no cards are given")
    refuse_repeats(order)
    refuse_repeats(card for cards, bare in typed[1:] if not bare for card in cards)
    try:
        pegs = _score(order, hands, ranks_only, rules, strict=args.rules is not None)
    except CribbageError as error:
        if not ranks_only:
            raise
        raise HandError(re.sub(r"\b([A2-9TJQK])[CDHS]\b", r"\1", str(error))) from None
    totals = [sum(peg[3].total for peg in pegs if peg[0] == seat) for seat in range(len(hands))]
    (_print_json if args.json else _print_table)(pegs, totals, ranks_only)
    return SUCCESS


def _score(
    order: Sequence[Card],
    hands: Sequence[Sequence[Card]],
    ranks_only: bool,
    rules: Rules,
    *,
    strict: bool,
) -> list[Peg]:
    if not hands:
        if strict and len(order) > rules.players * rules.kept:
            raise HandError(f"a play has at most {rules.players * rules.kept} cards by these rules")
        return [(None, *peg) for peg in score_order(order, rules)]
    variant = rules if strict else None
    if ranks_only:
        pack = iter(cards_for([card.rank for hand in hands for card in hand]))
        hands = [list(islice(pack, len(hand))) for hand in hands]
        score_pegging(hands, [], rules=variant)  # a fault in the hands comes first
        laid: list[Card] = []
        for card in order:
            laid.append(_held_card(card, hands, laid, variant))
        order = laid
    return [(p.seat, p.card, p.total, p.score) for p in score_pegging(hands, order, rules=variant)]


def _held_card(
    like: Card, hands: Sequence[Sequence[Card]], laid: list[Card], rules: Rules | None
) -> Card:
    """Find a card of this rank in the hand whose turn it is."""
    held = [card for hand in hands for card in hand if card.rank is like.rank and card not in laid]
    if not held:
        raise HandError(f"nobody has a card of rank {like} left to play")
    for card in held[:-1]:
        try:
            score_pegging(hands, [*laid, card], rules=rules)
        except IllegalActionError as error:
            if error.reason is not Reason.OUT_OF_TURN:
                raise
        else:
            return card
    return held[-1]


def _print_table(pegs: list[Peg], totals: list[int], ranks_only: bool) -> None:
    rows: list[tuple[object, ...]] = [("Seat", "Card", "Count", "Points", "")]
    for seat, card, count, score in pegs:
        words = [call(score.items, in_play=True)] if score.items else []
        if count == card.pips and len(rows) > 1:
            words = ["(new count)", *words]
        rows.append((seat, writer(ranks_only)([card]), count, score.total, " ".join(words)))
    if totals:
        print_columns(rows, "><>><")
        print("Pegged:", ", ".join(f"{total} by seat {seat}" for seat, total in enumerate(totals)))
    else:
        print_columns([row[1:] for row in rows], "<>><")


def _print_json(pegs: list[Peg], totals: list[int], ranks_only: bool) -> None:
    cards = [
        {
            "seat": seat,
            "card": writer(ranks_only)([card]),
            "count": count,
            "points": score.total,
            "items": items_data(score, ranks_only),
        }
        for seat, card, count, score in pegs
    ]
    print(json.dumps({"cards": cards, "totals": totals or None, "ranks_only": ranks_only}))

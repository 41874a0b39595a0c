"""Score a whole play, count after count."""

from collections.abc import Iterable, Sequence
from typing import final

import attrs

from cribbage._checks import counted, expect
from cribbage.cards import NEW_COUNT, Card, CardsLike, Hand, as_cards, as_hands, refuse_repeats
from cribbage.errors import HandError, IllegalActionError, Reason
from cribbage.rules import Rules
from cribbage.scoring._categories import LARGEST_HAND
from cribbage.scoring._score import Score
from cribbage.scoring._turns import lay, next_turn, peg_with_go


@final
@attrs.frozen
class PeggedCard:
    """One card of a play, as :func:`score_pegging` reports it."""

    seat: int
    """Who laid it: an index into the hands."""
    card: Card
    """The card."""
    total: int
    """The count that it made."""
    score: Score
    """What it pegged, with any go or last card."""


def score_pegging(
    hands: Iterable[CardsLike], order: CardsLike, *, rules: Rules | None = None
) -> tuple[PeggedCard, ...]:
    """Score a whole or partial play, with one entry for each card.

    >>> hands = ["KS 9H 4C 2D", "QD 8C 7S 6H"]
    >>> for peg in score_pegging(hands, "KS QD 9H 2D 8C"):
    ...     print(peg.seat, peg.card, peg.total, peg.score.total)
    0 KS 10 0
    1 QD 20 0
    0 9H 29 0
    0 2D 31 2
    1 8C 8 0

    Args:
        hands: Two to four hands of one to eight cards, or as many as the rules have. The first
            leads.
        order: The cards as they were laid.
        rules: If given, the hands must be as many and as large as in that variant, and a
            five-card play stops after one count.

    Raises:
        HandError: A card is given twice, or the hands are of the wrong number or size.
        IllegalActionError: The order could not happen.
    """
    held = as_hands(hands)
    cards = as_cards(order)
    check_hand_sizes([len(hand) for hand in held], rules)
    refuse_repeats(card for hand in held for card in hand)
    refuse_repeats(cards)
    pegs = []
    play = NEW_COUNT
    seat: int | None = 0
    for card in cards:
        if seat is None:
            raise IllegalActionError(f"the play is over before {card}", Reason.GAME_OVER)
        _check_turn(held, seat, card)
        held, play = lay(held, play, seat, card)
        turn = next_turn(held, play.cards, play.total, seat, bool(rules and rules.single_count))
        pegs.append(PeggedCard(seat, card, play.total, peg_with_go(play.cards, turn)))
        seat, play = turn.seat, play if turn.go is None else NEW_COUNT
    return tuple(pegs)


def _check_turn(hands: Sequence[Hand], seat: int, card: Card) -> None:
    for holder, hand in enumerate(hands):
        if holder != seat and card in hand:
            raise IllegalActionError(
                f"seat {holder} holds {card}, but it is seat {seat}'s turn", Reason.OUT_OF_TURN
            )


def check_hand_sizes(sizes: list[int], rules: Rules | None) -> None:
    """Raise unless hands of these ``sizes`` could make a play, by the ``rules`` if given."""
    if rules is None and not 2 <= len(sizes) <= 4:
        raise HandError(f"a play has 2 to 4 hands, not {len(sizes)}; for five, give the rules")
    for size in sizes:
        if not 1 <= size <= LARGEST_HAND:
            raise HandError(f"a hand has 1 to {LARGEST_HAND} cards, not {size}")
    if rules is not None and sizes != [expect(rules, Rules, "rules").kept] * rules.players:
        raise HandError(f"these rules have {rules.players} hands of {counted(rules.kept, 'card')}")

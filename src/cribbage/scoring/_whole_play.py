"""Score a whole play, count after count."""

from collections.abc import Iterable, Iterator, Sequence
from typing import final

import attrs

from cribbage._checks import counted, expect
from cribbage.cards import (
    DECK,
    NEW_COUNT,
    NO_CARDS,
    Card,
    CardsLike,
    Hand,
    Play,
    as_cards,
    as_hands,
    refuse_repeats,
)
from cribbage.errors import HandError, IllegalActionError, Reason
from cribbage.rules import Rules
from cribbage.scoring._categories import LARGEST_HAND
from cribbage.scoring._pegging import peg_last_laid
from cribbage.scoring._score import Score, score_of
from cribbage.scoring._turns import Turn, lay, next_turn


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
    _check_hands(held, rules)
    refuse_repeats(cards)
    pegs = []
    play = NEW_COUNT
    seat: int | None = 0
    for card in cards:
        if seat is None:
            raise _too_late(card)
        _check_turn(held, seat, card)
        held, play = lay(held, play, seat, card)
        turn = next_turn(held, play, seat, rules is not None and rules.single_count)
        pegs.append(PeggedCard(seat, card, play.total, _score(play, turn)))
        seat, play = turn.seat, turn.play
    return tuple(pegs)


def score_order(
    cards: Sequence[Card], rules: Rules, *, go: bool = False
) -> Iterator[tuple[Card, int, Score]]:
    """Yield each card of a play whose hands are unknown, with the count it made and its score.

    A count ends where the next card would not fit. With ``go``, the last card takes a go if
    one is possible.
    """
    refuse_repeats(cards)
    play = NEW_COUNT
    for place, card in enumerate(cards, 1):
        play = play.add(card)
        # ``to_come`` stands for all that the seats still hold, so next_turn can tell a go.
        if place < len(cards):
            to_come = Hand(cards[place])
        elif place == rules.players * rules.kept:
            to_come = NO_CARDS
        else:
            # A play of one count stops at its go, so cards that stop where a go is possible are
            # all of it. Any other play has been broken off.
            unlaid = [other for other in DECK if other not in cards]
            to_come = Hand(unlaid[-1:] if go or rules.single_count else unlaid)
        turn = next_turn([to_come], play, 0, rules.single_count)
        yield card, play.total, _score(play, turn)
        if turn.seat is None and place < len(cards):
            raise _too_late(cards[place])
        play = turn.play


def _score(play: Play, turn: Turn) -> Score:
    score = peg_last_laid(play.cards, play.total)
    return score_of(score.items + turn.go.items) if turn.go else score


def _too_late(card: Card) -> IllegalActionError:
    return IllegalActionError(f"the play is over before {card}", Reason.GAME_OVER)


def _check_turn(hands: Sequence[Hand], seat: int, card: Card) -> None:
    for holder, hand in enumerate(hands):
        if holder != seat and card in hand:
            raise IllegalActionError(
                f"seat {holder} holds {card}, but it is seat {seat}'s turn", Reason.OUT_OF_TURN
            )


def _check_hands(hands: Sequence[Hand], rules: Rules | None) -> None:
    if rules is None and not 2 <= len(hands) <= 4:
        raise HandError(f"a play has 2 to 4 hands, not {len(hands)}; for five, give the rules")
    for hand in hands:
        if not 1 <= len(hand) <= LARGEST_HAND:
            raise HandError(f"a hand has 1 to {LARGEST_HAND} cards, not {len(hand)}")
    refuse_repeats(card for hand in hands for card in hand)
    if rules is not None:
        expect(rules, Rules, "rules")
        if [len(hand) for hand in hands] != [rules.kept] * rules.players:
            raise HandError(
                f"these rules have {rules.players} hands of {counted(rules.kept, 'card')}"
            )

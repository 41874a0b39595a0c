"""One step of the play: lay a card, then see whose turn it is and whether the count is over.

The reducer, ``score_pegging`` and the notation all find whose turn it is through these.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from cribbage.cards import MAX_COUNT, Card, Hand, Play, Ranked, cards_that_fit, total_of, without
from cribbage.errors import IllegalActionError, IllegalCardsError, Reason
from cribbage.scoring._pegging import peg_go, peg_last_laid
from cribbage.scoring._score import Score, score_of


class Holding(Protocol):
    """A hand, or all that a hidden hand may hold."""

    @property
    def mask(self) -> int: ...


class Turn(NamedTuple):
    """What follows a card."""

    seat: int | None  # who lays next, or None if the play is over
    stuck: tuple[int, ...]  # the seats passed over that have cards, and so say go
    go: Score | None  # None while the count goes on; then what its last card pegs for ending it


_new_tuple = tuple.__new__  # skips the Python-level constructor of a named tuple


def lay(hands: Sequence[Hand], play: Play, seat: int, card: Card) -> tuple[tuple[Hand, ...], Play]:
    """Return the hands and the count after ``seat``, whose turn it is, lays ``card``."""
    held = [*hands]
    if not held[seat].mask & card.mask:
        raise not_held(seat, card)
    if not play.fitting & card.mask:
        raise IllegalCardsError(
            f"{card} would take the count from {play.total} over 31, and seat {seat} "
            "has a card that fits",
            Reason.OVER_31,
        )
    held[seat] = without(held[seat], card)
    return tuple(held), play.add(card)


def next_turn(
    hands: Sequence[Holding], cards: tuple[Ranked, ...], total: int, seat: int, single_count: bool
) -> Turn:
    """Return what follows now that ``seat`` has laid the last of a count's ``cards``."""
    stuck: tuple[int, ...] = ()
    leader, other, seats, fitting = None, seat, len(hands), cards_that_fit(total)
    for _ in hands:
        other = (other + 1) % seats
        held = hands[other].mask
        if held & fitting:
            return _new_tuple(Turn, (other, stuck, None))
        if held and leader is None:
            leader = other
        if held and other != seat and total < MAX_COUNT:
            stuck += (other,)
    go = peg_go(cards, total, last_card=leader is None)
    return _new_tuple(Turn, (None if single_count else leader, stuck, go))


def peg_with_go(cards: tuple[Ranked, ...], turn: Turn) -> Score:
    """Return what the last of a count's ``cards`` pegs, with any go of the ``turn`` after it."""
    score = peg_last_laid(cards, total_of(cards))
    return score_of(score.items + turn.go.items) if turn.go else score


def not_held(seat: int, card: Card) -> IllegalActionError:
    # The same words wherever the card is, so that a refusal gives nothing away.
    return IllegalActionError(f"seat {seat} does not hold {card}", Reason.CARD_NOT_HELD)

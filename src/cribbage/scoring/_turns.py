"""One step of the play: lay a card, then see whose turn it is and whether the count is over.

The reducer, ``score_pegging`` and the notation all find whose turn it is through these.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from cribbage.cards import MAX_COUNT, NEW_COUNT, Card, Hand, Play, without
from cribbage.errors import IllegalActionError, IllegalCardsError, Reason
from cribbage.scoring._pegging import peg_go
from cribbage.scoring._score import Score


class Holding(Protocol):
    """A hand, or all that a hidden hand may hold."""

    @property
    def mask(self) -> int: ...


class Turn(NamedTuple):
    """What follows a card."""

    seat: int | None  # who lays next, or None if the play is over
    stuck: tuple[int, ...]  # the seats passed over that have cards, and so say go
    go: Score | None  # None while the count goes on; then what its last card pegs for ending it
    play: Play  # the count that the next card joins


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


def next_turn(hands: Sequence[Holding], play: Play, seat: int, single_count: bool) -> Turn:
    """Return what follows now that ``seat`` has laid a card, which is already in ``play``."""
    stuck: tuple[int, ...] = ()
    leader, other, seats = None, seat, len(hands)
    for _ in hands:
        other = (other + 1) % seats
        held = hands[other].mask
        if held & play.fitting:
            return _new_tuple(Turn, (other, stuck, None, play))
        if held and leader is None:
            leader = other
        if held and other != seat and play.total < MAX_COUNT:
            stuck += (other,)
    go = peg_go(play.cards, play.total, last_card=leader is None)
    return _new_tuple(Turn, (None if single_count else leader, stuck, go, NEW_COUNT))


def not_held(seat: int, card: Card) -> IllegalActionError:
    # The same words wherever the card is, so that a refusal gives nothing away.
    return IllegalActionError(f"seat {seat} does not hold {card}", Reason.CARD_NOT_HELD)

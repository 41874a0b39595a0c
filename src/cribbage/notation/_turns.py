"""Work out who laid each card of a written play, when some hands are not known.

Turns alternate unless a go is written or the line fits no other way. This only proposes seats,
through the shared step of the play. The reducer then judges them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage.cards import (
    DECK,
    NEW_COUNT,
    Card,
    Play,
    Rank,
    Suit,
    Written,
    card_index,
    cards_that_fit,
)
from cribbage.notation._parser import error_at
from cribbage.notation._parts import Laid, Slot
from cribbage.scoring import next_turn

_ANY_CARD = (1 << len(DECK)) - 1


def _rank_bits(rank: Rank) -> int:
    return 0b1111 << card_index(rank, 0)


def any_suits(play: Sequence[Laid]) -> list[Card]:
    """Return different cards of the ranks laid. In the play, the suits make no difference."""
    seen, cards = [0] * (len(Rank) + 1), []
    for laid in play:
        rank = laid.card.rank
        if seen[rank] == len(Suit):
            raise error_at(
                laid.column, f"the rank {str(laid.card)[0]} is given more than four times"
            )
        cards.append(DECK[card_index(rank, seen[rank])])
        seen[rank] += 1
    return cards


class Seat(NamedTuple):
    """One hand, part-way through the play."""

    left: tuple[Slot, ...]
    laid: tuple[Slot, ...] = ()
    allowed: int = _ANY_CARD  # the bits of what an unknown card could be, after the seat's gos

    @property
    def mask(self) -> int:
        bits = 0
        for slot in self.left:
            bits |= self.allowed if slot.card is None else _rank_bits(slot.card.rank)
        return bits


class Reading(NamedTuple):
    """One way to read the play."""

    seats: tuple[Seat, ...]
    layers: tuple[int, ...]  # who laid each card
    due: int | None  # who is to lay next
    play: Play  # with cards of the right ranks only


class Turns:
    """The readings of a play, likeliest first. If there is none, :attr:`fault` says why."""

    def __init__(self, cards: Sequence[Laid], *, single_count: bool, closed: bool) -> None:
        """With ``closed``, readings in which the last card ends its count come first."""
        self._cards, self._single_count, self._closed = cards, single_count, closed
        self._suited = {laid.card for laid in cards if laid.card.suit is not None}
        self.fault, self._reached = (1, "no cards are given"), -1.0
        self._real = any_suits(cards)

    def readings(self, hands: Sequence[Sequence[Slot]], leader: int) -> Iterator[Reading]:
        seats = tuple([Seat(tuple(hand)) for hand in hands])
        return self._lay(Reading(seats, (), leader, NEW_COUNT))

    def _lay(self, now: Reading) -> Iterator[Reading]:
        """Let the seat that is due lay the next card."""
        place = len(now.layers)
        if place == len(self._cards):
            yield now
            return
        laid, real = self._cards[place], self._real[place]
        if now.due is None:
            self._fail(place, laid, f"the play is over before {laid.card}")
            return
        seat = now.seats[now.due]
        slot = self._slot_for(laid, real, now.seats, seat)
        if slot is None:
            self._fail(place, laid, _not_held(laid.card, now))
        elif not now.play.accepts(real):
            over = f"{laid.card} would take the count from {now.play.total} over 31"
            # Unless a card that is known fits, a reading in which it says go has the better cause.
            is_known = seat._replace(allowed=0).mask & now.play.fitting
            self._fail(
                place - (not is_known) / 2, laid, f"{over}, and seat {now.due} has a card that fits"
            )
        else:
            left = list(seat.left)
            left.remove(slot)
            known = slot if slot.card and laid.card.suit is None else Slot(laid.card, laid.column)
            seats = _with(now.seats, now.due, Seat(tuple(left), (*seat.laid, known), seat.allowed))
            yield from self._pass_on(seats, (*now.layers, now.due), now.play.add(real))

    def _pass_on(
        self, seats: tuple[Seat, ...], layers: tuple[int, ...], play: Play
    ) -> Iterator[Reading]:
        """Give the turn to the next seat that might play, or suppose that it says go."""
        laid, at_end = self._cards[len(layers) - 1], len(layers) == len(self._cards)
        turn = next_turn(seats, play, layers[-1], self._single_count)
        reading = Reading(seats, layers, turn.seat, turn.play)
        if turn.go is not None or turn.seat is None:
            yield from self._lay(reading)
            return
        seat = seats[turn.seat]
        stuck = seat._replace(allowed=seat.allowed & ~cards_that_fit(play.total))
        can_go = bool(stuck.allowed) and not stuck.mask & play.fitting
        gone = self._pass_on(_with(seats, turn.seat, stuck), layers, play) if can_go else iter(())
        # A go too many is harmless when the turn has come back to the same seat.
        owes_go = laid.gos > len(turn.stuck)
        spare_go = turn.seat == layers[-1]
        if at_end and (self._closed or owes_go):
            yield from gone
        if owes_go and not spare_go:
            why = f"seat {turn.seat} cannot say go on {play.total}: it has a card that fits"
            self._fail(len(layers), laid, why)
        else:
            yield from self._lay(reading)
        yield from gone

    def _slot_for(self, laid: Laid, real: Card, seats: Sequence[Seat], seat: Seat) -> Slot | None:
        """Find the card in the hand: itself, or else one of its rank, or else an unknown one."""
        card = laid.card
        same_rank = [slot for slot in seat.left if slot.card and slot.card.rank is card.rank]
        if card.suit is None:  # leave any card that the play names later
            same_rank.sort(key=lambda slot: slot.card in self._suited)
        elif any(slot.card == card for other in seats for slot in other.left):
            return next((slot for slot in same_rank if slot.card == card), None)
        else:
            same_rank = [slot for slot in same_rank if slot.card and slot.card.suit is None]
        unknown = [slot for slot in seat.left if slot.card is None and real.bit & seat.allowed]
        return next(iter(same_rank + unknown), None)

    def _fail(self, place: float, laid: Laid, why: str) -> None:
        # The reading that got furthest is the one that the writer probably meant.
        if place > self._reached:
            self.fault, self._reached = (laid.column, why), place


def _with(seats: tuple[Seat, ...], number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:number], seat, *seats[number + 1 :])


def _not_held(card: Written, now: Reading) -> str:
    for number, seat in enumerate(now.seats):
        for slot in seat.left:
            if slot.card and card in (slot.card, slot.card._replace(suit=None)):
                return f"seat {number} holds {card}, but it is seat {now.due}'s turn"
    if any(slot.card is None for slot in now.seats[now.due or 0].left):
        return f"seat {now.due} said go, so it cannot hold {card}"
    if any(slot.card is None for seat in now.seats for slot in seat.left):
        return f"it is seat {now.due}'s turn, and it does not hold {card}"
    return f"nobody has a {card} left to play: seat {now.due} does not hold it"

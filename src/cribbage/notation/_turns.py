"""Work out who laid each card of a written play, when some hands are not known.

Turns alternate unless a go is written or the line fits no other way. This only proposes seats,
through the shared step of the play. The reducer then judges them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage.cards import (
    NEW_COUNT,
    UNKNOWN,
    Card,
    KnownCard,
    Play,
    as_held,
    cards_for,
    cards_that_fit,
    first_too_many,
    holding_each,
    left_after,
    rank_alone,
    total_of,
)
from cribbage.errors import NotationError, fault_at
from cribbage.known import KnownCards
from cribbage.notation._lines import Laid, name_of
from cribbage.scoring import next_turn, peg_known


class Seat(NamedTuple):
    """One hand, part-way through the play."""

    hand: KnownCards  # with all that the cards laid have shown of it
    laid: KnownCards = ()
    allowed: int = UNKNOWN.mask  # the bits of what an unknown card could be, after the seat's gos

    @property
    def left(self) -> KnownCards:
        return left_after(self.hand, self.laid)

    @property
    def mask(self) -> int:
        """The bits of every card of a rank that it may still hold."""
        bits = 0
        for card in self.left:
            bits |= self.allowed if card is UNKNOWN else rank_alone(card.rank).mask
        return bits


class Reading(NamedTuple):
    """One way to read the play."""

    seats: tuple[Seat, ...]
    layers: tuple[int, ...]  # who laid each card
    due: int | None  # who is to lay next
    play: Play  # of cards that have only the right ranks

    @property
    def hands(self) -> tuple[KnownCards, ...]:
        return tuple([seat.hand for seat in self.seats])

    @property
    def laid(self) -> tuple[tuple[int, KnownCard], ...]:
        """Who laid each card, and the card, with its suit if only one is possible."""
        hands = [iter(as_held(seat.hand, seat.laid)) for seat in self.seats]
        return tuple([(seat, next(hands[seat])) for seat in self.layers])

    @property
    def limits(self) -> tuple[int, ...]:
        """The bits of what each unknown card could be. The seat that is due has one that fits."""
        limits, fits = [], cards_that_fit(self.play.total)
        for number, seat in enumerate(self.seats):
            own = [seat.allowed] * seat.hand.count(UNKNOWN)
            if own and number == self.due and not seat._replace(allowed=0).mask & fits:
                own[0] &= fits
            limits += own
        return tuple(limits)


class _DeadEnd(NamedTuple):
    reached: float  # how many cards this reading got through
    error: NotationError


class _Written(NamedTuple):
    cards: Sequence[Laid]
    ranks: Sequence[Card]
    names: Sequence[str]
    single_count: bool
    closed: bool


def readings(
    play: Sequence[Laid],
    hands: Sequence[KnownCards],
    leader: int,
    single_count: bool,
    closed: bool = False,
    names: Sequence[str] = (),
) -> Iterator[Reading]:
    """Yield the readings of a play, likeliest first, or raise if there is none.

    With ``closed``, those in which the last card ends its count come first.
    """
    ranks = [rank_alone(laid.card.rank) for laid in play]
    if fault := first_too_many(ranks):
        raise fault_at(play[fault[0]].column, fault[1])
    real = cards_for([card.rank for card in ranks]) if play else ()
    start = Reading(tuple([Seat(tuple(sorted(hand))) for hand in hands]), (), leader, NEW_COUNT)
    dead_ends, any_read = [], False
    for found in _lay(_Written(play, real, names, single_count, closed), start):
        if isinstance(found, Reading):
            any_read = True
            yield found
        else:
            dead_ends.append(found)
    if not any_read:  # the reading that got furthest is the one that the writer probably meant
        raise max(dead_ends, key=lambda each: each.reached).error


def claims_a_go(play: Sequence[Laid]) -> bool:
    """Say whether the last card's claim is one more than it pegs without a go."""
    if not play or play[-1].points is None:
        return False
    count: list[KnownCard] = []
    for laid in play:
        fits = laid.card.mask & cards_that_fit(total_of(count))
        count = [*count, laid.card] if fits else [laid.card]
    return not first_too_many(count) and play[-1].points == peg_known(count).total + 1


def _lay(written: _Written, now: Reading) -> Iterator[Reading | _DeadEnd]:
    """Let the seat that is due lay the next card."""
    place = len(now.layers)
    if place == len(written.cards):
        yield now
        return
    (card, column, *_), real = written.cards[place], written.ranks[place]
    if now.due is None:
        yield _DeadEnd(place, fault_at(column, f"the play is over before {card}"))
    elif (seat := _after_laying(card, now.seats[now.due], now.seats)) is None:
        yield _DeadEnd(place, fault_at(column, _not_held(card, now.seats, now.due, written.names)))
    elif not now.play.accepts(real):
        who = name_of(now.due, written.names)
        why = f"{card} would take the count from {now.play.total} over 31"
        why += f", and {who} has a card that fits"
        # Unless a card that is known fits, a reading in which it says go has the better cause.
        is_known = now.seats[now.due]._replace(allowed=0).mask & now.play.fitting
        yield _DeadEnd(place if is_known else place - 0.5, fault_at(column, why))
    else:
        seats, layers = _with(now.seats, now.due, seat), (*now.layers, now.due)
        yield from _pass_on(written, seats, layers, now.play.add(real))


def _pass_on(
    written: _Written, seats: tuple[Seat, ...], layers: tuple[int, ...], play: Play
) -> Iterator[Reading | _DeadEnd]:
    """Give the turn to the next seat that might play, or suppose that it says go."""
    laid, at_end = written.cards[len(layers) - 1], len(layers) == len(written.cards)
    turn = next_turn(seats, play, layers[-1], written.single_count)
    reading = Reading(seats, layers, turn.seat, turn.play)
    if turn.go is not None or turn.seat is None:
        yield from _lay(written, reading)
        return
    seat = seats[turn.seat]
    stuck = seat._replace(allowed=seat.allowed & ~cards_that_fit(play.total))
    can_go = bool(stuck.allowed) and not stuck.mask & play.fitting
    gone = _pass_on(written, _with(seats, turn.seat, stuck), layers, play) if can_go else iter(())
    owes_go = laid.gos > len(turn.stuck)
    if at_end and (written.closed or owes_go):
        yield from gone
    # A go too many is harmless when the turn has come back to the same seat.
    if owes_go and turn.seat != layers[-1]:
        who = name_of(turn.seat, written.names)
        why = f"{who} cannot say go on {play.total}, holding a card that fits"
        yield _DeadEnd(len(layers), fault_at(laid.column, why))
    else:
        yield from _lay(written, reading)
    yield from gone


def _after_laying(card: KnownCard, seat: Seat, seats: Sequence[Seat]) -> Seat | None:
    """Return a seat as it is when it has laid a card, or None if it cannot have held it."""
    if card.card and card not in seat.left and any(card in other.left for other in seats):
        return None
    hand = holding_each(seat.hand, [*seat.laid, card])
    if hand is None or (
        hand.count(UNKNOWN) < seat.hand.count(UNKNOWN) and not card.mask & seat.allowed
    ):
        return None
    return Seat(tuple(hand), (*seat.laid, card), seat.allowed)


def _with(seats: tuple[Seat, ...], number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:number], seat, *seats[number + 1 :])


def _not_held(card: KnownCard, seats: Sequence[Seat], due: int, names: Sequence[str]) -> str:
    who = name_of(due, names)
    for number, seat in enumerate(seats):
        if any(card in (held, rank_alone(held.rank)) for held in seat.left):
            return f"{name_of(number, names)} holds {card}, but it is {who}'s turn"
    if UNKNOWN in seats[due].left:
        return f"{who} said go, and so cannot hold {card}"
    if any(UNKNOWN in seat.left for seat in seats):
        return f"it is {who}'s turn, and {who if names else 'it'} does not hold {card}"
    return f"nobody has a {card} left to play: {who} does not hold it"

"""Work out who laid each card of a written play, when some hands are not known.

Turns alternate unless a go is written or the line fits no other way. A hidden hand may or may not
have had to say go, so this is a depth-first search, and each answer is a *reading* of the play. It
only proposes seats, by the rule in ``scoring.next_turn``. The reducer then judges them.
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

    hand: KnownCards  # the whole hand; an unknown card is filled in once it is laid
    laid: KnownCards = ()
    allowed: int = UNKNOWN.mask  # a bit mask of what an unknown card could be, given its gos

    @property
    def left(self) -> KnownCards:
        """The cards not laid yet."""
        return left_after(self.hand, self.laid)

    @property
    def mask(self) -> int:
        """A bit mask of every card, in any suit, of the ranks that the seat may still hold."""
        bits = 0
        for card in self.left:
            bits |= self.allowed if card is UNKNOWN else rank_alone(card.rank).mask
        return bits

    @property
    def known_mask(self) -> int:
        """Like :attr:`mask`, but only for the ranks that the seat is known to hold."""
        return self._replace(allowed=0).mask


class PlayReading(NamedTuple):
    """One way to read the play, as far as some card."""

    seats: tuple[Seat, ...]
    layers: tuple[int, ...]  # who laid each card
    due: int | None  # who is to lay next, or None if the play is over
    play: Play  # the count so far, in stand-ins of the right ranks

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
        """For each unknown card, in order of seat, a bit mask of what it could be.

        The seat that is due must have a card that fits. If no known card does, an unknown one must.
        """
        limits, fits = [], cards_that_fit(self.play.total)
        for number, seat in enumerate(self.seats):
            own = [seat.allowed] * seat.hand.count(UNKNOWN)
            if own and number == self.due and not seat.known_mask & fits:
                own[0] &= fits
            limits += own
        return tuple(limits)


class _DeadEnd(NamedTuple):
    """A reading that failed. If all fail, the error of the one that got furthest is raised."""

    reached: float  # how many cards it got through; half a card less if its error is a poor guess
    error: NotationError


class _WrittenPlay(NamedTuple):
    """What stays the same throughout the search. See :func:`readings`."""

    cards: Sequence[Laid]
    stand_ins: Sequence[Card]  # a real card of the right rank for each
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
) -> Iterator[PlayReading]:
    """Yield the readings of a ``play``, likeliest first, or raise if there is none.

    ``hands`` are by seat, and the seat ``leader`` lays first. ``single_count`` is as in the rules.
    With ``closed``, the readings in which the last card ends its count come first. The players'
    ``names`` are for messages.
    """
    ranks = [rank_alone(laid.card.rank) for laid in play]
    if fault := first_too_many(ranks):
        place, why = fault
        raise fault_at(play[place].column, why)
    real = cards_for([card.rank for card in ranks]) if play else ()
    start = PlayReading(tuple([Seat(tuple(sorted(hand))) for hand in hands]), (), leader, NEW_COUNT)
    dead_ends, any_read = [], False
    for found in _lay(_WrittenPlay(play, real, names, single_count, closed), start):
        if isinstance(found, PlayReading):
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


def _lay(written: _WrittenPlay, now: PlayReading) -> Iterator[PlayReading | _DeadEnd]:
    """Yield every way to finish the reading ``now``, whose seat that is due lays the next card."""
    place = len(now.layers)
    if place == len(written.cards):
        yield now
        return
    card, column = written.cards[place].card, written.cards[place].column
    if now.due is None:
        yield _DeadEnd(place, fault_at(column, f"the play is over before {card}"))
        return
    seat, stand_in = _after_laying(card, now.seats[now.due], now.seats), written.stand_ins[place]
    if seat is None:
        yield _DeadEnd(place, fault_at(column, _not_held(card, now.seats, now.due, written.names)))
    elif not now.play.accepts(stand_in):
        who = name_of(now.due, written.names)
        why = f"{card} would take the count from {now.play.total} over 31"
        why += f", and {who} has a card that fits"
        # If no known card fits, the seat probably said go, and that reading's error is better.
        surely_fits = now.seats[now.due].known_mask & now.play.fitting
        yield _DeadEnd(place if surely_fits else place - 0.5, fault_at(column, why))
    else:
        seats, layers = _with_seat(now.seats, now.due, seat), (*now.layers, now.due)
        yield from _pass_on(written, seats, layers, now.play.add(stand_in))


def _pass_on(
    written: _WrittenPlay, seats: tuple[Seat, ...], layers: tuple[int, ...], play: Play
) -> Iterator[PlayReading | _DeadEnd]:
    """Yield every way to finish a reading, just after the last of ``layers`` has laid a card.

    The next seat that might have a card to fit ``play`` either has the turn, or says go.
    """
    turn = next_turn(seats, play, layers[-1], written.single_count)
    reading = PlayReading(seats, layers, turn.seat, turn.play)
    if turn.go is not None or turn.seat is None:  # the count is over, so nobody else says go
        yield from _lay(written, reading)
        return
    seat = seats[turn.seat]
    stuck = seat._replace(allowed=seat.allowed & ~cards_that_fit(play.total))
    # This is an iterator, so its readings are yielded only once: either first or last.
    after_a_go: Iterator[PlayReading | _DeadEnd] = iter(())
    if stuck.allowed and not stuck.mask & play.fitting:
        after_a_go = _pass_on(written, _with_seat(seats, turn.seat, stuck), layers, play)
    laid = written.cards[len(layers) - 1]
    owes_go = laid.gos > len(turn.stuck)  # more gos are written than have been accounted for
    if len(layers) == len(written.cards) and (written.closed or owes_go):
        yield from after_a_go
    # A go too many is harmless when the turn has come back to the same seat.
    if owes_go and turn.seat != layers[-1]:
        who = name_of(turn.seat, written.names)
        why = f"{who} cannot say go on {play.total}, holding a card that fits"
        yield _DeadEnd(len(layers), fault_at(laid.column, why))
    else:
        yield from _lay(written, reading)
    yield from after_a_go


def _after_laying(card: KnownCard, seat: Seat, seats: Sequence[Seat]) -> Seat | None:
    """Return ``seat``, one of ``seats``, after it lays ``card``; or None if it cannot hold that."""
    if card.card and card not in seat.left and any(card in other.left for other in seats):
        return None  # another seat holds this very card
    hand = holding_each(seat.hand, [*seat.laid, card])
    if hand is None:
        return None
    was_unknown = hand.count(UNKNOWN) < seat.hand.count(UNKNOWN)
    if was_unknown and not card.mask & seat.allowed:
        return None  # the seat said go when this card would have fitted
    return Seat(tuple(hand), (*seat.laid, card), seat.allowed)


def _with_seat(seats: tuple[Seat, ...], number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:number], seat, *seats[number + 1 :])


def _not_held(card: KnownCard, seats: Sequence[Seat], due: int, names: Sequence[str]) -> str:
    """Return a message that says why the seat ``due`` cannot have laid ``card``."""
    who = name_of(due, names)
    for number, seat in enumerate(seats):
        if any(card in (held, rank_alone(held.rank)) for held in seat.left):
            return f"{name_of(number, names)} holds {card}, but it is {who}'s turn"
    if UNKNOWN in seats[due].left:
        return f"{who} said go, and so cannot hold {card}"
    if any(UNKNOWN in seat.left for seat in seats):
        return f"it is {who}'s turn, and {who if names else 'it'} does not hold {card}"
    return f"nobody has a {card} left to play: {who} does not hold it"

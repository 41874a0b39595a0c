"""Work out who laid each card of a written play, when some hands are not known.

Turns alternate unless a go is written or the line fits no other way. A hidden hand may or may not
have had to say go, so this is a depth-first search, and each answer is a *reading* of the play. The
rule for whose turn it is comes from ``scoring.next_turn``.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage._partial import (
    UNKNOWN,
    AnyCard,
    AnyCards,
    as_held,
    counts_of,
    first_too_many,
    holding_each,
    left_after,
    peg_last,
    rank_alone,
)
from cribbage.cards import cards_that_fit, total_of
from cribbage.errors import NotationError, fault_at
from cribbage.notation._lines import Laid, name_of
from cribbage.scoring import Turn, next_turn


class Seat(NamedTuple):
    """One hand, part-way through the play."""

    hand: AnyCards  # the whole hand; an unknown card is filled in once it is laid
    laid: AnyCards = ()
    allowed: int = UNKNOWN.mask  # a bit mask of what an unknown card could be, given its gos

    @property
    def left(self) -> AnyCards:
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
    turns: tuple[Turn, ...]  # what followed each card
    due: int | None  # who is to lay next, or None if the play is over
    play: AnyCards  # the count so far

    @property
    def hands(self) -> tuple[AnyCards, ...]:
        return tuple([seat.hand for seat in self.seats])

    @property
    def laid(self) -> AnyCards:
        """The cards laid, each with its suit if only one is possible."""
        hands = [iter(as_held(seat.hand, seat.laid)) for seat in self.seats]
        return tuple([next(hands[seat]) for seat in self.layers])

    def fits(self, rest: Sequence[AnyCard]) -> bool:
        """Say whether the ``rest`` of the pack has cards for the unknown ones, to explain the gos.

        The seat that is due must have a card that fits. If no known card does, an unknown one must.
        """
        limits, fitting = [], cards_that_fit(total_of(self.play))
        for number, seat in enumerate(self.seats):
            own = [seat.allowed] * seat.hand.count(UNKNOWN)
            if own and number == self.due and not seat.known_mask & fitting:
                own[0] &= fitting
            limits += own
        # A go rules out low cards. So the most limited goes first, and each takes the highest card.
        free = list(reversed(rest))
        for limit in sorted(limits, key=lambda mask: mask & -mask, reverse=True):
            card = next((each for each in free if each.mask & limit), None)
            if card is None:
                return False
            free.remove(card)
        return True


class _DeadEnd(NamedTuple):
    """A reading that failed. If all fail, the error of the one that got furthest is raised."""

    reached: float  # how many cards it got through; half a card less if its error is a poor guess
    error: NotationError


class _WrittenPlay(NamedTuple):
    """What stays the same throughout the search. See :func:`readings`."""

    cards: Sequence[Laid]
    names: Sequence[str]
    single_count: bool
    closed: bool


def readings(
    play: Sequence[Laid],
    hands: Sequence[AnyCards],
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
    start = PlayReading(tuple([Seat(tuple(sorted(hand))) for hand in hands]), (), (), leader, ())
    dead_ends, any_read = [], False
    for found in _lay(_WrittenPlay(play, names, single_count, closed), start):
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
    count = counts_of([laid.card for laid in play])[-1]
    return play[-1].points == peg_last(count).total + 1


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
    seat = _after_laying(card, now.seats[now.due], now.seats)
    fitting = cards_that_fit(total_of(now.play))
    if seat is None:
        yield _DeadEnd(place, fault_at(column, _not_held(card, now.seats, now.due, written.names)))
    elif not card.mask & fitting:
        who = name_of(now.due, written.names)
        why = f"{card} would take the count from {total_of(now.play)} over 31"
        why += f", and {who} has a card that fits"
        # If no known card fits, the seat probably said go, and that reading's error is better.
        surely_fits = now.seats[now.due].known_mask & fitting
        yield _DeadEnd(place if surely_fits else place - 0.5, fault_at(column, why))
    else:
        now = now._replace(layers=(*now.layers, now.due), play=(*now.play, card))
        yield from _pass_on(written, _with_seat(now, now.layers[-1], seat))


def _pass_on(written: _WrittenPlay, now: PlayReading) -> Iterator[PlayReading | _DeadEnd]:
    """Yield every way to finish the reading ``now``, just after its last card is laid.

    The next seat that might have a card that fits either has the turn, or says go.
    """
    seats, layers, total = now.seats, now.layers, total_of(now.play)
    turn = next_turn(seats, now.play, total, layers[-1], written.single_count)
    play = now.play if turn.go is None else ()
    reading = PlayReading(seats, layers, (*now.turns, turn), turn.seat, play)
    if turn.go is not None or turn.seat is None:  # the count is over, so nobody else says go
        yield from _lay(written, reading)
        return
    seat = seats[turn.seat]
    stuck = seat._replace(allowed=seat.allowed & ~cards_that_fit(total))
    # This is an iterator, so its readings are yielded only once: either first or last.
    after_a_go: Iterator[PlayReading | _DeadEnd] = iter(())
    if stuck.allowed and not stuck.mask & cards_that_fit(total):
        after_a_go = _pass_on(written, _with_seat(now, turn.seat, stuck))
    laid = written.cards[len(layers) - 1]
    owes_go = laid.gos > len(turn.stuck)  # more gos are written than have been accounted for
    if len(layers) == len(written.cards) and (written.closed or owes_go):
        yield from after_a_go
    # A go too many is harmless when the turn has come back to the same seat.
    if owes_go and turn.seat != layers[-1]:
        who = name_of(turn.seat, written.names)
        why = f"{who} cannot say go on {total}, holding a card that fits"
        yield _DeadEnd(len(layers), fault_at(laid.column, why))
    else:
        yield from _lay(written, reading)
    yield from after_a_go


def _after_laying(card: AnyCard, seat: Seat, seats: Sequence[Seat]) -> Seat | None:
    """Return ``seat``, one of ``seats``, after it lays ``card``; or None if it cannot hold that."""
    if (
        card.suit is not None
        and card not in seat.left
        and any(card in other.left for other in seats)
    ):
        return None  # another seat holds this very card
    hand = holding_each(seat.hand, [*seat.laid, card])
    if hand is None:
        return None
    was_unknown = hand.count(UNKNOWN) < seat.hand.count(UNKNOWN)
    if was_unknown and not card.mask & seat.allowed:
        return None  # the seat said go when this card would have fitted
    return Seat(tuple(hand), (*seat.laid, card), seat.allowed)


def _with_seat(now: PlayReading, number: int, seat: Seat) -> PlayReading:
    return now._replace(seats=(*now.seats[:number], seat, *now.seats[number + 1 :]))


def _not_held(card: AnyCard, seats: Sequence[Seat], due: int, names: Sequence[str]) -> str:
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

"""Every turn of the play, as both seats see it, in arrays that compiled code can walk.

At a turn, a seat lays a rank or says go. Many sequences of cards lead to the same turn, so each
turn is kept once. The strategy has its own entries for every sequence: one for each rank that can
be laid, with each set of ranks that can be left beside it. ``starts`` says where they lie.

A play for points pays each seat what it pegs. A race pays nothing until the play or the game is
over, and then pays each seat its chance of winning, in percent.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from cribbage._models import Count, count_of

DEALER, PONE = 0, 1
NO_MOVE = -1
A_WIN = 100  # what a race pays for it

Integers = NDArray[np.int64]
Pair = tuple[int, int]


class Race(NamedTuple):
    """A play for the game. Holes to go are the dealer's, and then the pone's."""

    holes: Pair  # at the lead
    chance: Callable[[int, int], float]  # that the dealer wins, by the holes when the play is over


class Tree(NamedTuple):
    """The turns of the play, as arrays.

    A rank is given by its index among the pack's ranks. A move is a rank, or one more than the last
    rank for a go.
    """

    seat: Integers  # by turn: who acts
    left: Integers  # by turn and seat: how many cards are held
    fitting: Integers  # by turn: how many ranks fit, or 0 if the play is over
    following: Integers  # by turn and move: the next turn
    pegs: NDArray[np.int8]  # by turn, move and seat: what is paid, with any go
    starts: Integers  # by turn and move: where the next turn's entries start, from this one's
    # With no more than a card each. By turn, seat, the other's rank and its own: what each is paid.
    last_pegs: NDArray[np.int8]
    holdings: Integers  # by size: how many sets of ranks there are
    joined: Integers  # by size, rank and set: the index of the set with that rank added
    cards: Integers  # by size and set: its ranks, lowest first
    copies: NDArray[np.float64]  # by size, rank and set: how many of that rank it has


def sets_of(ranks: Sequence[int], size: int) -> list[tuple[int, ...]]:
    """Return every set of ``size`` of these ``ranks``, in the order of the solver's arrays."""
    return list(combinations_with_replacement(ranks, size))


def grow(ranks: Sequence[int], kept: int, race: Race | None = None) -> tuple[Tree, int, int]:
    """Return the tree for a pack of these ranks, its first turn, and its number of entries."""
    sets = [sets_of(range(len(ranks)), size) for size in range(kept + 1)]
    go = len(ranks)
    turns = []  # each has a turn's entry for the first six fields of Tree
    entries: list[int] = []  # by turn: how many it has, with all that follow it

    def onward(
        points: int, count: Count, last: int, left: Pair, stuck: frozenset[int], holes: Pair
    ) -> tuple[int, Pair]:
        """Return the next turn once ``last`` has pegged ``points``, and what is paid on the way.

        ``last`` is the seat that laid last, ``left`` is how many cards each seat holds, and
        ``stuck`` has the seats that have said go. ``holes`` change only in a race.
        """
        holes, paid = _plus(holes, last, -points if race else 0), (0, 0)
        seats = [s for s in (1 - last, last) if left[s] and s not in stuck]
        if min(holes) <= 0 or not (seats or count.total):
            turn, paid = the_end(left), paid_at(holes)
        elif not seats or count.highest < ranks[0]:
            turn, paid = onward(count.go, count_of(), last, left, frozenset(), holes)
        else:
            turn = turn_of(seats[0], count, last, left, stuck, holes)
        return turn, _plus(paid, last, 0 if race else points)

    @cache
    def turn_of(
        seat: int, count: Count, last: int, left: Pair, stuck: frozenset[int], holes: Pair
    ) -> int:
        fewer = _plus(left, seat, -1)
        moves = {
            move: onward(count.points[rank], count.after(rank), seat, fewer, stuck, holes)
            for move, rank in enumerate(ranks)
            if rank <= count.highest
        }
        fitting = len(moves)
        if fitting < len(ranks):
            moves[go] = onward(0, count, last, left, stuck | {seat}, holes)
        return new_turn(seat, left, fitting, moves)

    @cache
    def the_end(left: Pair) -> int:
        return new_turn(DEALER, left, 0, {})

    @cache
    def paid_at(holes: Pair) -> Pair:
        if not race:
            return 0, 0
        dealers = round(A_WIN * race.chance(*holes))
        return dealers, A_WIN - dealers

    def new_turn(seat: int, left: Pair, fitting: int, moves: dict[int, tuple[int, Pair]]) -> int:
        every_move = [moves.get(move, (NO_MOVE, (0, 0))) for move in range(go + 1)]
        following, pegs = zip(*every_move, strict=True)
        # This turn's own entries come first. A seat's last card needs none.
        size = fitting * len(sets[left[seat] - 1]) if left[seat] > 1 else 0
        starts = []
        for turn in following:
            starts.append(size)
            size += 0 if turn == NO_MOVE else entries[turn]
        turns.append((seat, left, fitting, following, pegs, starts))
        entries.append(size)
        return len(turns) - 1

    holes = race.holes if race else (1, 1)
    first, _ = onward(0, count_of(), DEALER, (kept, kept), frozenset(), holes)
    seat, left, fitting, following, pegs, starts = map(np.array, zip(*turns, strict=True))
    pegs = pegs.astype(np.int8)
    last_pegs = _last_pegs(seat, left, following, pegs)
    tree = Tree(seat, left, fitting, following, pegs, starts, last_pegs, *_index(sets))
    return tree, first, entries[first]


def _plus(pair: Pair, seat: int, more: int) -> Pair:
    """Return a number for each seat, with ``more`` added to that of ``seat``."""
    return (pair[0], pair[1] + more) if seat else (pair[0] + more, pair[1])


def _index(
    sets: list[list[tuple[int, ...]]],
) -> tuple[Integers, Integers, Integers, NDArray[np.float64]]:
    """Return the tree's ``holdings``, ``joined``, ``cards`` and ``copies``."""
    joined = np.zeros((len(sets), len(sets[1]), len(sets[-1])), np.int64)
    cards, copies = (
        np.zeros((len(sets), len(sets[-1]), len(sets)), np.int64),
        np.zeros(joined.shape),
    )
    for size in range(1, len(sets)):
        indexes = {held: index for index, held in enumerate(sets[size])}
        cards[size, : len(indexes), :size] = sets[size]
        for rank in range(len(sets[1])):
            rests = sets[size - 1]
            joined[size - 1, rank, : len(rests)] = [indexes[*sorted((*r, rank))] for r in rests]
            copies[size, rank, : len(indexes)] = [held.count(rank) for held in indexes]
    return np.array([len(each) for each in sets]), joined, cards, copies


@njit()  # type: ignore[untyped-decorator]
def _last_pegs(
    seat: Integers, left: Integers, following: Integers, pegs: NDArray[np.int8]
) -> NDArray[np.int8]:
    """Return the tree's ``last_pegs``, by playing out every two last cards in advance.

    With no more than a card each, neither seat has a decision to make.
    """
    go = following.shape[1] - 1
    found = np.zeros((len(seat), 2, go, go, 2), np.int8)
    for first in np.flatnonzero((left[:, 0] <= 1) & (left[:, 1] <= 1)):
        for held in np.ndindex(go, go):
            turn = first
            while following[turn, 0] != NO_MOVE:
                move = held[seat[turn]] if following[turn, held[seat[turn]]] != NO_MOVE else go
                for me, whose in np.ndindex(2, 2):
                    found[first, me, held[1 - me], held[me], whose] += pegs[turn, move, me ^ whose]
                turn = following[turn, move]
    return found

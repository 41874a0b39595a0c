"""Every turn of the play, as both seats see it, in arrays that compiled code can walk.

At a turn, a seat lays a rank or says go. Many sequences of cards lead to the same turn, so each
turn is kept once. The strategy has its own entries for every sequence: one for each rank that can
be laid, with each set of ranks that can be left beside it. ``starts`` says where they lie.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from cribbage._models import Count, count_of

DEALER, PONE = 0, 1
OVER = 0  # the turn that stands for the end of the play
NO_MOVE = -1

Integers = NDArray[np.int64]
Pair = tuple[int, int]


class Tree(NamedTuple):
    """The turns of the play, as arrays.

    A rank is given by its index among the pack's ranks. A move is a rank, or one more than the last
    rank for a go.
    """

    seat: Integers  # by turn: who acts
    left: Integers  # by turn and seat: how many cards are held
    fitting: Integers  # by turn: how many ranks fit
    following: Integers  # by turn and move: the next turn
    pegs: NDArray[np.int8]  # by turn, move and seat: the points pegged, with any go
    starts: Integers  # by turn and move: where the next turn's entries start, from this one's
    # With no more than a card each. By turn, seat, the other's rank and its own: what each pegs.
    last_pegs: NDArray[np.int8]
    holdings: Integers  # by size: how many sets of ranks there are
    joined: Integers  # by size, rank and set: the index of the set with that rank added
    lowest: Integers  # by size and set: its lowest rank


def sets_of(ranks: Sequence[int], size: int) -> list[tuple[int, ...]]:
    """Return every set of ``size`` of these ``ranks``, in the order of the solver's arrays."""
    return list(combinations_with_replacement(ranks, size))


def grow(ranks: Sequence[int], kept: int) -> tuple[Tree, int, int]:
    """Return the tree for a pack of these ranks, its first turn, and its number of entries."""
    sets = [sets_of(range(len(ranks)), size) for size in range(kept + 1)]
    go = len(ranks)
    # Each has a turn's entry for the first six fields of Tree. The first stands for OVER.
    turns = [(0, (0, 0), 0, [NO_MOVE] * (go + 1), [(0, 0)] * (go + 1), [0] * (go + 1))]
    entries = [0]  # by turn: how many it has, with all that follow it

    @cache
    def next_turn(count: Count, last: int, left: Pair, stuck: frozenset[int]) -> tuple[int, int]:
        """Return the next turn's index, and any points for a go that ``last`` pegs on the way.

        ``last`` is the seat that laid last, ``left`` is how many cards each seat holds, and
        ``stuck`` has the seats that have said go. A turn is added when it is first reached.
        """
        seats = [s for s in (1 - last, last) if left[s] and s not in stuck]
        if not seats or count.highest < ranks[0]:
            if not any(left):
                return OVER, count.go
            lead, _ = next_turn(count_of(), last, left, frozenset())
            return lead, count.go
        seat, fitting = seats[0], sum(rank <= count.highest for rank in ranks)
        fewer = (left[0], left[1] - 1) if seat else (left[0] - 1, left[1])
        following, pegs = [NO_MOVE] * (go + 1), [(0, 0)] * (go + 1)
        for move, rank in enumerate(ranks[:fitting]):
            following[move], for_go = next_turn(count.after(rank), seat, fewer, stuck)
            pegs[move] = _to_seat(seat, count.points[rank] + for_go)
        if fitting < len(ranks):
            following[go], for_go = next_turn(count, last, left, stuck | {seat})
            pegs[go] = _to_seat(last, for_go)
        # This turn's own entries come first. A seat's last card needs none.
        size = fitting * len(sets[left[seat] - 1]) if left[seat] > 1 else 0
        starts = []
        for turn in following:
            starts.append(size)
            size += 0 if turn == NO_MOVE else entries[turn]
        turns.append((seat, left, fitting, following, pegs, starts))
        entries.append(size)
        return len(turns) - 1, 0

    first, _ = next_turn(count_of(), DEALER, (kept, kept), frozenset())
    seat, left, fitting, following, pegs, starts = map(np.array, zip(*turns, strict=True))
    pegs = pegs.astype(np.int8)
    last_pegs = _last_pegs(seat, left, following, pegs)
    tree = Tree(seat, left, fitting, following, pegs, starts, last_pegs, *_index(sets))
    return tree, first, entries[first]


def _to_seat(seat: int, points: int) -> Pair:
    """Return each seat's points, when ``seat`` pegs ``points``."""
    return (0, points) if seat else (points, 0)


def _index(sets: list[list[tuple[int, ...]]]) -> tuple[Integers, Integers, Integers]:
    """Return the tree's ``holdings``, ``joined`` and ``lowest``."""
    joined = np.zeros((len(sets), len(sets[1]), len(sets[-1])), np.int64)
    lowest = np.zeros((len(sets), len(sets[-1])), np.int64)
    for size in range(1, len(sets)):
        indexes = {held: index for index, held in enumerate(sets[size])}
        lowest[size, : len(indexes)] = [held[0] for held in indexes]
        for rank in range(len(sets[1])):
            rests = sets[size - 1]
            joined[size - 1, rank, : len(rests)] = [indexes[*sorted((*r, rank))] for r in rests]
    return np.array([len(each) for each in sets]), joined, lowest


@njit()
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
            while turn != OVER:
                move = held[seat[turn]] if following[turn, held[seat[turn]]] != NO_MOVE else go
                for me, whose in np.ndindex(2, 2):
                    found[first, me, held[1 - me], held[me], whose] += pegs[turn, move, me ^ whose]
                turn = following[turn, move]
    return found

"""Walk every sequence of cards for one seat, with all its possible holdings at once.

Going down, ``reach`` has the weight of each holding that the other seat may have left. Coming back,
each of our holdings has three sums over those: the weight, our points, and theirs.

A holding starts with its keep rate, divided by the factorial of each repeated rank. Each card laid
then multiplies the weight by the number of its rank that are unseen. Over a whole play, that gives
the ways to deal both hands from one pack.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tools.solver._tree import NO_MOVE, Integers, Tree

WEIGHT, OURS, THEIRS = 0, 1, 2

Floats = NDArray[np.float64]
Values = NDArray[np.float32]
F = TypeVar("F", bound=Callable[..., object])

# Counting references to arrays would take most of the time. Without it, nothing can be allocated.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract"},
}


def compiled(function: F) -> F:
    """Return ``function`` compiled by Numba."""
    return cast(F, njit(**_OPTIONS)(function))


class Walker(NamedTuple):
    """What stays the same through one walk, and the arrays that it works in."""

    seat: int  # whose holdings are valued
    values: Values  # both seats' strategy: the net points that each card should bring
    spread: float  # a card is laid with odds of exp(value / spread)
    step: float  # how far to move this seat's values towards those that the walk finds
    best_reply: bool  # whether this seat lays its best card, instead of following the strategy
    unseen: Integers  # by rank: how many cards have not been seen
    ours: Integers  # by rank: the most that this seat may hold, which saves walking the rest
    # Room to work in, for each depth of the walk.
    found: Floats  # by move: the sums that it brings back
    likely: Floats  # by move: how likely it is, with each set left; then the reach after it


@compiled
def walk(
    tree: Tree,
    walker: Walker,
    turn: int,
    at: int,
    floor: int,
    depth: int,
    reach: Floats,
    sums: Floats,
) -> None:
    """Fill in ``sums`` for each of our holdings, from ``turn`` to the end of the play.

    Args:
        at: Where the turn's entries start in the strategy's values.
        floor: The lowest rank that we may hold, given our gos.
        depth: The moves since the walk began, which picks the arrays to work in.
        reach: The weight of each holding that the other seat may have.
    """
    me, seat, unseen = walker.seat, tree.seat[turn], walker.unseen
    size, fitting, go = tree.left[turn, seat], tree.fitting[turn], len(unseen)
    found, likely = walker.found[depth], walker.likely[depth]
    sums[: tree.holdings[tree.left[turn, me]]] = 0
    if tree.left[turn, 0] <= 1 and tree.left[turn, 1] <= 1:
        _last_cards(tree, turn, me, unseen, reach, sums)
        return
    if not fitting:
        _weigh_unlaid(tree, turn, me, unseen, reach, likely, sums)
        return
    if seat != me:
        chances(tree, walker.values, walker.spread, turn, at, likely)
    for move in range(go + 1):
        following, lays = tree.following[turn, move], move < go
        if following == NO_MOVE:
            continue
        holdings, after = tree.holdings[tree.left[following, me]], found[move]
        # Our own move leaves the weights of their holdings as they are. Theirs narrows them.
        if seat == me:
            onward, possible = reach, not lays or (move >= floor and walker.ours[move] > 0)
        else:
            onward = likely[move]
            possible = narrow(tree, turn, move, reach, onward)
        copies = unseen[move] if lays else 1  # the cards of that rank which it could be
        if not (possible and copies):
            after[:holdings] = 0
            continue
        if lays:
            unseen[move] -= 1
        lowest = max(floor, fitting) if seat == me and not lays else floor
        start = at + tree.starts[turn, move]
        walk(tree, walker, following, start, lowest, depth + 1, onward, after)
        if lays:
            unseen[move] += 1
        we, they = tree.pegs[turn, move, me], tree.pegs[turn, move, 1 - me]
        for held in range(holdings):
            after[held, OURS] += we * after[held, WEIGHT]
            after[held, THEIRS] += they * after[held, WEIGHT]
            for part in range(3):
                after[held, part] *= copies
                # Add their moves, and our go where it is forced. _choose adds our cards.
                if seat != me or (not lays and tree.cards[size, held, 0] >= fitting):
                    sums[held, part] += after[held, part]
    if seat == me:
        _choose(tree, walker, turn, at, found, likely, sums)


@compiled
def chances(tree: Tree, values: Values, spread: float, turn: int, at: int, likely: Floats) -> None:
    """Fill ``likely`` with the chance of laying each rank, by rank and by the set left.

    The chances are a softmax of the ``values`` for ``turn``, whose entries start ``at``.
    """
    size, fitting = tree.left[turn, tree.seat[turn]], tree.fitting[turn]
    rests, joined, totals = tree.holdings[size - 1], tree.joined[size - 1], likely[-1]
    totals[: tree.holdings[size]] = 0
    for rank in range(fitting):
        for rest in range(rests):
            odds = np.exp(values[at + rank * rests + rest] / spread) if size > 1 else 1.0
            likely[rank, rest] = odds
            totals[joined[rank, rest]] += odds
    for rank in range(fitting):
        for rest in range(rests):
            likely[rank, rest] /= totals[joined[rank, rest]]


@compiled
def narrow(tree: Tree, turn: int, move: int, reach: Floats, likely: Floats) -> bool:
    """Turn ``likely``, the chances of ``move``, into the weight of each holding left after it.

    ``reach`` has the weights before the move. Return whether any holding makes the move.
    """
    size, fitting, total = tree.left[turn, tree.seat[turn]], tree.fitting[turn], 0.0
    for held in range(tree.holdings[size - 1 if move < fitting else size]):
        if move < fitting:
            likely[held] *= reach[tree.joined[size - 1, move, held]]
        else:
            likely[held] = reach[held] if tree.cards[size, held, 0] >= fitting else 0.0
        total += likely[held]
    return total > 0


@compiled
def _choose(
    tree: Tree, walker: Walker, turn: int, at: int, found: Floats, likely: Floats, sums: Floats
) -> None:
    """Update our values from the sums ``found`` for each card, and add those laid to ``sums``.

    For a best reply, a holding takes its best card's sums. Otherwise it takes each card's, times
    the chance of laying it.
    """
    size, fitting = tree.left[turn, walker.seat], tree.fitting[turn]
    rests, joined, values = tree.holdings[size - 1], tree.joined[size - 1], walker.values
    for rank in range(fitting):
        for rest in range(rests):
            each, entry = found[rank, rest], at + rank * rests + rest
            if each[WEIGHT] == 0:
                continue
            if walker.step and size > 1:
                values[entry] += walker.step * (_net(each) - values[entry])
            best = sums[joined[rank, rest]]
            if walker.best_reply and (best[WEIGHT] == 0 or _net(each) > _net(best)):
                for part in range(3):
                    best[part] = each[part]
    if not walker.best_reply:
        chances(tree, values, walker.spread, turn, at, likely)
        for rank in range(fitting):
            for rest in range(rests):
                for part in range(3):
                    sums[joined[rank, rest], part] += likely[rank, rest] * found[rank, rest, part]


@compiled
def _net(sums: Floats) -> float:
    """Return the mean net points, from one holding's three sums."""
    return float((sums[OURS] - sums[THEIRS]) / sums[WEIGHT])


@compiled
def _last_cards(
    tree: Tree, turn: int, me: int, unseen: Integers, reach: Floats, sums: Floats
) -> None:
    """Fill in ``sums`` for the seat ``me``, when neither seat has more than one card."""
    we_hold, they_hold = tree.left[turn, me], tree.left[turn, 1 - me]
    pegs = tree.last_pegs[turn, me]
    for theirs in range(tree.holdings[they_hold]):
        if reach[theirs] == 0:
            continue
        weight = reach[theirs] * (unseen[theirs] if they_hold else 1)
        for ours in range(tree.holdings[we_hold]):
            # If their card has the rank of ours, there is one fewer for ours to be.
            each = weight * (unseen[ours] - (they_hold & (ours == theirs)) if we_hold else 1)
            sums[ours, WEIGHT] += each
            sums[ours, OURS] += each * pegs[theirs, ours, 0]
            sums[ours, THEIRS] += each * pegs[theirs, ours, 1]


@compiled
def _weigh_unlaid(
    tree: Tree, turn: int, me: int, unseen: Integers, reach: Floats, work: Floats, sums: Floats
) -> None:
    """Fill in the weights in ``sums`` for the seat ``me``, when the game ends with cards in hand.

    It deals their cards and then ours. ``work[n]`` has the weight of each of their holdings, once
    n cards of ours are dealt. Our holdings are in order, so each shares those with the one before.
    """
    we_hold, they_hold = tree.left[turn, me], tree.left[turn, 1 - me]
    holdings, ours, copies = tree.holdings[they_hold], tree.cards[we_hold], tree.copies[they_hold]
    for theirs in range(holdings):
        work[0, theirs] = reach[theirs]
        for place in range(they_hold):
            work[0, theirs] *= max(0, _left_for(tree.cards[they_hold, theirs], place, unseen))
    for held in range(tree.holdings[we_hold]):
        is_shared = held > 0
        for place in range(we_hold):
            rank, left = ours[held, place], _left_for(ours[held], place, unseen)
            is_shared = is_shared and rank == ours[held - 1, place]
            for theirs in range(0 if is_shared else holdings):
                work[place + 1, theirs] = work[place, theirs] * max(0, left - copies[rank, theirs])
        weight = 0.0
        for theirs in range(holdings):
            weight += work[we_hold, theirs]
        sums[held, WEIGHT] = weight


@compiled
def _left_for(ranks: Integers, place: int, unseen: Integers) -> int:
    """Return how many ``unseen`` cards ``ranks[place]`` could be, after the ranks before it."""
    left: int = unseen[ranks[place]]
    for earlier in range(place):
        left -= ranks[earlier] == ranks[place]
    return left

"""A strategy for both seats, how to improve it, and what can be asked of it.

Suits don't matter in the play, so each seat has one of 1,820 holdings, and all else is public. Each
round goes through every sequence of cards, and moves each card's value towards what the card really
brings. The solved players lay a card with a chance in proportion to ``exp(value / spread)``. The
expert assumes the same softmax of its opponent, so the two agree.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from cribbage import Suit
from cribbage._models import Ranks
from tools.solver._tree import DEALER, PONE, Race, grow, sets_of
from tools.solver._walk import OURS, THEIRS, WEIGHT, Floats, Walker, chances, narrow, walk


class Line(NamedTuple):
    """A sequence of cards and gos, from the lead."""

    turn: int  # the turn of the tree that it leads to
    at: int  # where its entries start in the solution's values
    reach: tuple[Floats, ...]  # by seat: the weight of each holding that it may have left
    laid: Ranks  # in the order laid


class Solution:
    """A strategy for the play with a pack of these ``ranks``, and hands of ``kept`` cards.

    It has a value for each card in each position, and a seat lays a card with odds of ``exp(value /
    spread)``. The play is solved when every value is what that card really brings, against those
    odds. That is a quantal response equilibrium (McKelvey and Palfrey, 1998).

    In a ``race``, a seat's "points" are its chance of winning, in percent.
    """

    def __init__(
        self, ranks: Sequence[int], kept: int, spread: float, race: Race | None = None
    ) -> None:
        self.ranks, self.kept, self.spread = list(ranks), kept, spread
        self.tree, self._first, entries = grow(ranks, kept, race)
        self.values = np.zeros(entries, np.float32)
        self._sets = [sets_of(ranks, size) for size in range(kept + 1)]
        self._indexes = {held: n for sets in self._sets for n, held in enumerate(sets)}
        self.keep([dict.fromkeys(self._sets[kept], 1.0)] * 2)

    def keep(self, rates: Sequence[Mapping[Ranks, float]]) -> None:
        """Set how readily each seat keeps each holding. ``rates`` has a mapping for each seat."""
        holdings = self._sets[self.kept]
        # The walk deals a repeated rank's cards in every order, so divide those orders out.
        orders = [prod(map(factorial, Counter(held).values())) for held in holdings]
        reach = tuple(np.array([each[held] for held in holdings]) / orders for each in rates)
        self.start = Line(self._first, 0, reach, ())

    def improve(self, step: float) -> None:
        """Move each seat's values a share ``step`` of the way to what its cards now bring."""
        for seat in (PONE, DEALER):
            self.improve_seat(seat, step)

    def improve_seat(self, seat: int, step: float) -> Floats:
        """Do that for one seat, and return the net points that each of its holdings now brings."""
        weights, ours, theirs = self._walk(seat, self.start, step=step).T
        nets: Floats = (ours - theirs) / weights
        return nets

    def net(self, seat: int, *, best_reply: bool = False) -> float:
        """Return a seat's mean net points, by the strategy or by the best reply to the other's."""
        sums = self.start.reach[seat] @ self._walk(seat, self.start, best_reply=best_reply)
        return float((sums[OURS] - sums[THEIRS]) / sums[WEIGHT])

    def gain(self) -> float:
        """Return what a best reply gains in a play, as the mean of the two seats."""
        return sum(self.net(seat, best_reply=True) for seat in (DEALER, PONE)) / 2

    def means(self, seat: int, line: Line) -> Floats:
        """Return the mean points that ``seat`` and the other will peg after ``line``.

        There is a row for each holding of ``seat``, which is zeros if it cannot have that holding.
        """
        sums = self._walk(seat, line)
        weights = sums[:, [WEIGHT]]
        return sums[:, [OURS, THEIRS]] / np.where(weights > 0, weights, 1)

    def seat_at(self, line: Line) -> int:
        """Return the seat that is to act after ``line``."""
        return int(self.tree.seat[line.turn])

    def after(self, line: Line, rank: int | None) -> Line:
        """Return the line once a rank is laid, or with ``None``, once the seat has said go."""
        tree, turn, seat = self.tree, line.turn, self.seat_at(line)
        move = len(self.ranks) if rank is None else self.ranks.index(rank)
        reach, onward = [*line.reach], self._chances(line)[move]
        narrow(tree, turn, move, reach[seat], onward)  # now the weight of each holding left
        reach[seat] = onward
        laid = line.laid if rank is None else (*line.laid, rank)
        at = line.at + tree.starts[turn, move]
        return Line(tree.following[turn, move], at, tuple(reach), laid)

    def chances(self, line: Line, held: Ranks) -> dict[int, float]:
        """Return the chance of laying each rank from ``held`` after ``line``, or none for a go."""
        likely = self._chances(line)
        return {
            rank: float(likely[move, self._indexes[_without(held, rank)]])
            for move, rank in enumerate(self.ranks[: self.tree.fitting[line.turn]])
            if rank in held
        }

    def shortfalls(self, line: Line) -> Floats:
        """Return how far each card's value is below the best in its hand, in spreads.

        They are by rank and by the set left, for the seat that is to act after ``line``.
        """
        size, fitting = self.tree.left[line.turn, self.seat_at(line)], self.tree.fitting[line.turn]
        hands = self.tree.joined[size - 1, :fitting, : len(self._sets[size - 1])]
        values = self.values[line.at : line.at + hands.size].reshape(hands.shape)
        best = np.full(len(self._sets[size]), -np.inf)
        np.maximum.at(best, hands, values)
        found: Floats = (best[hands] - values) / self.spread
        return found

    def best_net(self, line: Line, held: Ranks, rank: int, seen: Ranks = ()) -> float:
        """Return the net points of laying ``rank`` from ``held``, and playing best after it.

        ``seen`` has any other cards that the seat knows the opponent cannot hold.
        """
        seat, rest = self.seat_at(line), _without(held, rank)
        sums = self._walk(seat, self.after(line, rank), best_reply=True, held=rest, seen=seen)
        weight, ours, theirs = sums[self._indexes[rest]]
        pegs = self.tree.pegs[line.turn, self.ranks.index(rank)]
        return float(pegs[seat] + (ours - theirs) / weight)

    def _chances(self, line: Line) -> Floats:
        """Return the chance that each rank is laid after ``line``, by rank and by the set left."""
        likely = np.zeros((len(self.ranks) + 1, len(self._sets[self.kept])))
        chances(self.tree, self.values, self.spread, line.turn, line.at, likely)
        return likely

    def _walk(
        self,
        seat: int,
        line: Line,
        *,
        step: float = 0.0,
        best_reply: bool = False,
        held: Ranks | None = None,
        seen: Ranks = (),
    ) -> Floats:
        """Walk the tree from ``line``, and return the sums for each holding of ``seat``.

        The sums are the weight, and the weighted points of this seat and of the other.

        Args:
            step: The share of the way to move the seat's values towards those found.
            best_reply: Whether the seat lays its best card, instead of following the strategy.
            held: If given, walk only the lines that this holding can play.
            seen: Other cards that the opponent cannot hold.
        """
        unseen = np.array([len(Suit) - (line.laid + seen).count(rank) for rank in self.ranks])
        ours = unseen.copy() if held is None else np.array([*map(held.count, self.ranks)])
        deepest = 4 * self.kept  # both seats' cards, and at most a go for each
        room = deepest, len(self.ranks) + 1, len(self._sets[self.kept])  # by depth, move, holding
        work = np.empty((*room, 3)), np.empty(room)
        walker = Walker(seat, self.values, self.spread, step, best_reply, unseen, ours, *work)
        sums = np.empty((self.tree.holdings[self.tree.left[line.turn, seat]], 3))
        walk(self.tree, walker, line.turn, line.at, 0, 0, line.reach[1 - seat], sums)
        return sums


def _without(held: Ranks, rank: int) -> Ranks:
    at = held.index(rank)
    return held[:at] + held[at + 1 :]

"""The positions of the play as a graph over ranks, filled in on demand from the rules.

Suits never matter in the play, and old cards stop mattering once they can join no pair or run. So
many plays lead to one position, and what is worked out for it is used again.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, reduce
from math import exp
from operator import add
from typing import Any, NamedTuple

from cribbage.analysis.internal import ONE
from cribbage.cards import DECK, MAX_COUNT, Card, KnownCard, cards_that_fit
from cribbage.engine._model import Model
from cribbage.engine._settings import SETTINGS
from cribbage.scoring import peg_count, peg_go, peg_pairs, peg_run, score_of

Ranks = tuple[int, ...]

_CARDS = {int(card.rank): card for card in DECK}  # one stands for each rank
_PIPS = [0, *(card.pips for card in _CARDS.values())]
_HIGHEST = [
    max([rank for rank, card in _CARDS.items() if card.bit & cards_that_fit(total)], default=0)
    for total in range(MAX_COUNT + 1)
]


class Liking(NamedTuple):
    """How a good player likes each rank that fits on one count."""

    weights: Sequence[float]  # by rank: the odds of laying it, against the others held
    for_a_pair: float  # the factor on those odds when two of the rank are held
    usual: Sequence[tuple[int, int]]  # rank and copies needed, best liked first
    bold: Sequence[tuple[int, int]]  # the same, for a player who takes the most points now


class Count:
    """A total, with those of its last cards that can still join a pair or a run."""

    __slots__ = ("_after", "_graph", "_tail", "go", "highest", "liking", "most", "points", "total")

    def __init__(self, graph: Graph, tail: Ranks, total: int) -> None:
        self._graph, self._tail, self.total = graph, tail, total
        self.highest = _HIGHEST[total]  # the highest rank that fits
        self.go = _go_points(total)
        self.points = _points(tail, total)  # by rank
        self.most = max(self.points)
        self._after: list[Count | None] = [None] * len(self.points)
        self.liking: Liking | None = None  # until it is asked for

    def after(self, rank: int) -> Count:
        count = self._after[rank]
        if count is None:
            total = self.total + _PIPS[rank]
            count = self._after[rank] = self._graph.count(_live((*self._tail, rank), total), total)
        return count

    def risk(self, rank: int) -> int:
        """Add up what a reply of each rank would peg."""
        total = self.total + _PIPS[rank]
        return sum(_points(_live((*self._tail, rank), total), total))

    def liked(self) -> Liking:
        if self.liking is None:
            self.liking = self._graph.liking(self)
        return self.liking


class Graph:
    """The counts met so far, for players with one set of habits."""

    def __init__(self, habits: Mapping[str, Any]) -> None:
        self._habits = habits
        self._counts: dict[tuple[Ranks, int], Count] = {}

    def start(self, ranks: Iterable[int] = ()) -> Count:
        """Return the count after these ranks. Call it before a search, and not during one."""
        if len(self._counts) > SETTINGS.most_counts:
            for count in self._counts.values():
                count._after = [None] * len(count.points)  # so that the memory is freed at once
            self._counts = {}
        return reduce(Count.after, ranks, self.count((), 0))

    def count(self, tail: Ranks, total: int) -> Count:
        count = self._counts.get((tail, total))
        if count is None:
            count = self._counts[tail, total] = Count(self, tail, total)
        return count

    def liking(self, count: Count) -> Liking:
        habits, ranks = self._habits, range(1, count.highest + 1)
        stage = "later" if count.total else "lead"
        appeal = [0] + [
            habits["points"] * count.points[rank]
            + habits["risk"] * count.risk(rank)
            + habits["total"][count.total + _PIPS[rank]] * bool(count.total)
            + habits[stage][rank]
            for rank in ranks
        ]
        pair = habits[f"{stage}_pair"]
        # Being one of a pair is worth the trouble of telling apart only for the lead.
        options = _SINGLES[: count.highest] + (() if count.total or pair <= 0 else _PAIRS)
        usual = sorted(options, key=lambda each: -appeal[each[0]] - pair * (each[1] - 1))
        sign = 1 if habits["points"] > 0 else -1  # in lowball, the bold take the fewest
        bold = sorted(usual, key=lambda each: -sign * count.points[each[0]])
        weights = array("f", [exp(each / ONE) for each in appeal])
        return Liking(weights, exp(pair / ONE), tuple(usual), tuple(bold))


_SINGLES = tuple((rank, 1) for rank in _CARDS)
_PAIRS = tuple((rank, 2) for rank in _CARDS)


@lru_cache(maxsize=2)
def graph_for(model: Model) -> Graph:
    return Graph(model.tables["habits"])


@lru_cache(maxsize=2_048)
def choices(ranks: Ranks) -> tuple[tuple[int, Ranks], ...]:
    """Return each different rank, lowest first, with the ranks that it leaves."""
    return tuple({rank: ranks[:at] + ranks[at + 1 :] for at, rank in enumerate(ranks)}.items())


def ranks_of(cards: Iterable[Card | KnownCard]) -> Ranks:
    return tuple(sorted([int(card.rank) for card in cards]))


def _points(tail: Ranks, total: int) -> bytes:
    return bytes(map(add, _for_the_total(total), _for_pairs_and_runs(tail)))


@cache
def _for_the_total(total: int) -> bytes:
    fitting = range(1, _HIGHEST[total] + 1)
    return bytes([0, *(score_of(peg_count((), total + _PIPS[rank])).total for rank in fitting)])


@lru_cache(maxsize=8_192)
def _for_pairs_and_runs(tail: Ranks) -> bytes:
    plays = [(*map(_CARDS.__getitem__, tail), card) for card in _CARDS.values()]
    return bytes([0, *(score_of(peg_pairs(cards) + peg_run(cards)).total for cards in plays)])


@cache
def _go_points(total: int) -> int:
    return peg_go((), total, last_card=False).total


def _live(tail: Ranks, total: int) -> Ranks:
    """Drop the oldest cards until the rest are of one rank, or could yet be part of a run."""
    if total == MAX_COUNT:
        return ()
    while len(ranks := set(tail)) > 1:
        if len(ranks) == len(tail):
            gaps = [_PIPS[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks]
            if total + sum(gaps) <= MAX_COUNT:
                break
        tail = tail[1:]
    return tail

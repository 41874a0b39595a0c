"""The counts of the play as a graph over ranks, filled in from the rules as it is needed.

Suits never matter in the play, and old cards stop mattering once they can join no pair or run. So
many sequences of cards lead to the same ``Count``, which is made once and cached.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import add

from cribbage._models._ranks import Ranks
from cribbage._partial import rank_alone
from cribbage.cards import MAX_COUNT, Rank, cards_that_fit
from cribbage.game import is_void
from cribbage.rules import Rules
from cribbage.scoring import ScoreKind, peg_count, peg_go, peg_pairs, peg_run, score_of

_CARDS = {int(rank): rank_alone(rank) for rank in Rank}
_PIPS = [0, *(card.pips for card in _CARDS.values())]  # by rank


class Count:
    """A count in progress: its total, and its ``tail``, the last ranks that may yet pair or run.

    Attributes:
        points: By rank, what laying that rank pegs, without any go. It has an entry for each rank
            that fits, after an unused one for 0.
        highest: The highest rank that fits, or 0 if none does.
        go: What the last seat to lay pegs if the count ends here.
    """

    __slots__ = ("_after", "_tail", "go", "highest", "points", "total")

    def __init__(self, tail: Ranks, total: int) -> None:
        self._tail, self.total = tail, total
        for_the_total, self.go = _for_the_total(total)
        self.points = bytes(map(add, for_the_total, _for_pairs_and_runs(tail)))
        self.highest = len(self.points) - 1
        self._after: list[Count | None] = [None] * len(self.points)

    def after(self, rank: int) -> Count:
        """Return the count once this rank is laid on it."""
        count = self._after[rank]
        if count is None:
            total = self.total + _PIPS[rank]
            tail = _still_in_reach((*self._tail, rank), total)
            count = self._after[rank] = _cached_count(tail, total)
        return count


_cached_count = cache(Count)


def count_of(ranks: Iterable[int] = ()) -> Count:
    """Return the count after these ranks, in the order laid."""
    return reduce(Count.after, ranks, _cached_count((), 0))


@cache
def _for_the_total(total: int) -> tuple[bytes, int]:
    """Return what each rank that fits on ``total`` pegs for fifteen or 31, and what a go pegs."""
    fitting = [card for card in _CARDS.values() if card.mask & cards_that_fit(total)]
    points = [score_of(peg_count((), total + card.pips)).total for card in fitting]
    return bytes([0, *points]), peg_go((), total, last_card=False).total


@cache
def _for_pairs_and_runs(tail: Ranks) -> bytes:
    """Return, by rank, what laying that rank after ``tail`` pegs for pairs and runs."""
    points = bytearray(len(_PIPS))
    # Only a rank beside or among those laid can score.
    for rank in {each + step for each in tail for step in (-1, 0, 1)} & _CARDS.keys():
        cards = tuple([_CARDS[each] for each in (*tail, rank)])
        points[rank] = sum([item.points for item in peg_pairs(cards) + peg_run(cards)])
    return bytes(points)


def _still_in_reach(tail: Ranks, total: int) -> Ranks:
    """Drop ranks from the start of ``tail`` that no later card can make a pair or run with.

    Those left are all of one rank, or all different with gaps that can be filled within 31.
    """
    if total == MAX_COUNT:
        return ()
    while len(ranks := set(tail)) > 1:
        if len(ranks) == len(tail):
            gaps = [_PIPS[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks]
            if total + sum(gaps) <= MAX_COUNT:
                break
        tail = tail[1:]
    return tail


def turn_after(
    rules: Rules, count: Count, hands: Sequence[Ranks], last: int, holes: int
) -> tuple[int | None, Count, int]:
    """Return who lays after the seat ``last``, on what count, and its ``holes`` after any go.

    The seat is None if the play is over, or if the go has ended the game. This is the searches'
    copy of ``scoring.next_turn``, and tests step each of them beside the reducer.
    """
    leader, seat, seats = None, last, len(hands)
    for _ in hands:
        seat = (seat + 1) % seats
        if hand := hands[seat]:
            if hand[0] <= count.highest:
                return seat, count, holes
            if leader is None:
                leader = seat
    if not is_void(rules, holes, ScoreKind.GO):
        holes -= count.go
    return None if rules.single_count or holes <= 0 else leader, _cached_count((), 0), holes

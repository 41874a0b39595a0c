"""Counts as a graph over ranks, filled in on demand from the rules of the play."""

from __future__ import annotations

from functools import cache

from cribbage.cards import DECK, MAX_COUNT, Rank
from cribbage.scoring import peg_go, peg_last_laid

# Suits never matter in the play, so one card stands for each rank.
_CARDS = {int(card.rank): card for card in DECK}

# The chance that an opponent holds a given rank, near enough for a careful player's habits.
_HELD = 0.25


class Count:
    """A total, with those of its last cards that can still join a pair or a run."""

    __slots__ = ("_after", "_preferences", "_tail", "go", "highest", "points", "total")

    def __init__(self, tail: tuple[int, ...], total: int) -> None:
        cards = tuple([_CARDS[rank] for rank in tail])
        fitting = [card for card in _CARDS.values() if total + card.pips <= MAX_COUNT]
        self.total, self._tail = total, tail
        self.highest = len(fitting)
        self.go = peg_go(cards, total, last_card=False).total
        # By rank, up to the highest that fits.
        self.points = bytes(
            [0] + [peg_last_laid((*cards, card), total + card.pips).total for card in fitting]
        )
        self._after: list[Count | None] = [None] * len(self.points)
        self._preferences: tuple[bytes, bytes] | None = None

    def after(self, rank: int) -> Count:
        count = self._after[rank]
        if count is None:
            total = self.total + _CARDS[rank].pips
            count = self._after[rank] = _count(_live((*self._tail, rank), total), total)
        return count

    def preferences(self) -> tuple[bytes, bytes]:
        """Order the ranks that fit as a bold player likes them, and as a careful one does.

        The bold one takes the most points. The careful one also fears the reply. Both prefer
        a high card, other things being equal.
        """
        if self._preferences is None:
            ranks = range(self.highest, 0, -1)
            self._preferences = (
                bytes(sorted(ranks, key=lambda rank: -self.points[rank])),
                bytes(sorted(ranks, key=lambda rank: self._risk(rank) - self.points[rank])),
            )
        return self._preferences

    def _risk(self, rank: int) -> float:
        return _HELD * sum(self.after(rank).points)


def _live(tail: tuple[int, ...], total: int) -> tuple[int, ...]:
    while len(ranks := set(tail)) > 1:
        gaps = [rank for rank in range(min(ranks), max(ranks)) if rank not in ranks]
        if len(ranks) == len(tail) and total + sum(_CARDS[rank].pips for rank in gaps) <= MAX_COUNT:
            break
        tail = tail[1:]
    return tail if total < MAX_COUNT else (Rank.ACE,)


_count = cache(Count)


def new_count() -> Count:
    return _count((), 0)

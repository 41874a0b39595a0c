"""How a good player chooses a card: the more it is worth, the likelier it is to be laid.

This one rule says what the opponent probably holds, and how it will reply. It minds the board only
so far as to go out when it can.
"""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp

from cribbage.cards import Rank
from cribbage.engine._objective import Objective
from cribbage.models import (
    SOLVED_CARDS,
    SOLVED_SPREAD,
    Count,
    Ranks,
    each_rank,
    solved_pegs,
)

SPREAD = 0.5  # a card that looks this many points better is laid e times as often
_OUT = 100  # points: going out matters more than anything else


class Turn:
    """A seat's turn to lay a card, as anyone at the table sees it."""

    __slots__ = ("_count", "_holes", "_laid", "_objective", "_other_cards")

    def __init__(
        self, objective: Objective, count: Count, laid: Ranks, holes: int, other_cards: int
    ) -> None:
        """``other_cards`` is how many the next opponent holds, or 0 if it has said go."""
        self._objective, self._count, self._laid = objective, count, laid
        self._holes, self._other_cards = holes, other_cards

    def likeliest(self, held: Ranks) -> tuple[int, Ranks]:
        """Return the rank that is likeliest to be laid from these, and the rest."""
        _, rank, rest = max(self._values(held))
        return rank, rest

    def chances(self, held: Ranks) -> list[tuple[float, int, Ranks]]:
        """Return the chance of each rank that fits, with the rank and the rest."""
        values = self._values(held)
        best, spread = max(values)[0], SOLVED_SPREAD if self._is_solved() else SPREAD
        odds = [(exp((value - best) / spread), rank, rest) for value, rank, rest in values]
        whole = sum([each[0] for each in odds])
        return [(share / whole, rank, rest) for share, rank, rest in odds]

    def _is_solved(self) -> bool:
        return len(self._laid) < SOLVED_CARDS and self._objective.model.is_solved

    def _values(self, held: Ranks) -> list[tuple[float, int, Ranks]]:
        """Return the net points that each rank that fits seems to be worth, with the rest."""
        count, sign, is_solved = self._count, self._objective.sign, self._is_solved()
        values = []
        for rank, rest in each_rank(held):
            if rank > count.highest:
                break
            if (now := count.points[rank]) >= self._holes:
                now += _OUT
            if is_solved:
                own, other = solved_pegs((*self._laid, rank), rest)
                later = own - other
            else:
                answers = _look_ahead(count.after(rank), self._other_cards, sign)
                later = max([answers[each] for each in rest]) if rest else answers[0]
            values.append((sign * now + later, rank, rest))
        return values


@lru_cache(maxsize=20_000)
def _look_ahead(count: Count, other_cards: int, sign: int) -> Sequence[float]:
    """By a rank that we still hold, or 0 for none: the net points of their reply and our answer.

    The other seat may hold any ranks alike, and takes the best points that it can.
    """
    no_reply = _holds_none(count.highest, other_cards)
    nets, better = [no_reply * each for each in _answers(count, 0, count.go)], 0
    for points in sorted(set(count.points[1:] if other_cards else ()), reverse=sign > 0):
        ranks = [rank for rank in range(1, len(count.points)) if count.points[rank] == points]
        chance = _holds_none(better, other_cards) - _holds_none(better + len(ranks), other_cards)
        better, share = better + len(ranks), chance / len(ranks)
        for after in map(count.after, ranks):
            answers = _answers(after, other_cards - 1, -after.go)
            nets = [net + share * (own - points) for net, own in zip(nets, answers, strict=True)]
    return array("f", [sign * net for net in nets])


def _answers(count: Count, other_cards: int, if_stuck: int) -> list[float]:
    """By rank: what it pegs on this count, with its chance of the go. Rank 0 is no card."""
    pegs = map(float.__add__, _gos(count.total, other_cards), count.points[1:])
    return [if_stuck, *pegs, *[if_stuck] * (len(Rank) - count.highest)]


@cache
def _gos(total: int, other_cards: int) -> list[float]:
    """By each rank that fits on a total: the points for a go that it can expect."""
    count = Count((), total)
    after = map(count.after, range(1, len(count.points)))
    return [each.go * _holds_none(each.highest, other_cards) for each in after]


def _holds_none(ranks: int, cards: int) -> float:
    """Return roughly the chance that so many cards include none of so many ranks."""
    return (1 - ranks / len(Rank)) ** cards

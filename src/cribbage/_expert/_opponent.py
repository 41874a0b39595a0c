"""How a good player chooses a card: the more net points it brings, the likelier it is laid.

The chances are a softmax of the cards' values. For the first cards of the standard play, a value
comes from the solved table. Otherwise it is the card's points, less the likely reply, plus the
answer to that reply.

This one model is used both to infer what the opponent holds and to predict its replies. It ignores
the scores, except that it goes out when it can.
"""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp

from cribbage._expert._objective import Objective
from cribbage._models import SOLVED_CARDS, SOLVED_SPREAD, Count, Ranks, each_rank, solved_pegs
from cribbage.cards import Rank

SPREAD = 0.5  # a card that looks this many points better is laid e times as often
_OUT = 100  # the points added for going out, which matters more than anything else


class Policy:
    """How a seat chooses its card at one turn, from any hand that it may hold.

    Args:
        count: The count that the card joins.
        laid: Every rank laid in this deal, in order.
        holes: The seat's holes to go.
        other_cards: How many cards the next opponent holds, or 0 if it has said go.
    """

    __slots__ = ("_count", "_holes", "_laid", "_objective", "_other_cards")

    def __init__(
        self, objective: Objective, count: Count, laid: Ranks, holes: int, other_cards: int
    ) -> None:
        self._objective, self._count, self._laid = objective, count, laid
        self._holes, self._other_cards = holes, other_cards

    def likeliest(self, held: Ranks) -> tuple[int, Ranks]:
        """Return the rank that is likeliest to be laid from ``held``, and the ranks left."""
        _, rank, rest = max(self._values(held))
        return rank, rest

    def chances(self, held: Ranks) -> list[tuple[float, int, Ranks]]:
        """Return (chance of being laid, rank, ranks left) for each rank in ``held`` that fits."""
        values = self._values(held)
        best, _, _ = max(values)
        spread = SOLVED_SPREAD if self._is_solved() else SPREAD
        weights = [(exp((value - best) / spread), rank, rest) for value, rank, rest in values]
        total = sum([weight for weight, _, _ in weights])
        return [(weight / total, rank, rest) for weight, rank, rest in weights]

    def _is_solved(self) -> bool:
        return len(self._laid) < SOLVED_CARDS and self._objective.model.is_solved

    def _values(self, held: Ranks) -> list[tuple[float, int, Ranks]]:
        """Return (estimated net points, rank, ranks left) for each rank in ``held`` that fits."""
        count, sign, is_solved = self._count, self._objective.sign, self._is_solved()
        values = []
        for rank, rest in each_rank(held):
            if rank > count.highest:
                break
            now = count.points[rank]
            if now >= self._holes:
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
    """Return our mean net points from their reply to ``count`` and our answer to that reply.

    The result is indexed by the rank that we answer with, or by 0 if we have no card left. They
    hold ``other_cards`` cards of random ranks, and reply with the one that pegs most. In lowball,
    where ``sign`` is -1, that is the one that pegs least.
    """
    no_reply = _holds_none(count.highest, other_cards)
    nets = [no_reply * each for each in _answers(count, 0, count.go)]
    reply_points = set(count.points[1:]) if other_cards else set()
    better = 0  # how many ranks they would rather reply with
    for points in sorted(reply_points, reverse=sign > 0):
        ranks = [rank for rank in range(1, len(count.points)) if count.points[rank] == points]
        # They reply with one of these if they hold one, and hold nothing better.
        chance = _holds_none(better, other_cards) - _holds_none(better + len(ranks), other_cards)
        share = chance / len(ranks)
        for after in map(count.after, ranks):
            answers = _answers(after, other_cards - 1, -after.go)
            nets = [net + share * (own - points) for net, own in zip(nets, answers, strict=True)]
        better += len(ranks)
    return array("f", [sign * net for net in nets])  # small, since many are cached


def _answers(count: Count, other_cards: int, if_stuck: int) -> list[float]:
    """Return, by rank, the mean points for laying it on ``count``, with its chance of the go.

    The opponent holds ``other_cards`` cards. A rank that does not fit gets ``if_stuck``, and so
    does rank 0, which stands for no card.
    """
    pegs = map(float.__add__, _gos(count.total, other_cards), count.points[1:])
    return [if_stuck, *pegs, *[if_stuck] * (len(Rank) - count.highest)]


@cache
def _gos(total: int, other_cards: int) -> list[float]:
    """Return the mean points for a go after each rank that fits on ``total``, ace first.

    There is a go if none of the opponent's ``other_cards`` cards then fits.
    """
    count = Count((), total)
    after = map(count.after, range(1, len(count.points)))
    return [each.go * _holds_none(each.highest, other_cards) for each in after]


def _holds_none(ranks: int, cards: int) -> float:
    """Return roughly the chance that ``cards`` random cards miss all of ``ranks`` given ranks."""
    return (1 - ranks / len(Rank)) ** cards

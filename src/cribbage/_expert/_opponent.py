"""How a good player chooses a card: the more that it is worth, the likelier it is laid.

The chances are a softmax of the cards' values. The first cards of the standard play are solved, and
are looked up. Any other value looks at one *exchange*: this card, the likely reply, and the best
answer to that. In a close finish, an exchange is worth the chance of winning from the scores that
it leaves, and otherwise its net points. This one model tells what the opponent holds, predicts its
replies, plays out each throw, and plays the deals from which the win table is made.

A *close finish* is one in which the opponent has ``CLOSE`` holes or fewer to go. It then takes us
to be near enough to win about two games in three, whatever our real score, since that is where its
care matters most. So the model does not change as our peg moves, and one more hole never lowers our
chance. Before that, the opponent and the win table play for points.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from math import exp
from operator import itemgetter, mul
from typing import NamedTuple, TypeAlias

from cribbage._expert._objective import POINT_WORTH, Objective
from cribbage._expert._outlook import Outlook
from cribbage._models import (
    CLOSE,
    SOLVED_CARDS,
    SOLVED_SPREAD,
    Count,
    Ranks,
    fitting,
    mean_of,
    solved_finish,
    solved_pegs,
    tilted,
)
from cribbage.cards import Rank, Suit

SPREAD = 0.5  # a card that looks this many points better is laid e times as often
_OUT = 100  # the points added for going out, which matters more than anything else

# The value in points of an exchange, given the points of their reply and of our answer.
Exchange: TypeAlias = Callable[[int, float], float]


class Finish(NamedTuple):
    """How a close finish stands for the seat that is to lay."""

    deals: bool
    holes: int
    other_holes: int
    is_ours: bool = False  # so that the other seat's holes are the true ones


def finish_of(objective: Objective, they_deal: bool, they: int, *, ours: bool) -> Finish | None:
    """Return the finish for our turn or for theirs, or None if they are not close to the end.

    It has their true holes, but for ours, those that would leave them a little behind. That is
    where their care matters most. And since nobody's choices then depend on our true holes, except
    to go out, one more hole never lowers our chance.
    """
    if they > CLOSE:
        return None
    we = objective.feared_holes(they, they_deal)
    return Finish(not they_deal, we, they, ours) if ours else Finish(they_deal, they, we)


class Policy:
    """How a seat chooses its card at one turn, from any hand that it may hold.

    Args:
        count: The count that the card joins.
        laid: Every rank laid in this deal, in order.
        holes: The seat's holes to go.
        other_cards: How many cards the next opponent holds, or 0 if it has said go.
        finish: How the game stands, if it is a close finish.
    """

    def __init__(
        self,
        objective: Objective,
        count: Count,
        laid: Ranks,
        holes: int,
        other_cards: int,
        finish: Finish | None = None,
    ) -> None:
        self._objective, self._count, self._laid = objective, count, laid
        self._holes, self._other_cards, self._finish = holes, other_cards, finish
        is_early = len(laid) < SOLVED_CARDS and objective.model.is_solved
        self._is_solved, self.shortfall = is_early and not finish, None
        if finish and is_early:
            they = finish.other_holes if finish.is_ours else finish.holes
            self.shortfall = solved_finish(finish.deals != finish.is_ours, they, laid)
        self._known: dict[Ranks, list[tuple[float, int, Ranks]]] = {}

    def likeliest(self, held: Ranks) -> tuple[int, Ranks]:
        """Return the rank that is likeliest to be laid from ``held``, and the ranks left."""
        _, rank, rest = max(self._values(held))
        return rank, rest

    def drawn(self, held: Ranks, luck: float) -> tuple[int, Ranks]:
        """Return a rank, picked by its chance as ``luck`` goes from 0 to 1, and the ranks left."""
        *others, (_, rank, rest) = self.chances(held)
        for chance, other, left in others:
            if (luck := luck - chance) < 0:
                return other, left
        return rank, rest

    def foreseen(self, held: Ranks, others: Ranks) -> tuple[int, Ranks]:
        """Return the best rank for one exchange against the cards ``others``, and those left."""
        sign, values = self._objective.sign, []
        for rank, rest in fitting(held, self._count.highest):
            now, from_hand = self._count.points[rank], _from_hand(rest)
            ranks, _, points, answers = _replies_to(self._count.after(rank), len(others), sign)
            value = _exchange(self._objective, self._finish, now, len(rest) - 1)
            able = [n for n, reply in enumerate(ranks) if reply in others] or [0]
            worst = min([value(points[n], max(from_hand(answers[n]))) for n in able])
            values.append((worst + sign * _OUT * (now >= self._holes), rank, rest))
        _, rank, rest = max(values)
        return rank, rest

    def chances(self, held: Ranks) -> list[tuple[float, int, Ranks]]:
        """Return (chance of being laid, rank, ranks left) for each rank in ``held`` that fits."""
        values = self._values(held)
        best, _, _ = max(values)
        spread = SOLVED_SPREAD if self._is_solved else SPREAD
        weights = [(exp((value - best) / spread), rank, rest) for value, rank, rest in values]
        total = sum([weight for weight, _, _ in weights])
        return [(weight / total, rank, rest) for weight, rank, rest in weights]

    def _values(self, held: Ranks) -> list[tuple[float, int, Ranks]]:
        """Return (value in points, rank, ranks left) for each rank in ``held`` that fits."""
        if held not in self._known:
            options = fitting(held, self._count.highest)
            self._known[held] = [(self._value(held, *each), *each) for each in options]
        return self._known[held]

    def _value(self, held: Ranks, rank: int, rest: Ranks) -> float:
        """Return the value in points of laying ``rank`` from ``held``, which leaves ``rest``."""
        sign, now = self._objective.sign, self._count.points[rank]
        for_going_out = sign * _OUT if now >= self._holes else 0
        if self.shortfall:
            return for_going_out - SPREAD * self.shortfall(held, rank)
        if self._is_solved:
            own, other = solved_pegs((*self._laid, rank), rest)
            return now + own - other + for_going_out
        replies = _replies_to(self._count.after(rank), self._other_cards, sign)
        weights = [*map(mul, replies.chances, map(_left_by(held), replies.ranks))]
        answers = map(max, map(_from_hand(rest), replies.answers))
        value = _exchange(self._objective, self._finish, now, max(0, len(rest) - 1))
        total: float = sum(map(mul, weights, map(value, replies.points, answers)))
        # Unrounded, the last digit would decide between cards that tie, and it differs by Python.
        return round(total / sum(weights), 6) + for_going_out


@cache
def _left_by(held: Ranks) -> Callable[[int], int]:
    """Return a function that gives the cards of a rank that are not ``held``."""
    return [len(Suit) - held.count(rank) for rank in range(len(Rank) + 1)].__getitem__


@cache
def _from_hand(ranks: Ranks) -> Callable[[Sequence[float]], tuple[float, ...]]:
    """Return a function that picks the entries for ``ranks`` from a list, or else entry 0."""
    return itemgetter(*(ranks or (0,)) * 2)  # with one index, it would not return a tuple


@lru_cache(maxsize=1_000)
def _exchange(objective: Objective, finish: Finish | None, now: int, left: int) -> Exchange:
    """Return how to value an exchange that begins with a card for ``now`` points.

    After the exchange, each seat will have ``left`` cards to lay.
    """
    sign = objective.sign

    def for_points(reply: int, answer: float) -> float:
        return sign * (now - reply) + answer

    if finish is None:
        return cache(for_points)
    deals, own, other, _ = finish
    at = partial(usual_worth, objective, deals, left)
    # Dividing by the worth of a point here keeps a seat careful when the game is all but decided.
    a_point = abs(at(own - 2, other) - at(own, other - 2)) / 4 + POINT_WORTH
    own -= now

    def for_the_game(reply: int, answer: float) -> float:
        whole, go = divmod(sign * answer, 1)  # the fraction is the chance of a go
        if own <= 0:
            worth = at(own, other)
        elif reply >= other or whole < 0:  # they go out, or we cannot answer and they take the go
            worth = at(own, other - reply - (whole < 0))
        else:
            holes = own - int(whole)
            worth = (1 - go) * at(holes, other - reply) + go * at(holes - 1, other - reply)
        return (worth + objective.of_points(for_points(reply, answer))) / a_point

    return cache(for_the_game)


@lru_cache(maxsize=10_000)
def usual_worth(objective: Objective, deals: bool, left: int, own: int, other: int) -> float:
    """Return the worth of a seat's holes with usual cards, when each has ``left`` more to lay."""
    model, share = objective.model, left / objective.rules.kept
    us, them = model.roles(we_deal=deals)
    outlook = Outlook(deals, (own, other), hands=(us.hand, them.hand), crib=model.crib)
    if left:
        ours, theirs = (tilted(each.pegs, share * mean_of(each.pegs)) for each in (us, them))
        outlook = outlook._replace(pegs=(ours, theirs))
    return objective.of_outlook(outlook)


class _Replies(NamedTuple):
    """What the other seat may reply to a count. The first reply is a go, and has the rank 0."""

    ranks: bytes
    chances: Sequence[float]
    points: bytes
    answers: Sequence[Sequence[float]]  # each is from ``_answers``


@lru_cache(maxsize=20_000)
def _replies_to(count: Count, other_cards: int, sign: int) -> _Replies:
    """Return the replies to ``count`` of a seat that holds ``other_cards`` cards of random ranks.

    It replies with the one that pegs most. In lowball, where ``sign`` is -1, it pegs least.
    """
    replies, chances = [0], [_holds_none(count.highest, other_cards)]
    answers = [_answers(count.total, count.points, 0, count.go, sign)]
    for points in sorted(set(count.points[1:]) if other_cards else (), reverse=sign > 0):
        ranks = [rank for rank in range(1, len(count.points)) if count.points[rank] == points]
        # It replies with one of these if it holds one, and holds nothing better.
        better = len(replies) - 1
        chance = _holds_none(better, other_cards) - _holds_none(better + len(ranks), other_cards)
        replies += ranks
        chances += [chance / len(ranks)] * len(ranks)
        for after in map(count.after, ranks):
            answers.append(_answers(after.total, after.points, other_cards - 1, -after.go, sign))
    pegs = bytes([count.points[rank] for rank in replies])
    return _Replies(bytes(replies), tuple(chances), pegs, tuple(answers))


@cache
def _answers(
    total: int, points: bytes, other_cards: int, if_stuck: int, sign: int
) -> Sequence[float]:
    """Return, by rank, the net ``points`` for laying it on ``total``, with its chance of the go.

    A rank that does not fit gets ``if_stuck``, and so does rank 0, which stands for no card.
    """
    pegs = [*map(float.__add__, _gos(total, other_cards), points[1:])]
    return [sign * each for each in (if_stuck, *pegs, *[if_stuck] * (len(Rank) - len(pegs)))]


@cache
def _gos(total: int, other_cards: int) -> list[float]:
    """Return, for each rank that fits on ``total``, its mean go against ``other_cards`` cards."""
    count = Count((), total)
    after = map(count.after, range(1, len(count.points)))
    return [each.go * _holds_none(each.highest, other_cards) for each in after]


def _holds_none(ranks: int, cards: int) -> float:
    """Return roughly the chance that ``cards`` random cards miss all of ``ranks`` given ranks."""
    return (1 - ranks / len(Rank)) ** cards

"""What the hand and the crib may score, for each way to throw from the cards dealt.

The crib is our discard, the others' throw and the starter. Fifteens, pairs and runs depend only on
ranks, so they are summed over sets of ranks, each with a weight. Flush and nobs are added apart.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import prod
from operator import add, itemgetter, mul
from typing import Any, Literal, NamedTuple

from cribbage._checks import as_flag, expect
from cribbage._models._model import ONE, ThrowRates, model_for, random_throws
from cribbage._models._ranks import joined_indexes, ranks_of, set_indexes, ways
from cribbage._partial import (
    AnyCard,
    AnyCards,
    HandScores,
    check_one_pack,
    flush_chances,
    named_in,
    rest_of_the_pack,
    scores_with_each,
    suit_chances,
    without_each,
)
from cribbage._wording import quoted
from cribbage.cards import Rank, Suit
from cribbage.errors import HandError, RulesError
from cribbage.rules import Rules
from cribbage.scoring import NOBS, flush_points, rank_row, rank_sets

Opponent = Literal["modelled", "random"]


class Throw(NamedTuple):
    """One way to throw from cards that may lack their suits."""

    keep: AnyCards
    discard: AnyCards
    hand_mean: float
    crib_mean: float
    net: float  # the hand's mean, plus the crib's if it is ours, or else minus it
    scores: HandScores

    def as_dict(self) -> dict[str, Any]:
        cuts = self.scores.distribution
        # Cards of one rank that lack their suits are alike, so each is written once.
        by_starter: dict[str, float] = defaultdict(int)
        for starter, points, chance in dict.fromkeys(zip(*self.scores, strict=True)):
            by_starter[str(starter)] += points * chance
        return {
            "discard": list(map(str, self.discard)),
            "keep": list(map(str, self.keep)),
            "hand_mean": self.hand_mean,
            "hand_min": min(cuts),
            "hand_max": max(cuts),
            "crib_mean": self.crib_mean,
            "net": self.net,
            "distribution": {str(points): round(times, 9) for points, times in cuts.items()},
            "by_starter": {name: round(points, 9) for name, points in by_starter.items()},
        }


def rank_throws(
    dealt: Sequence[AnyCard], dealer: bool, rules: Rules, opponent: Opponent
) -> tuple[list[Throw], Opponent]:
    """Check a user's arguments, and return the throws from ``dealt``, best first.

    The opponent that was assumed is returned too, as in :func:`others_throws`.
    """
    dealer = as_flag(dealer, "dealer")
    check_one_pack(dealt)
    if len(dealt) != expect(rules, Rules, "rules").dealt:
        raise HandError(f"a discard is chosen from {rules.dealt} cards, not {len(dealt)}")
    others, opponent = others_throws(rules, check_opponent(opponent), dealer=dealer)
    return weigh_throws(dealt, dealer, rules, CribOdds(dealt, others)), opponent


def check_opponent(opponent: Opponent) -> Opponent:
    if expect(opponent, str, "opponent") not in ("modelled", "random"):
        raise RulesError(f"opponent must be 'modelled' or 'random', not {quoted(opponent)}")
    return opponent


def others_throws(rules: Rules, opponent: Opponent, *, dealer: bool) -> tuple[ThrowRates, Opponent]:
    """Return how the other seats throw, and the kind of opponent that this assumes.

    The kind is "random" if ``opponent`` asks for that, or if no throws were measured for ``rules``.
    ``dealer`` says whether we deal.
    """
    if opponent == "modelled" and (model := model_for(rules)).is_measured:
        return model.role(dealer=not dealer).throws, opponent
    return random_throws(rules.crib_size - rules.discarded), "random"


class CribOdds:
    """The points of the crib for any discard from ``dealt``, when ``others`` fill the rest.

    Each throw by the others, with each starter, has a weight in proportion to its chance. The
    weights are whole numbers if every suit is known, so then a mean is exact until its one
    division. ``batch/_discards.py`` has the same weighting for arrays, and must change with this.
    """

    def __init__(self, dealt: Sequence[AnyCard], others: ThrowRates) -> None:
        self.unseen = tuple(rest_of_the_pack(dealt))
        self._others = others
        self._rates = _rates_given(dealt, others)
        self._by_starter = _weights_by_starter(self.unseen, self._rates, others)
        self._weights = _joined_weights(self._by_starter, others.size)
        self._total_weight = sum(self._weights)
        self._named = named_in(dealt)
        # By rank less one, and by suit: the chance that the card is among the unseen.
        self._shares = [[0.0] * len(Suit) for _ in Rank]
        for card in self.unseen:
            row = self._shares[card.rank - 1]
            row[:] = map(add, row, suit_chances(card, self._named))
        self._starter_weights, self._their_nobs = self._weigh_nobs(ways(1, self.unseen))
        self._flush_weights = cache(self._flush_weight)

    def mean(self, discard: Sequence[AnyCard]) -> float:
        """Return the mean points of the crib."""
        by_rank: int = sum(map(mul, self._rank_points(discard), self._weights))
        return (by_rank + self._suit_points(discard)) / self._total_weight

    def totals(self, discard: Sequence[AnyCard]) -> list[int]:
        """Return the weight of each score of the crib, from 0 up, without flush and nobs."""
        row = self._rank_points(discard)
        totals = [0] * (max(row) + 1)
        for points, weight in zip(row, self._weights, strict=True):
            totals[points] += weight
        return totals

    def totals_by_starter(self, discard: Sequence[AnyCard]) -> list[list[int]]:
        """Return a list like that of :meth:`totals` for each rank of starter, ace first."""
        row = self._rank_points(discard)
        found, most = [], max(row)
        joined = joined_indexes(self._others.size)
        for weights, indexes in zip(self._by_starter, joined, strict=True):
            totals = [0] * (most + 1)
            for weight, index in zip(weights, indexes, strict=True):
                totals[row[index]] += weight
            found.append(totals)
        return found

    def suit_mean(self, discard: Sequence[AnyCard]) -> float:
        """Return the crib's mean points for flush and nobs."""
        return self._suit_points(discard) / self._total_weight

    def _rank_points(self, discard: Sequence[AnyCard]) -> bytes:
        """Return the crib's fifteens, pairs and runs, by the set of their throw and the starter."""
        return rank_row(ranks_of(discard), self._others.size + 1)

    def _suit_points(self, discard: Sequence[AnyCard]) -> float:
        """Return the weighted sum of the points for flush and nobs, over every possible crib."""
        points = self._their_nobs
        for jack in [card for card in discard if card.rank == Rank.JACK]:
            points += NOBS * sum(map(mul, suit_chances(jack, self._named), self._starter_weights))
        flush = flush_points(len(discard) + self._others.size, with_starter=True, crib=True)
        for suit, chance in enumerate(flush_chances(discard, self._named)):
            if chance:
                shares = [row[suit] for row in self._shares]
                for card in discard:
                    shares[card.rank - 1] = 0
                points += flush * chance * self._flush_weights(tuple(shares))
        return points

    def _flush_weight(self, shares: tuple[float, ...]) -> float:
        """Return the weight of the cribs in which their throw and the starter are of one suit.

        ``shares`` has the chance that each card of that suit is unseen, ace first.
        """
        indexes, weight = set_indexes(self._others.size), 0.0
        for thrown in combinations([rank for rank in Rank if shares[rank - 1]], self._others.size):
            index = indexes[thrown]
            absent, rate = self._others.absent[index], float(self._rates[index])
            # The starter is any card of the suit that they did not throw.
            starters = sum(map(mul, shares, absent))
            for rank in thrown:
                starters -= shares[rank - 1] * absent[rank - 1]
                rate *= shares[rank - 1]
            weight += rate * starters
        return weight

    def _weigh_nobs(self, left: Sequence[int]) -> tuple[list[float], float]:
        """Return the weight of each suit of starter, and the weighted sum of their throws' nobs.

        A jack as starter makes no nobs, so is left out. ``left`` has the unseen cards of each rank.
        """
        jack, by_suit, their_nobs = Rank.JACK - 1, [0.0] * len(Suit), 0.0
        jacks_thrown = _times_in_set(self._others.size)[jack]
        for rank, (weights, shares) in enumerate(zip(self._by_starter, self._shares, strict=True)):
            if rank == jack or not left[rank]:
                continue
            of_each_card = sum(weights) // left[rank]
            by_suit = [weight + of_each_card * n for weight, n in zip(by_suit, shares, strict=True)]
            if left[jack]:
                of_each_pair = sum(map(mul, weights, jacks_thrown)) // (left[rank] * left[jack])
                their_nobs += NOBS * of_each_pair * sum(map(mul, shares, self._shares[jack]))
        return by_suit, their_nobs


def weigh_throws(
    dealt: Sequence[AnyCard], dealer: bool, rules: Rules, crib: CribOdds
) -> list[Throw]:
    """Return each different throw from ``dealt`` with its means, best first.

    ``dealer`` says whether the crib is ours, and ``crib`` must be made from the same cards.
    """
    throws, named = [], named_in(dealt)
    for discard in dict.fromkeys(combinations(sorted(dealt), rules.discarded)):
        keep = without_each(sorted(dealt), discard)
        scores = scores_with_each(keep, crib.unseen, named)
        hand_mean = sum(map(mul, scores.points, scores.chances)) / len(crib.unseen)
        crib_mean = crib.mean(discard)
        net = hand_mean + crib_mean if dealer else hand_mean - crib_mean
        throws.append(Throw(keep, discard, hand_mean, crib_mean, net, scores))
    return sorted(throws, key=lambda throw: throw.net, reverse=not rules.lowball)


def _rates_given(dealt: Sequence[AnyCard], others: ThrowRates) -> list[int]:
    """Return the rate of each of the others' throws, given that they hold none of ``dealt``."""
    of_each_dealt = itemgetter(*[card.rank - 1 for card in dealt])
    scale = ONE ** len(dealt)
    return [
        rate * ONE * prod(of_each_dealt(absent)) // scale
        for rate, absent in zip(others.rates, others.absent, strict=True)
    ]


def _weights_by_starter(
    unseen: Sequence[AnyCard], rates: Sequence[int], others: ThrowRates
) -> list[list[int]]:
    """Return the weight of each starter's rank with each throw, when both come from ``unseen``."""
    throws = list(map(mul, ways(others.size, unseen), rates))
    available = ways(1, unseen)
    return [
        [
            weight * absent[starter] * (available[starter] - thrown)
            for weight, absent, thrown in zip(throws, others.absent, times_thrown, strict=True)
        ]
        for starter, times_thrown in enumerate(_times_in_set(others.size))
    ]


def _joined_weights(by_starter: list[list[int]], size: int) -> list[int]:
    """Return the weight of each set of ranks that a throw of ``size`` and a starter can make."""
    joined = [0] * len(rank_sets(size + 1))
    for weights, indexes in zip(by_starter, joined_indexes(size), strict=True):
        for weight, index in zip(weights, indexes, strict=True):
            joined[index] += weight
    return joined


@cache
def _times_in_set(size: int) -> list[list[int]]:
    """Return, by rank less one, how many times it comes in each set of ``size`` ranks."""
    return [[ranks.count(rank) for ranks in rank_sets(size)] for rank in Rank]

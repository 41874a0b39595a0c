"""What a crib may score, given the cards that we were dealt and how the others throw.

The crib is our discard, the others' throw and the starter. Fifteens, pairs and runs depend only on
ranks, so they are summed over sets of ranks, each with a weight. Flush and nobs are added apart.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import prod
from operator import itemgetter, mul
from typing import NamedTuple

from cribbage.cards import DECK, KnownCard, Rank, Suit, as_known, rest_of_the_pack, with_known_suits
from cribbage.models._files import ONE
from cribbage.models._ranks import joined_indexes, rank_row, ranks_of, set_indexes, ways
from cribbage.scoring import flush_points, nobs_points, rank_sets


class ThrowRates(NamedTuple):
    """How often the others throw each set of ranks. Crib cards from the pack are part of it."""

    size: int  # the cards in the crib that are not ours
    rates: Sequence[int]  # by set of ranks: how often it is thrown, where ONE is as by chance
    # By set, and by rank less one: the factor on that rate, in thousandths, if a card of that rank
    # is known to lie elsewhere. A player who cannot hold our seven is readier to throw an eight.
    absent: Sequence[Sequence[int]]


@cache
def random_throws(size: int) -> ThrowRates:
    """Return the rates of others who throw ``size`` cards at random."""
    throws = len(rank_sets(size))
    return ThrowRates(size, [1] * throws, [[ONE] * len(Rank)] * throws)


class CribOdds:
    """The points of the crib for any discard from ``dealt``, when ``others`` fill the rest.

    Each throw by the others, with each starter, has a weight in proportion to its chance. The
    weights are whole numbers, so a mean is exact until its one division. ``batch/_cribs.py`` has
    the same weighting for arrays, and must change with this.
    """

    def __init__(self, dealt: Sequence[KnownCard], others: ThrowRates) -> None:
        self.unseen = tuple(rest_of_the_pack(dealt))
        self._others = others
        self._rates = _rates_given(dealt, others)
        self._by_starter = _weights_by_starter(self.unseen, self._rates, others)
        self._weights = _joined_weights(self._by_starter, others.size)
        self._total_weight = sum(self._weights)
        self._starter_weights, self._their_nobs = _weigh_nobs(dealt, self._by_starter, others.size)
        self._unseen_by_suit = [[c for c in self.unseen if c.suit is suit] for suit in Suit]
        self._flush_weights: dict[Suit, int] = {}  # a cache

    def mean(self, discard: Sequence[KnownCard]) -> float:
        """Return the mean points of the crib."""
        by_rank: int = sum(map(mul, self._rank_points(discard), self._weights))
        return (by_rank + self._suit_points(discard)) / self._total_weight

    def totals(self, discard: Sequence[KnownCard]) -> list[int]:
        """Return the weight of each score of the crib, from 0 up, without flush and nobs."""
        row = self._rank_points(discard)
        totals = [0] * (max(row) + 1)
        for points, weight in zip(row, self._weights, strict=True):
            totals[points] += weight
        return totals

    def totals_by_starter(self, discard: Sequence[KnownCard]) -> list[list[int]]:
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

    def suit_mean(self, discard: Sequence[KnownCard]) -> float:
        """Return the crib's mean points for flush and nobs."""
        return self._suit_points(discard) / self._total_weight

    def _rank_points(self, discard: Sequence[KnownCard]) -> bytes:
        """Return the crib's fifteens, pairs and runs, by the set of their throw and the starter."""
        return rank_row(ranks_of(discard), self._others.size + 1)

    def _suit_points(self, discard: Sequence[KnownCard]) -> int:
        """Return the weighted sum of the points for flush and nobs, over every possible crib."""
        points = self._their_nobs
        for suit in {card.suit for card in with_known_suits(discard)}:
            starter, *rest = self._unseen_by_suit[suit]  # any cards of the suit will do
            points += self._starter_weights[suit] * nobs_points(discard, starter)
            if flush := flush_points([*discard, *rest[: self._others.size]], starter, crib=True):
                points += flush * self._flush_weight(suit)
        return points

    def _flush_weight(self, suit: Suit) -> int:
        """Return the weight of the cribs in which their throw and the starter are all ``suit``."""
        if suit not in self._flush_weights:
            ranks = [card.rank for card in self._unseen_by_suit[suit]]
            of_each_rank = itemgetter(*[rank - 1 for rank in ranks])
            indexes = set_indexes(self._others.size)
            weight = 0
            for thrown in combinations(ranks, self._others.size):
                absent = self._others.absent[indexes[thrown]]
                # The starter is any card of the suit that they did not throw.
                starters = sum(of_each_rank(absent))
                for rank in thrown:
                    starters -= absent[rank - 1]
                weight += self._rates[indexes[thrown]] * starters
            self._flush_weights[suit] = weight
        return self._flush_weights[suit]


def _rates_given(dealt: Sequence[KnownCard], others: ThrowRates) -> list[int]:
    """Return the rate of each of the others' throws, given that they hold none of ``dealt``."""
    of_each_dealt = itemgetter(*[card.rank - 1 for card in dealt])
    scale = ONE ** len(dealt)
    return [
        rate * ONE * prod(of_each_dealt(absent)) // scale
        for rate, absent in zip(others.rates, others.absent, strict=True)
    ]


def _weights_by_starter(
    unseen: Sequence[KnownCard], rates: Sequence[int], others: ThrowRates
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


def _weigh_nobs(
    dealt: Sequence[KnownCard], by_starter: list[list[int]], size: int
) -> tuple[dict[Suit, int], int]:
    """Return the weight of each suit of starter, and the weighted sum of nobs in others' throws.

    ``by_starter`` has the weight of each starter's rank with each throw of ``size`` cards. A rank's
    weight is shared equally among its cards that are not known to be in ``dealt``.
    """
    pack = [[card for card in _cards_of_rank(rank) if card not in dealt] for rank in Rank]
    jacks = pack[Rank.JACK - 1]
    jacks_thrown = _times_in_set(size)[Rank.JACK - 1]
    by_suit, their_nobs = dict.fromkeys(Suit, 0), 0
    for weights, starters in zip(by_starter, pack, strict=True):
        for starter in with_known_suits(starters):
            by_suit[starter.suit] += sum(weights) // len(starters)
        if starters and jacks and starters is not jacks:
            nobs = sum([nobs_points(jacks, starter) for starter in starters])
            with_a_jack = sum(map(mul, weights, jacks_thrown))
            their_nobs += with_a_jack * nobs // (len(starters) * len(jacks))
    return by_suit, their_nobs


@cache
def _times_in_set(size: int) -> list[list[int]]:
    """Return, by rank less one, how many times it comes in each set of ``size`` ranks."""
    return [[ranks.count(rank) for ranks in rank_sets(size)] for rank in Rank]


@cache
def _cards_of_rank(rank: int) -> list[KnownCard]:
    return [as_known(card) for card in DECK if card.rank == rank]

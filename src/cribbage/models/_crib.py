"""The mean of a crib, summed over ranks with weights rather than card by card."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import prod
from operator import itemgetter, mul
from typing import NamedTuple

from cribbage.cards import (
    DECK,
    KnownCard,
    Rank,
    Suit,
    as_known,
    rest_of_the_pack,
    with_known_suits,
)
from cribbage.models._files import ONE
from cribbage.models._ranks import joined_places, rank_row, ranks_of, set_places, ways
from cribbage.scoring import flush_points, nobs_points, rank_sets


class ThrowRates(NamedTuple):
    """How the others throw. Each field has an entry for each of ``rank_sets(size)``."""

    size: int
    rates: Sequence[int]  # how readily these ranks are thrown
    # By rank less one: the factor on that rate if a card is known to lie elsewhere. A player
    # who cannot hold our seven is readier to throw an eight.
    absent: Sequence[Sequence[int]]


@cache
def random_throws(size: int) -> ThrowRates:
    """Return the rates of others who throw any cards alike."""
    throws = len(rank_sets(size))
    return ThrowRates(size, [1] * throws, [[ONE] * len(Rank)] * throws)


class CribOdds:
    """How likely each throw by the others is, with each starter, given what we were dealt.

    All weights are whole numbers, so a mean is exact until its one division. ``batch/_cribs.py``
    has the same weighting for arrays, and must change with this.
    """

    def __init__(self, dealt: Sequence[KnownCard], others: ThrowRates) -> None:
        self.unseen = unseen = tuple(rest_of_the_pack(dealt))
        self._others = size, rates, absent = others
        ours, scale = itemgetter(*[card.rank - 1 for card in dealt]), ONE ** len(dealt)
        self._rates = [
            rate * ONE * prod(ours(row)) // scale for rate, row in zip(rates, absent, strict=True)
        ]
        throws, left = list(map(mul, ways(size, unseen), self._rates)), ways(1, unseen)
        # For each rank of starter, the weight of each throw.
        self.by_starter = [
            [
                weight * row[rank] * (left[rank] - count)
                for weight, row, count in zip(throws, absent, _counts(size)[rank], strict=True)
            ]
            for rank in range(len(Rank))
        ]
        self._weights = merged = [0] * len(rank_sets(size + 1))
        for weights, places in zip(self.by_starter, joined_places(size), strict=True):
            for weight, place in zip(weights, places, strict=True):
                merged[place] += weight
        self._total = sum(merged)
        self._suits = [[card for card in unseen if card.suit is suit] for suit in Suit]
        self._flushes: dict[Suit, int] = {}
        self._weigh_nobs(dealt)

    def mean(self, discard: Sequence[KnownCard]) -> float:
        by_rank: int = sum(map(mul, self._row(discard), self._weights))
        return (by_rank + self._by_suit(discard)) / self._total

    def totals(self, discard: Sequence[KnownCard]) -> list[int]:
        """Return the weight of each total of the crib, without flush and nobs."""
        row = self._row(discard)
        totals = [0] * (max(row) + 1)
        for points, weight in zip(row, self._weights, strict=True):
            totals[points] += weight
        return totals

    def totals_by_starter(self, discard: Sequence[KnownCard]) -> list[list[int]]:
        """Return the same for each rank of starter."""
        row = self._row(discard)
        found, most = [], max(row)
        for weights, places in zip(self.by_starter, joined_places(self._others.size), strict=True):
            totals = [0] * (most + 1)
            for weight, place in zip(weights, places, strict=True):
                totals[row[place]] += weight
            found.append(totals)
        return found

    def suit_mean(self, discard: Sequence[KnownCard]) -> float:
        return self._by_suit(discard) / self._total

    def _row(self, discard: Sequence[KnownCard]) -> bytes:
        return rank_row(ranks_of(discard), self._others.size + 1)

    def _weigh_nobs(self, dealt: Sequence[KnownCard]) -> None:
        """Work out the weight of the starters of each suit, and of nobs from the others' jacks.

        Each rank's weight is shared equally among those of its cards that we are not known to hold.
        """
        pack = [[c for c in _of_rank(rank) if c not in dealt] for rank in Rank]
        jacks, in_throw = pack[Rank.JACK - 1], _counts(self._others.size)[Rank.JACK - 1]
        self._starters = dict.fromkeys(Suit, 0)
        self._their_nobs = 0
        for weights, starters in zip(self.by_starter, pack, strict=True):
            for starter in with_known_suits(starters):
                self._starters[starter.suit] += sum(weights) // len(starters)
            if starters and jacks and starters is not jacks:
                nobs = sum([nobs_points(jacks, starter) for starter in starters])
                with_a_jack = sum(map(mul, weights, in_throw))
                self._their_nobs += with_a_jack * nobs // (len(starters) * len(jacks))

    def _by_suit(self, discard: Sequence[KnownCard]) -> int:
        points = self._their_nobs
        for suit in {card.suit for card in with_known_suits(discard)}:
            starter, *rest = self._suits[suit]
            points += self._starters[suit] * nobs_points(discard, starter)
            if flush := flush_points([*discard, *rest[: self._others.size]], starter, crib=True):
                points += flush * self._all_of(suit)
        return points

    def _all_of(self, suit: Suit) -> int:
        if suit not in self._flushes:
            ranks = [card.rank for card in self._suits[suit]]
            starters, places = (
                itemgetter(*[rank - 1 for rank in ranks]),
                set_places(self._others.size),
            )
            weight = 0
            for thrown in combinations(ranks, self._others.size):
                row = self._others.absent[places[thrown]]
                factor = sum(starters(row))
                for rank in thrown:
                    factor -= row[rank - 1]
                weight += self._rates[places[thrown]] * factor
            self._flushes[suit] = weight
        return self._flushes[suit]


@cache
def _counts(size: int) -> list[list[int]]:
    return [[ranks.count(rank) for ranks in rank_sets(size)] for rank in Rank]


@cache
def _of_rank(rank: int) -> list[KnownCard]:
    return [as_known(card) for card in DECK if card.rank == rank]

"""The mean of a crib, summed over ranks with weights rather than card by card."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb, prod
from operator import itemgetter, mul
from typing import NamedTuple

from cribbage.cards import (
    DECK,
    Card,
    KnownCard,
    Rank,
    Suit,
    as_known,
    rest_of_the_pack,
    with_known_suits,
)
from cribbage.scoring import flush_points, in_one_pack, nobs_points, rank_points, rank_sets
from cribbage.tables import table

ONE = 1000  # the tables hold thousandths


class Habits(NamedTuple):
    """How the others throw. Each field has an entry for each of ``rank_sets(size)``."""

    size: int
    rates: Sequence[int]  # how readily these ranks are thrown
    # By rank less one: the factor on that rate if a card is known to lie elsewhere. A player
    # who cannot hold our seven is readier to throw an eight.
    absent: Sequence[Sequence[int]]


@cache
def random_habits(size: int) -> Habits:
    throws = len(rank_sets(size))
    return Habits(size, [1] * throws, [[ONE] * len(Rank)] * throws)


def good_habits(*, of_dealer: bool) -> Habits:
    throws, role = table("throws"), "dealer" if of_dealer else "pone"
    return Habits(2, throws[f"{role}_rates"], throws[f"{role}_absent"])


def ways(size: int, cards: Sequence[Card | KnownCard]) -> list[int]:
    """For each set of so many ranks, count the ways to draw it from these cards."""
    left = Counter[int]([card.rank for card in cards])
    choices = [comb(left[rank], taken) for rank in Rank for taken in range(1, len(Suit) + 1)]
    pick = choices.__getitem__
    return [prod(map(pick, places)) for places in _choice_places(size)]


class CribOdds:
    """How likely each throw by the others is, with each starter, given what we were dealt.

    All weights are whole numbers, so a mean is exact until its one division.
    """

    def __init__(self, dealt: Sequence[KnownCard], habits: Habits) -> None:
        self.unseen = unseen = tuple(rest_of_the_pack(dealt))
        self._habits = size, rates, absent = habits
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
        row = rank_row(tuple([card.rank for card in discard]), self._habits.size + 1)
        return (sum(map(mul, row, self._weights)) + self._by_suit(discard)) / self._total

    def totals_by_starter(self, discard: Sequence[KnownCard]) -> list[dict[int, int]]:
        """For each rank of starter: the weight of each total, without flush and nobs."""
        size = self._habits.size
        row = rank_row(tuple([card.rank for card in discard]), size + 1)
        found, most = [], max(row)
        for weights, places in zip(self.by_starter, joined_places(size), strict=True):
            totals = [0] * (most + 1)
            for weight, place in zip(weights, places, strict=True):
                totals[row[place]] += weight
            found.append({points: weight for points, weight in enumerate(totals) if weight})
        return found

    def suit_mean(self, discard: Sequence[KnownCard]) -> float:
        return self._by_suit(discard) / self._total

    def _weigh_nobs(self, dealt: Sequence[KnownCard]) -> None:
        """Work out the weight of the starters of each suit, and of nobs from the others' jacks.

        Each rank's weight is shared equally among those of its cards that we are not known to hold.
        """
        pack = [[c for c in _of_rank(rank) if c not in dealt] for rank in Rank]
        jacks, in_throw = pack[Rank.JACK - 1], _counts(self._habits.size)[Rank.JACK - 1]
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
            if flush := flush_points([*discard, *rest[: self._habits.size]], starter, crib=True):
                points += flush * self._all_of(suit)
        return points

    def _all_of(self, suit: Suit) -> int:
        if suit not in self._flushes:
            ranks = [card.rank for card in self._suits[suit]]
            starters, places = (
                itemgetter(*[rank - 1 for rank in ranks]),
                set_places(self._habits.size),
            )
            weight = 0
            for thrown in combinations(ranks, self._habits.size):
                row = self._habits.absent[places[thrown]]
                factor = sum(starters(row))
                for rank in thrown:
                    factor -= row[rank - 1]
                weight += self._rates[places[thrown]] * factor
            self._flushes[suit] = weight
        return self._flushes[suit]


@cache
def rank_row(ranks: tuple[int, ...], more: int) -> bytes:
    """Count the points that these ranks make with each possible set of so many more."""
    cribs = (sorted(ranks + others) for others in rank_sets(more))
    return bytes([rank_points(crib) if in_one_pack(crib) else 0 for crib in cribs])


@cache
def set_places(size: int) -> dict[tuple[int, ...], int]:
    return {ranks: place for place, ranks in enumerate(rank_sets(size))}


@cache
def joined_places(size: int) -> list[list[int]]:
    """Add each rank to each set of so many ranks, and give the place of the larger set."""
    places = set_places(size + 1)
    # A fifth card of one rank has no weight, so it may stand anywhere.
    return [
        [places.get(tuple(sorted((*ranks, rank))), 0) for ranks in rank_sets(size)] for rank in Rank
    ]


@cache
def _counts(size: int) -> list[list[int]]:
    return [[ranks.count(rank) for ranks in rank_sets(size)] for rank in Rank]


@cache
def _choice_places(size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(len(Suit) * (rank - 1) + taken - 1 for rank, taken in Counter(ranks).items())
        for ranks in rank_sets(size)
    )


@cache
def _of_rank(rank: int) -> list[KnownCard]:
    return [as_known(card) for card in DECK if card.rank == rank]

"""Sets of ranks: cards without their suits, such as (5, 5, 11) for two fives and a jack.

A set is sorted, and may repeat a rank. ``rank_sets(size)`` lists every set of one size, and a table
that is "by set" has an entry for each, in that order.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import comb, prod

from cribbage.cards import Rank, Ranked, Suit
from cribbage.scoring import rank_sets

Ranks = tuple[int, ...]  # ace is 1 and king is 13


def ranks_of(cards: Iterable[Ranked]) -> Ranks:
    """Return the ranks of these cards, lowest first."""
    return tuple(sorted([int(card.rank) for card in cards]))


@cache
def each_rank(ranks: Ranks) -> tuple[tuple[int, Ranks], ...]:
    """Return (rank, the ranks left without it) for each different rank in sorted ``ranks``."""
    left_without = {rank: ranks[:at] + ranks[at + 1 :] for at, rank in enumerate(ranks)}
    return tuple(left_without.items())


@cache
def fitting(ranks: Ranks, highest: int) -> tuple[tuple[int, Ranks], ...]:
    """Return what ``each_rank`` does, for the ranks up to ``highest``."""
    return tuple([each for each in each_rank(ranks) if each[0] <= highest])


def ways(size: int, cards: Sequence[Ranked]) -> list[int]:
    """Return, for each set of ``size`` ranks, the number of ways to draw it from ``cards``."""
    available = Counter[int]([card.rank for card in cards])
    binomials = [comb(available[rank], n) for rank in Rank for n in range(1, len(Suit) + 1)]
    binomial_at = binomials.__getitem__
    return [prod(map(binomial_at, indexes)) for indexes in _binomial_indexes(size)]


@cache
def set_indexes(size: int) -> dict[Ranks, int]:
    """Return the index in the tables of each set of ``size`` ranks."""
    return {ranks: index for index, ranks in enumerate(rank_sets(size))}


@cache
def joined_indexes(size: int) -> list[list[int]]:
    """Return, by rank less one and by set of ``size`` ranks, the index of the two joined."""
    indexes = set_indexes(size + 1)
    # A fifth card of one rank has no weight, so it may stand anywhere.
    return [
        [indexes.get(tuple(sorted((*ranks, rank))), 0) for ranks in rank_sets(size)]
        for rank in Rank
    ]


@cache
def _binomial_indexes(size: int) -> tuple[tuple[int, ...], ...]:
    """Return, for each set of ``size`` ranks, which of its binomials ``ways`` must multiply.

    They are listed by rank, and then by the number of cards of that rank, from 1 to 4.
    """
    return tuple(
        tuple(len(Suit) * (rank - 1) + taken - 1 for rank, taken in Counter(ranks).items())
        for ranks in rank_sets(size)
    )

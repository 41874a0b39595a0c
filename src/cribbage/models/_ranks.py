"""Sets of ranks. A table has an entry for each set of one size, in the order of ``rank_sets``."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import comb, prod

from cribbage.cards import Card, KnownCard, Rank, Suit
from cribbage.scoring import in_one_pack, rank_points, rank_sets

Ranks = tuple[int, ...]


def ranks_of(cards: Iterable[Card | KnownCard]) -> Ranks:
    """Return the ranks of these cards, lowest first."""
    return tuple(sorted([int(card.rank) for card in cards]))


@cache
def each_rank(ranks: Ranks) -> tuple[tuple[int, Ranks], ...]:
    """Return each different rank, lowest first, with the ranks that are left without it."""
    return tuple({rank: ranks[:at] + ranks[at + 1 :] for at, rank in enumerate(ranks)}.items())


def ways(size: int, cards: Sequence[Card | KnownCard]) -> list[int]:
    """For each set of so many ranks, count the ways to draw it from these cards."""
    left = Counter[int]([card.rank for card in cards])
    choices = [comb(left[rank], taken) for rank in Rank for taken in range(1, len(Suit) + 1)]
    pick = choices.__getitem__
    return [prod(map(pick, places)) for places in _choice_places(size)]


@cache
def rank_row(ranks: Ranks, more: int) -> bytes:
    """Count the points that these ranks make with each possible set of so many more."""
    cribs = (sorted(ranks + others) for others in rank_sets(more))
    return bytes([rank_points(crib) if in_one_pack(crib) else 0 for crib in cribs])


@cache
def set_places(size: int) -> dict[Ranks, int]:
    """Return the place in the tables of each set of so many ranks."""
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
def _choice_places(size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(len(Suit) * (rank - 1) + taken - 1 for rank, taken in Counter(ranks).items())
        for ranks in rank_sets(size)
    )

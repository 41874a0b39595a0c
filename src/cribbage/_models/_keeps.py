"""How often good players keep each set of ranks, far from the end and in a close finish.

A *keep rate* is how often a set is kept, where 1 is as often as it would be by chance. A finish has
too few deals at each score to measure every set alone. So there, the logarithm of a rate is a sum
of *terms*: one for each pair of ranks in the set, and one for the set's points. In a solved finish,
each set has a term of its own.
"""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from math import exp

from cribbage._models._ranks import Ranks, set_indexes
from cribbage.cards import Suit
from cribbage.scoring import rank_points, rank_sets

# A finish is played from each pair of these holes to go. Each stands for any left out below it.
FINISHES = (1, 2, 3, 4, 6, 8, 11, 15)
CLOSE = 11  # with more holes to go than this, a seat very seldom pegs out in one play
CLOSE_FINISHES = tuple([holes for holes in FINISHES if holes <= CLOSE])
TERM_UNIT = 20  # the tables hold twentieths
_MOST_POINTS = 12  # sets with more share this term
_MOST_FLUSHES = 0.9  # the share of a set's keeps that may be flushes, however poor its ranks

# By set of ranks: its keep rate in mixed suits, and what is added if the cards are of one suit.
Keeps = dict[Ranks, tuple[float, float]]


def keeps_of(size: int, rates: Iterable[float], for_a_flush: float) -> Keeps:
    """Return the keeps with these ``rates``, which are by set of ranks and include the flushes."""
    by_chance = len(Suit) ** (1 - size)  # that cards of different ranks are of one suit
    keeps = {}
    for ranks, rate in zip(rank_sets(size), rates, strict=True):
        can_flush = len(set(ranks)) == size
        extra = min(for_a_flush, _MOST_FLUSHES * rate / by_chance) if can_flush else 0
        keeps[ranks] = rate - by_chance * extra, extra
    return keeps


def finish_index(holes: int) -> int:
    """Return the index in ``FINISHES`` of the holes that stand for these."""
    return bisect_left(FINISHES, min(holes, FINISHES[-1]))


@cache
def keep_terms(size: int) -> list[list[int]]:
    """Return, by set of ``size`` ranks, the indexes of the terms that add up to its log rate."""
    pairs = set_indexes(2)
    return [
        [pairs[pair] for pair in combinations(ranks, 2)]
        + [len(pairs) + min(rank_points(ranks), _MOST_POINTS)]
        for ranks in rank_sets(size)
    ]


@lru_cache(maxsize=8)
def keeps_from_terms(size: int, terms: tuple[int, ...]) -> Keeps:
    """Return the keeps that have these ``terms``. The last is what a flush adds to a rate."""
    *logs, for_a_flush = terms
    if len(logs) != len(rank_sets(size)):  # it is not a solved finish, with a term for each set
        logs = [sum(map(terms.__getitem__, indexes)) for indexes in keep_terms(size)]
    return keeps_of(size, [exp(each / TERM_UNIT) for each in logs], for_a_flush / TERM_UNIT)

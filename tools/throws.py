"""Make throws.json: how readily good play throws and keeps each set of ranks in the standard game.

Both players begin by throwing at random. In each round, each finds the best discard of every
sampled deal against the other's throws of the round before, until the throws settle. A discard is
worth its hand, its crib, and what the cards kept peg in the solved play.
"""

import argparse
from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribbage import DECK, Rank, batch
from cribbage.cards import all_known
from cribbage.models import (
    ONE,
    CribOdds,
    ThrowRates,
    joined_indexes,
    random_throws,
    rank_row,
    table,
    ways,
)
from cribbage.scoring import rank_sets
from tools._output import ship
from tools.fitting import flush_rate

SEED = 1
DEALS = 600_000
SETTLED = 0.001  # the points a deal that choosing again may still gain: near ties flip for ever
MOST_ROUNDS = 20
PRIOR = 20  # imagined ordinary deals for each throw, which steady the rare ones

THROWS = np.array(list(combinations(range(6), 2)))
KEEPS = np.array([[place for place in range(6) if place not in throw] for throw in THROWS])

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


def sample_deals() -> Integers:
    """Return shuffled packs, with the six cards dealt sorted at the front."""
    # RandomState's stream is frozen, so that every NumPy gives these deals.
    packs = np.random.RandomState(SEED).random_sample((DEALS, len(DECK))).argsort(axis=1)
    packs[:, :6].sort(axis=1)
    return packs


def hand_means(packs: Integers) -> Floats:
    totals = np.zeros((len(packs), len(KEEPS)))
    cards = np.empty((len(packs), 5), np.uint8)
    starters = packs[:, 6:].T.astype(np.uint8)
    for option, keep in enumerate(KEEPS):
        cards[:, :4] = packs[:, keep]
        for starter in starters:
            cards[:, 4] = starter
            totals[:, option] += batch.hand_points(cards)
    return totals / len(starters)


def set_numbers(cards: Integers) -> Integers:
    """Return the place in rank_sets of each row of sorted cards."""
    size = cards.shape[-1]
    digits = 13 ** np.arange(size)[::-1]
    return np.searchsorted((np.array(rank_sets(size)) - 1) @ digits, (cards >> 2) @ digits)


def rank_counts(size: int) -> Integers:
    return np.array([[ranks.count(rank) for rank in Rank] for ranks in rank_sets(size)])


def draws_beside_each_deal() -> Floats:
    """Count the ways to draw each throw, and then each starter, from what each six ranks leave."""
    left = 4 - rank_counts(6)
    throws = [
        ways(2, [card for card in DECK if card.suit < row[card.rank - 1]]) for row in left.tolist()
    ]
    draws: Floats = np.array(throws, float)[:, :, None] * (left[:, None, :] - rank_counts(2))
    return draws


def crib_means(dealt: Integers, draws: Floats, others: ThrowRates) -> Floats:
    """Do what CribOdds does, for all deals at once. Flush and nobs ignore the cards kept."""
    absent = np.array(others.absent) / ONE
    rates = np.array(others.rates) * absent.T[np.array(rank_sets(6)) - 1].prod(axis=1)
    weights = (draws * absent * rates[:, :, None]).reshape(len(draws), -1)
    totals = np.array([list(rank_row(thrown, 3)) for thrown in rank_sets(2)], float)
    totals = totals[:, np.array(joined_indexes(2)).T.ravel()]
    by_rank = (weights @ totals.T) / weights.sum(axis=1, keepdims=True)
    by_suit = np.zeros((len(DECK), len(DECK)))
    for one, other in combinations(DECK, 2):
        discard = all_known([one, other])
        by_suit[one.index, other.index] = CribOdds(discard, others).suit_mean(discard)
    thrown = dealt[:, THROWS]
    means: Floats = by_rank[set_numbers(dealt)[:, None], set_numbers(thrown)]
    return means + by_suit[thrown[..., 0], thrown[..., 1]]


def shares(cards: Integers) -> Floats:
    sets = len(rank_sets(cards.shape[-1]))
    return np.bincount(set_numbers(cards), minlength=sets) / len(cards)


def rates_of(cards: Integers) -> list[int]:
    """Give each set of ranks its share, relative to chance. Nothing is ruled out."""
    chance = np.array(ways(cards.shape[-1], DECK))
    return [max(1, round(rate)) for rate in ONE * shares(cards) * chance.sum() / chance]


def throw_rates_of(thrown: Integers, kept: Integers) -> ThrowRates:
    """Measure the throws, and how each depends on the ranks kept beside it."""
    numbers, others = set_numbers(thrown), 4 - rank_counts(2)
    ordinary = 4 / 50  # the chance that any one other card is among the four kept
    beside = PRIOR * ordinary * others
    np.add.at(beside, (numbers[:, None], kept >> 2), 1)
    chance = beside / others / (np.bincount(numbers, minlength=len(others))[:, None] + PRIOR)
    absent = (ONE * (1 - chance) / (1 - ordinary)).round().astype(int)
    return ThrowRates(2, rates_of(thrown), absent.tolist())


@cache
def deals() -> tuple[Integers, Floats, Floats]:
    """Return what no round changes: the cards dealt, each keep's mean, and the draws."""
    packs = sample_deals()
    return packs[:, :6], hand_means(packs), draws_beside_each_deal()


def settle(solved: Mapping[str, Any]) -> dict[str, Any]:
    """Return the table of throws and keeps, given the table of what each keep pegs."""
    dealt, hands, draws = deals()
    pegs = {role: np.array(solved[f"{role}_pegs_by_keep"]) / ONE for role in ("dealer", "pone")}
    keeps = set_numbers(dealt[:, KEEPS])
    worth = {role: hands + (each[:, 0] - each[:, 1])[keeps] for role, each in pegs.items()}
    throws = {role: random_throws(2) for role in pegs}
    before = {role: np.zeros(len(dealt), np.int64) for role in pegs}  # each deal's choice
    found: dict[str, Any] = {}
    for _ in range(MOST_ROUNDS):
        gain = 0.0
        for role, other, sign in (("dealer", "pone", 1), ("pone", "dealer", -1)):
            net = worth[role] + sign * crib_means(dealt, draws, throws[other])
            best = net.round(9).argmax(axis=1)
            thrown = np.take_along_axis(dealt, THROWS[best], axis=1)
            kept = np.take_along_axis(dealt, KEEPS[best], axis=1)
            throws[role], rates = throw_rates_of(thrown, kept), rates_of(kept)
            flushes = (kept % 4 == kept[:, :1] % 4).all(axis=1).mean()
            found |= {
                f"{role}_throws": throws[role].rates,
                f"{role}_absent": throws[role].absent,
                f"{role}_keeps": rates,
                f"{role}_flush": flush_rate(rates, 4, float(flushes)),
            }
            gain = max(gain, np.mean(net.max(axis=1) - net[np.arange(len(net)), before[role]]))
            before[role] = best
        if gain < SETTLED:
            return found
    raise SystemExit("the throws did not settle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare with the shipped table")
    check = parser.parse_args().check
    ship("throws", settle(table("solved")), check=check)


if __name__ == "__main__":
    main()

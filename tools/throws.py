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

from cribbage import DECK, Rank, Suit, batch
from cribbage._models import ONE, CribOdds, ways
from cribbage._models._model import ThrowRates, random_throws, table
from cribbage._models._ranks import joined_indexes
from cribbage.scoring import rank_row, rank_sets
from tools._output import ship
from tools.fitting import flush_rate, indexes_of_sets

SEED = 1
DEALS = 600_000
# Stop when choosing again gains fewer points a deal than this, since near ties flip for ever.
SETTLED = 0.001
MOST_ROUNDS = 20
PRIOR = 20  # imagined ordinary deals for each throw, which steady the rare ones

# Each way to throw two of six sorted cards, and what it keeps, as indexes.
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
    """Return the mean score of each keep over every starter, by pack and keep."""
    totals = np.zeros((len(packs), len(KEEPS)))
    cards = np.empty((len(packs), 5), np.uint8)
    starters = packs[:, 6:].T.astype(np.uint8)
    for option, keep in enumerate(KEEPS):
        cards[:, :4] = packs[:, keep]
        for starter in starters:
            cards[:, 4] = starter
            totals[:, option] += batch.hand_points(cards)
    return totals / len(starters)


def cards_of_each_rank(size: int) -> Integers:
    """Return how many cards of each rank there are in each set of ``size`` ranks."""
    return np.array([[ranks.count(rank) for rank in Rank] for ranks in rank_sets(size)])


def draws_beside_each_deal() -> Floats:
    """Return the ways to draw their throw and the starter from the cards not dealt to us.

    The axes are our six ranks, the two ranks thrown, and the starter's rank.
    """
    left = len(Suit) - cards_of_each_rank(6)
    # Suits don't matter here, so the cards left of a rank are taken to be its first suits.
    throws = [
        ways(2, [card for card in DECK if card.suit < row[card.rank - 1]]) for row in left.tolist()
    ]
    draws: Floats = np.array(throws, float)[:, :, None] * (left[:, None, :] - cards_of_each_rank(2))
    return draws


def crib_means(dealt: Integers, draws: Floats, others: ThrowRates) -> Floats:
    """Return the crib's mean for each row of ``dealt`` and each discard, as ``CribOdds`` would.

    ``draws`` is from ``draws_beside_each_deal``. Flush and nobs take no account of the cards kept.
    """
    absent = np.array(others.absent) / ONE
    rates = np.array(others.rates) * absent.T[np.array(rank_sets(6)) - 1].prod(axis=1)
    weights = (draws * absent * rates[:, :, None]).reshape(len(draws), -1)
    # The crib's fifteens, pairs and runs: by our discard, and by their throw with the starter.
    totals = np.array([list(rank_row(thrown, 3)) for thrown in rank_sets(2)], float)
    totals = totals[:, np.array(joined_indexes(2)).T.ravel()]
    by_rank = (weights @ totals.T) / weights.sum(axis=1, keepdims=True)
    by_suit = np.zeros((len(DECK), len(DECK)))
    for one, other in combinations(DECK, 2):
        discard = one, other
        by_suit[one.index, other.index] = CribOdds(discard, others).suit_mean(discard)
    thrown = dealt[:, THROWS]
    means: Floats = by_rank[indexes_of_sets(dealt)[:, None], indexes_of_sets(thrown)]
    return means + by_suit[thrown[..., 0], thrown[..., 1]]


def shares(cards: Integers) -> Floats:
    """Return the share of the rows of ``cards`` that have each set of ranks."""
    sets = len(rank_sets(cards.shape[-1]))
    return np.bincount(indexes_of_sets(cards), minlength=sets) / len(cards)


def rates_of(cards: Integers) -> list[int]:
    """Return how often each set of ranks is in ``cards``, where ONE is as by chance. None is 0."""
    chance = np.array(ways(cards.shape[-1], DECK))
    return [max(1, round(rate)) for rate in ONE * shares(cards) * chance.sum() / chance]


def throw_rates_of(thrown: Integers, kept: Integers) -> ThrowRates:
    """Return the rates of the cards ``thrown``, and how they depend on the ranks ``kept``."""
    indexes = indexes_of_sets(thrown)
    others = len(Suit) - cards_of_each_rank(2)  # by throw and rank: the cards not in the throw
    ordinary = 4 / 50  # the chance that any one other card is among the four kept
    beside = PRIOR * ordinary * others  # by throw and rank: how many such cards were kept with it
    np.add.at(beside, (indexes[:, None], kept >> 2), 1)
    chance = beside / others / (np.bincount(indexes, minlength=len(others))[:, None] + PRIOR)
    absent = (ONE * (1 - chance) / (1 - ordinary)).round().astype(int)
    return ThrowRates(2, rates_of(thrown), absent.tolist())


@cache
def deals() -> tuple[Integers, Floats, Floats]:
    """Return what no round changes: the cards dealt, each keep's mean, and the draws."""
    packs = sample_deals()
    return packs[:, :6], hand_means(packs), draws_beside_each_deal()


def settle(solved: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of throws.json, given those of solved.json as ``solved``.

    Each role in turn takes its best discard in every deal, until that gains less than ``SETTLED``.
    """
    dealt, hands, draws = deals()
    pegs = {role: np.array(solved[f"{role}_pegs_by_keep"]) / ONE for role in ("dealer", "pone")}
    keeps = indexes_of_sets(dealt[:, KEEPS])
    worth = {role: hands + (each[:, 0] - each[:, 1])[keeps] for role, each in pegs.items()}
    throws = {role: random_throws(2) for role in pegs}
    before = {role: np.zeros(len(dealt), np.int64) for role in pegs}  # each deal's last discard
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

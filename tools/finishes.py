"""Find what each seat keeps in a close finish, by playing the last deal many times over.

At one pair of scores, both seats begin by throwing for points. After each round, the worth of each
result is fitted to the cards that were kept and thrown, and in the next each seat chooses by that
fit. This is fictitious play: the keeps that are shipped are the mean of every round's, in which the
later rounds weigh more.
"""

from typing import NamedTuple

import numpy as np

from cribbage import DECK, Rank, Rules
from cribbage._expert._objective import TO_WIN, Objective
from cribbage._expert._outlook import Outlook
from cribbage._models import ONE, Model, ways
from cribbage._models._keeps import TERM_UNIT
from cribbage.scoring import rank_sets
from tools.deals import Table, crib_means, for_points, hand_odds
from tools.fitting import (
    DEALER,
    PONE,
    Awards,
    Floats,
    Integers,
    flush_rate,
    indexes_of_sets,
    is_flush,
    pair_counts,
    term_counts,
)

ROUNDS = 16
SEED = 0  # every finish has the same cards, so that its neighbours differ little by chance
SPREAD = 0.15  # a throw is made e times as often if it is better by this share of the usual gap
RIDGE = 200  # imagined deals in which a pair of ranks made no difference
TERM_RIDGE = 10  # and imagined keeps in which a term made none
MOST_POINTS = 15  # in a hand: any more counts the same


class Solved(NamedTuple):
    """What was found at one pair of scores."""

    terms: list[list[int]]  # by seat: the terms of its keep rates, as in ``_models/_keeps.py``
    deals: list[Awards]  # those of the later rounds


def solve_finish(rules: Rules, model: Model, deals: int, holes: tuple[int, int]) -> Solved:
    """Play rounds of so many ``deals`` from the dealer's and the pone's ``holes`` to go."""
    objective = Objective(rules, 0, TO_WIN, model)
    table, seats = Table(objective, holes, SEED), [Seat(rules, model, n) for n in (DEALER, PONE)]
    found: list[Awards] = []
    known: dict[tuple[int, int], float] = {}  # the dealer's worth, by the holes after a deal
    for number in range(1, ROUNDS + 1):
        played = table.play_round([seat.chances for seat in seats], deals)
        ends = [_holes_after(holes, deal.awards) for deal in played.deals]
        known |= {end: objective.of_outlook(Outlook(True, end)) for end in {*ends} - {*known}}
        worths = np.array([known[end] for end in ends])
        for seat, *cards, sign in zip(seats, played.keeps, played.throws, (1, -1), strict=True):
            seat.learn(cards[0], cards[1], sign * worths)
        if number > ROUNDS // 2:
            found += [deal.awards for deal in played.deals]
    return Solved([seat.terms() for seat in seats], found)


def _holes_after(holes: tuple[int, int], awards: Awards) -> tuple[int, int]:
    left = list(holes)
    for seat, points in awards:
        left[seat] -= points
    return left[DEALER], left[PONE]


class Seat:
    """One seat's fit of a deal's worth to its keep and throw, and the choices that follow."""

    def __init__(self, rules: Rules, model: Model, seat: int) -> None:
        self._size, sets = rules.kept, rank_sets(rules.kept)
        self._at_first, self._cribs = for_points(rules, model, seat), crib_means(rules, model, seat)
        # The features of a keep, by ``is_flush`` and by set of ranks. The crib's mean is one more.
        at_most = hand_odds(rules.kept).cumsum(axis=-1)[..., :MOST_POINTS]
        pegs = np.array(model.role(dealer=seat == DEALER).pegs_by_keep) / ONE
        ranks = np.array([[each.count(rank) for rank in Rank] for each in sets])
        pairs = pair_counts(rules.kept)
        self._features = np.stack([np.hstack([pairs, ranks, pegs, each]) for each in at_most])
        size = self._features.shape[-1] + 1
        self._ridge = np.diag(np.where(np.arange(size) < pairs.shape[1], RIDGE, 1))
        self._gram, self._sums, self._fit = np.zeros((size, size)), np.zeros(size), np.zeros(size)
        # The rounds so far, and the weighted number of times that each set, or a flush, was kept.
        self._rounds, self._kept, self._flushes = 0, np.zeros(len(sets)), 0.0

    def chances(self, keeps: Integers, throws: Integers) -> Floats:
        """Return the chance of each way to keep and throw in each deal, and note the keeps."""
        if not self._rounds:
            return self._at_first(keeps, throws)
        flushes, sets = is_flush(keeps), indexes_of_sets(keeps)
        worths = (self._features @ self._fit[:-1])[flushes, sets]
        worths += self._fit[-1] * self._cribs[indexes_of_sets(throws)]
        usual_gap = worths.std(axis=1).mean() or 1  # it is 0 if the game is already decided
        odds = np.exp((worths - worths.max(axis=1, keepdims=True)) / (SPREAD * usual_gap))
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        self._kept += self._rounds * np.bincount(sets.ravel(), chances.ravel(), len(self._kept))
        self._flushes += self._rounds * (chances * flushes).sum()
        return chances

    def learn(self, keeps: Integers, throws: Integers, worths: Floats) -> None:
        """Add a round's results to the fit, which is a ridge regression."""
        self._rounds += 1
        by_keep = self._features[is_flush(keeps), indexes_of_sets(keeps)]
        rows = np.column_stack([by_keep, self._cribs[indexes_of_sets(throws)]])
        self._gram += self._rounds * rows.T @ rows
        self._sums += self._rounds * rows.T @ (worths - worths.mean())
        self._fit = np.linalg.solve(self._gram + self._rounds * self._ridge, self._sums)

    def terms(self) -> list[int]:
        """Return the terms whose rates best match the keeps, by Poisson regression."""
        draws, applies = np.array(ways(self._size, DECK)), term_counts(self._size)
        by_chance = self._kept.sum() * draws / draws.sum()
        terms = np.zeros(applies.shape[1])
        for _ in range(20):  # Newton's method, in short steps
            fitted = by_chance * np.exp(applies @ terms)
            slope = applies.T @ (self._kept - fitted) - TERM_RIDGE * terms
            curve = applies.T @ (applies * fitted[:, None]) + TERM_RIDGE * np.eye(len(terms))
            step = np.linalg.solve(curve, slope)
            terms += step / max(1, abs(step).max())
        rates = ONE * np.exp(applies @ terms)
        flush = flush_rate(rates.tolist(), self._size, self._flushes / self._kept.sum())
        return [round(each * TERM_UNIT) for each in (*terms.tolist(), max(0, flush) / ONE)]

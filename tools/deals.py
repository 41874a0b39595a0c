"""Play thousands of two-player deals, with the expert's model of a player in both seats.

As in the expert's search, a seat's first card is drawn by the chances that its ``Policy`` gives,
and after that it lays the likeliest.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from cribbage import DECK, Card, Rank, Rules, Suit, crib_points, hand_points
from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Finish, Policy
from cribbage._models import (
    ONE,
    SOLVED_CARDS,
    Count,
    CribOdds,
    Model,
    Ranks,
    count_of,
    ranks_of,
    turn_after,
)
from cribbage._models._keeps import FINISHES
from cribbage._partial import rank_alone
from cribbage.scoring import NOBS, find_heels, flush_points, rank_row, rank_sets, score_of
from tools.fitting import (
    DEALER,
    PONE,
    Awards,
    Floats,
    Integers,
    PlayedDeal,
    Round,
    indexes_of_sets,
    is_flush,
)

# Given each way to keep and to throw from many deals, it returns the chance of each way.
Chooser = Callable[[Integers, Integers], Floats]


class Table:
    """Plays deals from the same ``holes``: the dealer's to go, and then the pone's."""

    def __init__(self, objective: Objective, holes: tuple[int, int], seed: int) -> None:
        self._objective, self._rules, self._holes = objective, objective.rules, holes
        self._rng = np.random.RandomState(seed)  # its stream is the same in every NumPy
        self._policy = lru_cache(maxsize=100_000)(self._policy_at)

    def play_round(self, choosers: Sequence[Chooser], deals: int) -> Round:
        """Play so many ``deals``, in which each seat throws as its chooser says."""
        rules, draw = self._rules, self._rng.random_sample
        packs = draw((deals, len(DECK))).argsort(axis=1)
        thrown = list(combinations(range(rules.dealt), rules.discarded))
        kept = [[place for place in range(rules.dealt) if place not in each] for each in thrown]
        keeps, throws = [], []
        for seat, chooser in enumerate(choosers):
            dealt = np.sort(packs[:, seat * rules.dealt : (seat + 1) * rules.dealt])
            so_far = chooser(dealt[:, kept], dealt[:, thrown]).cumsum(axis=1)
            picks = (so_far[:, :-1] < draw((deals, 1))).sum(axis=1)
            keeps.append(np.take_along_axis(dealt, np.array(kept)[picks], axis=1))
            throws.append(np.take_along_axis(dealt, np.array(thrown)[picks], axis=1))
        crib = np.hstack([*throws, packs[:, -1 - rules.dealt_to_crib : -1]])
        cards = np.array(DECK, object)
        columns = cards[keeps[DEALER]], cards[keeps[PONE]], cards[crib], cards[packs[:, -1]]
        played = map(self.play, *[each.tolist() for each in (*columns, draw((deals, 2)))])
        return Round(keeps, throws, list(played))

    def play(
        self,
        dealers: list[Card],
        pones: list[Card],
        crib: list[Card],
        starter: Card,
        lucks: Sequence[float],
    ) -> PlayedDeal:
        """Play one deal, until a seat is out. Each luck, from 0 to 1, picks a first card."""
        rules, holes, awards = self._rules, list(self._holes), Awards()

        def peg(seat: int, points: int) -> int:
            if points and min(holes) > 0:
                holes[seat] -= points
                awards.append((seat, points))
            return points

        peg(DEALER, score_of(find_heels(starter)).total)
        hands, pegs, count, laid = [ranks_of(dealers), ranks_of(pones)], [0, 0], count_of(), Ranks()
        seat: int | None = PONE
        last = DEALER
        while seat is not None and min(holes) > 0:
            hand, other = hands[seat], 1 - seat
            rank, rest = hand[0], hand[1:]
            if rest and rest[0] <= count.highest:  # more than one card fits
                other_cards = 0 if count.total and last == seat else len(hands[other])
                finish = Finish(seat == DEALER, holes[seat], holes[other])
                turn = count, laid[:SOLVED_CARDS], other_cards
                policy = self._policy(*turn, finish if holes[seat] <= FINISHES[-1] else None)
                is_first = len(hand) == rules.kept
                rank, rest = policy.drawn(hand, lucks[seat]) if is_first else policy.likeliest(hand)
            hands[seat], laid, last = rest, (*laid, rank), seat
            pegs[last] += peg(last, count.points[rank])
            seat, count, left = turn_after(rules, count.after(rank), hands, last, holes[last])
            pegs[last] += peg(last, holes[last] - left)
        shows = (
            (PONE, hand_points, pones),
            (DEALER, hand_points, dealers),
            (DEALER, crib_points, crib),
        )
        shown = [
            peg(seat, points(cards, starter, rules=rules))
            for seat, points, cards in shows
            if min(holes) > 0
        ]
        return PlayedDeal(laid, pegs, shown, awards)

    def _policy_at(
        self, count: Count, laid: Ranks, other_cards: int, finish: Finish | None
    ) -> Policy:
        holes = finish.holes if finish else self._rules.target
        return Policy(self._objective, count, laid, holes, other_cards, finish)


@cache
def hand_odds(size: int) -> Floats:
    """Return the chance of each score of a hand: by ``is_flush``, by set of ranks, and by points.

    It leaves out nobs, and a starter that lengthens a flush.
    """
    sets, flush = rank_sets(size), flush_points(size, with_starter=False, crib=False)
    points = np.array([list(rank_row(ranks, 1)) for ranks in sets])
    cuts = np.array([[len(Suit) - ranks.count(rank) for rank in Rank] for ranks in sets])
    odds = np.zeros((2, len(sets), points.max() + flush + 1))
    for by_suit, each in zip((0, flush), odds, strict=True):
        np.add.at(each, (np.arange(len(sets))[:, None], points + by_suit), cuts)
    return odds / (len(DECK) - size)


@cache
def crib_means(rules: Rules, model: Model, seat: int) -> Floats:
    """Return the crib's mean for each set of ranks that ``seat`` may throw."""
    others = model.role(dealer=seat != DEALER).throws
    throws = [[*map(rank_alone, ranks)] for ranks in rank_sets(rules.discarded)]
    return np.array([CribOdds(throw, others).mean(throw) for throw in throws])


def for_points(rules: Rules, model: Model, seat: int) -> Chooser:
    """Return a chooser of the throw with the most net points from hand, crib and play."""
    odds, cribs = hand_odds(rules.kept), crib_means(rules, model, seat)
    own, other = np.array(model.role(dealer=seat == DEALER).pegs_by_keep).T / ONE
    jacks = np.array([ranks.count(Rank.JACK) for ranks in rank_sets(rules.kept)])
    by_keep = odds @ np.arange(odds.shape[-1]) + NOBS * jacks / len(Suit) + own - other
    by_keep[1] += 1 / len(Suit)  # for a starter of the flush's suit

    def chances(keeps: Integers, throws: Integers) -> Floats:
        nets = by_keep[is_flush(keeps), indexes_of_sets(keeps)]
        nets += cribs[indexes_of_sets(throws)] * (1 if seat == DEALER else -1)
        best = (-nets if rules.lowball else nets).round(9).argmax(axis=1)
        found: Floats = np.eye(nets.shape[1])[best]
        return found

    return chances

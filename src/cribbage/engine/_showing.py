"""What the hands and the crib may score in the show, as far as a seat can tell."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, repeat
from math import prod

from cribbage._partial import (
    AnyCard,
    PartView,
    flush_chances,
    named_in,
    points_by_suit,
    rank_alone,
    suit_chances,
)
from cribbage.cards import Rank
from cribbage.engine._view_facts import their_role
from cribbage.models import Model, Odds, Ranks, odds_of, ranks_of, ways
from cribbage.scoring import rank_row, rank_sets


class PartlySeen:
    """A hand or crib made of the ``seen`` cards, and ``hidden`` more from among the ``unseen``.

    Each attribute is keyed by the set of ranks that the hidden cards may have.

    Attributes:
        ways: The number of ways to draw those ranks.
        rank_points: The whole hand's points for fifteens, pairs and runs, or 0 without a starter.
        flushes: The chance that the cards are all of one suit, where there is any.
    """

    def __init__(
        self,
        view: PartView,
        seen: Sequence[AnyCard],
        hidden: int,
        unseen: Sequence[AnyCard],
        *,
        crib: bool = False,
    ) -> None:
        self._seen, self._starter, self._crib = seen, view.starter, crib
        self._named = named_in(view.seen_cards())
        self.ways = dict(zip(rank_sets(hidden), ways(hidden, unseen), strict=True))
        row = rank_row(ranks_of([*seen, view.starter]), hidden) if view.starter else repeat(0)
        self.rank_points = dict(zip(self.ways, row, strict=False))
        self._has_a_jack = Rank.JACK in ranks_of(seen)
        self.flushes: dict[Ranks, float] = defaultdict(float)
        others = sorted({*ranks_of(unseen)} - {*ranks_of(seen)})
        for suit, so_far in enumerate(flush_chances(seen, self._named)):
            chances = {rank: suit_chances(rank_alone(rank), self._named)[suit] for rank in others}
            for ranks in combinations(filter(chances.get, others), hidden) if so_far else ():
                self.flushes[ranks] += prod(map(chances.__getitem__, ranks), start=so_far)

    def totals(self, ranks: Ranks, rate: float = 1, for_a_flush: float = 0) -> dict[int, float]:
        """Return the weight of each score that the hand can make, if ``ranks`` are hidden in it.

        Each way to draw those ranks weighs ``rate``, plus ``for_a_flush`` if it makes a flush.
        """
        draws, points = self.ways[ranks], self.rank_points[ranks]
        suits_matter = ranks in self.flushes or self._has_a_jack or Rank.JACK in ranks
        if not (self._starter and suits_matter):
            return {points: draws * rate}
        hand, totals = [*self._seen, *map(rank_alone, ranks)], defaultdict[int, float](float)
        for flush, nobs, chance in points_by_suit(
            hand, self._starter, self._named, crib=self._crib
        ):
            totals[points + flush + nobs] += (
                draws * chance * (rate + for_a_flush if flush else rate)
            )
        return totals


def our_hand_odds(view: PartView) -> Odds:
    """Return the odds of our hand's score, over every possible starter if it is not known."""
    return odds_of(view.scores_of(view.held).distribution.items())


def crib_odds(view: PartView, model: Model) -> Odds:
    """Return the odds of the crib's score, weighing each throw by how often the others make it.

    If the starter or our own throw is not known, they are the odds of an average crib.
    """
    if view.starter is None or len(view.discards) != view.rules.discarded:
        return model.crib
    size, rates, _ = their_role(view, model).throws
    crib = PartlySeen(view, view.discards, size, view.unseen_cards(), crib=True)
    return odds_of(
        total
        for (ranks, draws), rate in zip(crib.ways.items(), rates, strict=True)
        if draws
        for total in crib.totals(ranks, rate).items()
    )

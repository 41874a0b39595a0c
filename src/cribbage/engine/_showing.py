"""What the hands and the crib may score in the show, as far as a seat can tell."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from cribbage.cards import KnownCard, Rank, Suit
from cribbage.engine._view_facts import their_role
from cribbage.known import KnownView
from cribbage.models import Model, Odds, Ranks, odds_of, rank_row, ranks_of, ways
from cribbage.scoring import flush_points, nobs_points, points_with_each, rank_sets


class PartlySeen:
    """A hand or crib made of the ``seen`` cards, and ``hidden`` more from among the ``unseen``.

    Each attribute is keyed by the set of ranks that the hidden cards may have.

    Attributes:
        ways: The number of ways to draw those ranks.
        rank_points: The whole hand's points for fifteens, pairs and runs, or 0 without a starter.
        flushes: For each way that makes a flush, its points and whether a hidden card is nobs.
    """

    def __init__(
        self,
        seen: Sequence[KnownCard],
        hidden: int,
        unseen: Sequence[KnownCard],
        starter: KnownCard | None,
        *,
        crib: bool = False,
    ) -> None:
        self._starter = starter
        self.ways = dict(zip(rank_sets(hidden), ways(hidden, unseen), strict=True))
        self.flushes: dict[Ranks, list[tuple[int, bool]]] = {}
        if starter is None:
            self.rank_points = dict.fromkeys(self.ways, 0)
            return
        row = rank_row(ranks_of([*seen, starter]), hidden)  # the points with each set of ranks
        self.rank_points = dict(zip(self.ways, row, strict=True))
        self.flushes = _flushes(seen, hidden, unseen, starter, crib=crib)
        jacks = [card for card in unseen if card.rank == Rank.JACK]
        self._unseen_jacks = len(jacks)
        self._seen_nobs = nobs_points(seen, starter)
        self._unseen_nobs = nobs_points(jacks, starter)  # 0 if that jack is not among them

    def totals(self, ranks: Ranks, rate: float = 1, for_a_flush: float = 0) -> dict[int, float]:
        """Return the weight of each score that the hand can make, if ``ranks`` are hidden in it.

        Each way to draw those ranks weighs ``rate``, plus ``for_a_flush`` if it makes a flush.
        """
        draws = self.ways[ranks]
        if self._starter is None:
            return {0: draws * rate}
        points = self.rank_points[ranks] + self._seen_nobs
        with_nobs = draws * ranks.count(Rank.JACK) // self._unseen_jacks if self._unseen_nobs else 0
        flushes = self.flushes.get(ranks, ())
        if not (with_nobs or flushes):
            return {points: draws * rate}
        totals: dict[int, float] = defaultdict(int)
        for flush, has_nobs in flushes:
            totals[points + flush + (self._unseen_nobs if has_nobs else 0)] += rate + for_a_flush
            draws -= 1
            if has_nobs:
                with_nobs -= 1
        # The draws that are left make no flush.
        totals[points + self._unseen_nobs] += with_nobs * rate
        totals[points] += (draws - with_nobs) * rate
        return {total: weight for total, weight in totals.items() if weight}


def _flushes(
    seen: Sequence[KnownCard],
    hidden: int,
    unseen: Sequence[KnownCard],
    starter: KnownCard,
    *,
    crib: bool,
) -> dict[Ranks, list[tuple[int, bool]]]:
    """Return the ways that ``hidden`` cards from ``unseen`` can make a flush with ``seen``.

    They are keyed by the hidden ranks. Each is (points, whether a hidden card is nobs).
    """
    flushes = defaultdict(list)
    for suit in [seen[0].suit] if seen else Suit:
        suited = [card for card in unseen if card.suit is suit]
        if points := flush_points([*seen, *suited[:hidden]], starter, crib=crib):
            may_be_nobs = bool(nobs_points(suited, starter))
            for ranks in combinations(ranks_of(suited), hidden):
                flushes[ranks].append((points, may_be_nobs and Rank.JACK in ranks))
    return flushes


def our_hand_odds(view: KnownView) -> Odds:
    """Return the odds of our hand's score, over every possible starter if it is not known."""
    starters = [view.starter] if view.starter else view.unseen_cards()
    return odds_of((points, 1) for points in points_with_each(view.held, starters))


def crib_odds(view: KnownView, model: Model) -> Odds:
    """Return the odds of the crib's score, weighing each throw by how often the others make it.

    If the starter or our own throw is not known, they are the odds of an average crib.
    """
    if view.starter is None or len(view.discards) != view.rules.discarded:
        return model.crib
    size, rates, _ = their_role(view, model).throws
    crib = PartlySeen(view.discards, size, view.unseen_cards(), view.starter, crib=True)
    return odds_of(
        total
        for (ranks, draws), rate in zip(crib.ways.items(), rates, strict=True)
        if draws
        for total in crib.totals(ranks, rate).items()
    )

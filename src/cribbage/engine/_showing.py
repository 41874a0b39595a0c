"""What the hands and the crib may count in the show, as far as a seat can tell."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, repeat

from cribbage.cards import KnownCard, Rank, Suit
from cribbage.known import KnownView
from cribbage.models import Model, Odds, Ranks, odds_of, rank_row, ranks_of, ways
from cribbage.scoring import flush_points, nobs_points, points_with_each, rank_sets


class PartlySeen:
    """A hand or a crib, of which some cards are seen and so many more come from those unseen."""

    def __init__(
        self,
        seen: Sequence[KnownCard],
        hidden: int,
        unseen: Sequence[KnownCard],
        starter: KnownCard | None,
        *,
        crib: bool = False,
    ) -> None:
        # By the hidden ranks: the ways to draw them, and the points of each way that is a flush.
        self.ways = dict(zip(rank_sets(hidden), ways(hidden, unseen), strict=True))
        self.flushes: dict[Ranks, list[tuple[int, bool]]] = defaultdict(list)
        # And their fifteens, pairs and runs. With no starter, nothing is counted.
        row = rank_row(ranks_of([*seen, starter]), hidden) if starter else repeat(0)
        self.by_rank = dict(zip(self.ways, row, strict=False))
        self._starter = starter
        if starter is None:
            return
        self._nobs = nobs_points(seen, starter)
        jacks = [card for card in unseen if card.rank == Rank.JACK]
        self._jacks, self._for_a_jack = len(jacks), nobs_points(jacks, starter)
        for suit in {card.suit for card in seen[:1]} or Suit:
            suited = [card for card in unseen if card.suit is suit]
            if points := flush_points([*seen, *suited[:hidden]], starter, crib=crib):
                may_be_nobs = bool(nobs_points(suited, starter))
                for ranks in combinations(ranks_of(suited), hidden):
                    self.flushes[ranks] += [(points, may_be_nobs and Rank.JACK in ranks)]

    def totals(self, ranks: Ranks, rate: float = 1, for_a_flush: float = 0) -> dict[int, float]:
        """Return each total that these hidden ranks can make, with its weight.

        Each way to draw them weighs ``rate``, and a flush ``for_a_flush`` more.
        """
        plain = self.ways[ranks]
        if self._starter is None:
            return {0: plain * rate}
        points = self.by_rank[ranks] + self._nobs
        nobs = plain * ranks.count(Rank.JACK) // self._jacks if self._for_a_jack else 0
        flushes = self.flushes.get(ranks, ())
        if not (nobs or flushes):
            return {points: plain * rate}
        totals: dict[int, float] = defaultdict(int)
        for flush, has_nobs in flushes:
            totals[points + flush + has_nobs * self._for_a_jack] += rate + for_a_flush
            plain, nobs = plain - 1, nobs - has_nobs
        totals[points + self._for_a_jack] += nobs * rate
        totals[points] += (plain - nobs) * rate
        return {total: weight for total, weight in totals.items() if weight}


def our_hand_odds(view: KnownView) -> Odds:
    starters = [view.starter] if view.starter else view.unseen_cards()
    return odds_of((points, 1) for points in points_with_each(view.held, starters))


def crib_odds(view: KnownView, model: Model) -> Odds:
    """Go through all that may have joined our throw, by how readily it is thrown."""
    if view.starter is None or len(view.discards) != view.rules.discarded:
        return model.crib
    size, rates, _ = model.role(dealer=view.dealer != view.seat).throws
    crib = PartlySeen(view.discards, size, view.unseen_cards(), view.starter, crib=True)
    return odds_of(
        total
        for (ranks, draws), rate in zip(crib.ways.items(), rates, strict=True)
        if draws
        for total in crib.totals(ranks, rate).items()
    )

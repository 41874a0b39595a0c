"""Value each discard: the hand, the crib, what the cards kept will peg, and the board."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from cribbage.cards import KnownCard
from cribbage.engine._objective import Objective, Outlook, holes_of
from cribbage.engine._rated_move import RatedMove, best_first
from cribbage.game import View
from cribbage.known import KnownDiscard, KnownView
from cribbage.models import (
    NO_POINTS,
    CribOdds,
    Model,
    Odds,
    Throw,
    added,
    mean_of,
    odds_of,
    ranks_of,
    tilted,
    weigh_throws,
)
from cribbage.rules import opponent_of, seats_of
from cribbage.scoring import heels_known


def owns_crib(view: View | KnownView) -> bool:
    assert view.seat is not None
    return view.rules.side_of(view.seat) == view.rules.side_of(view.dealer)


def weigh_discards(view: KnownView, objective: Objective) -> list[RatedMove]:
    """Once the throw is made, return just that one."""
    dealt, we_deal, sign = view.held + view.discards, owns_crib(view), objective.sign
    crib = CribOdds(dealt, objective.model.role(dealer=not we_deal).throws)
    deal, choices = TheDeal(view, objective.model), []
    for throw in weigh_throws(dealt, we_deal, view.rules, crib):
        if view.discards and throw.discard != view.discards:
            continue
        ours, theirs = deal.pegs_with(throw.keep)
        points = {
            "hand": sign * throw.hand_mean,
            "crib": sign * (throw.crib_mean if we_deal else -throw.crib_mean),
            "pegging": sign * (ours - theirs),
        }
        hand, hand_and_crib = odds_of(throw.distribution.items()), _with_crib(throw, crib, we_deal)
        outlooks = {
            "hand": deal.outlook(hand, objective.model.crib),
            "crib": deal.outlook(*hand_and_crib),
            "pegging": deal.outlook(*hand_and_crib, (ours, theirs)),
        }
        worth = objective.of_outlook(outlooks["pegging"]) + objective.of_points(
            sum(points.values())
        )
        forecasts = {name: [(1.0, outlook)] for name, outlook in outlooks.items()}
        choices.append(RatedMove(KnownDiscard(view.seat, throw.discard), points, worth, forecasts))
    return best_first(choices)


def _with_crib(throw: Throw, crib: CribOdds, we_deal: bool) -> tuple[Odds, Odds]:
    """Return the odds of our hand and of the crib."""
    a_point = min(1.0, crib.suit_mean(throw.discard))
    by_suit = 1 - a_point, a_point
    if not we_deal:
        theirs = odds_of(enumerate(crib.totals(throw.discard)))
        return odds_of(throw.distribution.items()), added(by_suit, theirs)
    # A starter that helps our hand often helps our crib too, and both are counted together. So
    # add them starter by starter, and leave only the suits' points in the crib.
    cribs, ranks = crib.totals_by_starter(throw.discard), [card.rank for card in throw.starters]
    both, left = [0.0] * (max(throw.points) + len(cribs[0])), Counter(ranks)
    for (rank, points), starters in sorted(Counter(zip(ranks, throw.points, strict=True)).items()):
        share = starters / left[rank]
        for total, weight in enumerate(cribs[rank - 1], points):
            both[total] += share * weight
    return odds_of(enumerate(both)), by_suit


class TheDeal:
    """What a deal holds before the cut, whatever we throw. Of several rivals, it is the nearest."""

    def __init__(self, view: KnownView, model: Model) -> None:
        rules, self._we_deal, self._holes = view.rules, owns_crib(view), holes_of(view)
        self._roles = model.role(dealer=self._we_deal), model.role(dealer=not self._we_deal)
        self._heels = odds_of((heels_known(card).total, 1) for card in view.unseen_cards())
        partners = len(seats_of(rules, rules.side_of(view.seat))) - 1
        rivals = len(seats_of(rules, rules.side_of(opponent_of(rules, view.seat))))
        self._partner = reduce(added, [self._roles[0].hand] * partners, NO_POINTS)
        self._theirs = reduce(added, [self._roles[1].hand] * rivals)
        self._usual_pegs = mean_of(self._roles[0].pegs), mean_of(self._roles[1].pegs)

    def pegs_with(self, keep: Sequence[KnownCard]) -> tuple[float, float]:
        """Return what we and they will peg on average."""
        return self._roles[0].pegs_with(ranks_of(keep))

    def outlook(self, hand: Odds, crib: Odds, pegs: tuple[float, float] | None = None) -> Outlook:
        means = zip(self._roles, pegs or self._usual_pegs, strict=True)
        ours, theirs = (tilted(role.pegs, mean) for role, mean in means)
        odds = (
            (added(self._heels, ours), theirs)
            if self._we_deal
            else (ours, added(self._heels, theirs))
        )
        return Outlook(
            self._we_deal, self._holes, odds, (added(self._partner, hand), self._theirs), crib
        )

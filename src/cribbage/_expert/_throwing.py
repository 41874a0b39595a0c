"""Rate each discard, by the hand, the crib, what the cards kept will peg, and the board."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from cribbage._expert._objective import Objective
from cribbage._expert._outlook import Outlook, RatedMove, best_first, holes_of, their_role
from cribbage._models import (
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
    ways,
    weigh_throws,
)
from cribbage._partial import AnyCard, Choice, PartView
from cribbage.rules import opponent_of, seats_of
from cribbage.scoring import find_heels, score_of


def weigh_discards(view: PartView, objective: Objective) -> list[RatedMove]:
    """Return each discard, best first. If the seat has already thrown, return just that one."""
    dealt = view.held + view.discards
    we_deal, sign = view.owns_crib, objective.sign
    crib = CribOdds(dealt, their_role(view, objective.model).throws)
    deal = TheDeal(view, objective.model)
    moves = []
    for throw in weigh_throws(dealt, we_deal, view.rules, crib):
        if view.discards and throw.discard != view.discards:
            continue
        ours, theirs = deal.pegs_with(throw.keep)
        points = {
            "hand": sign * throw.hand_mean,
            "crib": sign * (throw.crib_mean if we_deal else -throw.crib_mean),
            "pegging": sign * (ours - theirs),
        }
        hand_and_crib = _hand_and_crib(throw, crib, we_deal)
        # The crib and the pegging are average, until each is allowed for.
        outlooks = {
            "hand": deal.outlook(odds_of(throw.scores.distribution.items()), objective.model.crib),
            "crib": deal.outlook(*hand_and_crib),
            "pegging": deal.outlook(*hand_and_crib, (ours, theirs)),
        }
        net = sum(points.values())
        worth = objective.of_outlook(outlooks["pegging"]) + objective.of_points(net)
        stages = [(name, [(1.0, outlook)]) for name, outlook in outlooks.items()]
        action = Choice(view.seat, throw.discard, is_throw=True)
        moves.append(RatedMove(action, points, worth, stages[-1][1], stages=stages))
    return best_first(moves)


def _hand_and_crib(throw: Throw, crib: CribOdds, we_deal: bool) -> tuple[Odds, Odds]:
    """Return the odds to use in an outlook for our hand and for the crib, after ``throw``.

    An outlook takes the two to be independent, but a starter that helps our hand often helps our
    crib too. So if we deal, the first odds are of their sum, found starter by starter. The second
    then have only the crib's flush and nobs.
    """
    # Flush and nobs are treated as a single point, with the chance that gives the right mean.
    a_point = min(1.0, crib.suit_mean(throw.discard))
    by_suit = 1 - a_point, a_point
    if not we_deal:
        theirs = odds_of(enumerate(crib.totals(throw.discard)))
        return odds_of(throw.scores.distribution.items()), added(by_suit, theirs)
    cribs = crib.totals_by_starter(throw.discard)
    starters_of_rank = ways(1, crib.unseen)
    cuts: dict[tuple[int, int], float] = defaultdict(int)
    for starter, points, chance in zip(*throw.scores, strict=True):
        cuts[starter.rank, points] += chance
    both = [0.0] * (max([points for _, points in cuts]) + len(cribs[0]))
    for (rank, points), starters in sorted(cuts.items()):
        share = starters / starters_of_rank[rank - 1]
        for total, weight in enumerate(cribs[rank - 1], points):
            both[total] += share * weight
    return odds_of(enumerate(both)), by_suit


class TheDeal:
    """The parts of a deal that our discard does not change: his heels, and the other hands.

    With several rival sides, "they" have the holes of the one that is nearest the end.
    """

    def __init__(self, view: PartView, model: Model) -> None:
        rules = view.rules
        self._we_deal, self._holes = view.owns_crib, holes_of(view)
        self._us, self._them = model.role(dealer=self._we_deal), their_role(view, model)
        self._heels = odds_of((score_of(find_heels(card)).total, 1) for card in view.unseen_cards())
        partners = len(seats_of(rules, rules.side_of(view.seat))) - 1
        rivals = len(seats_of(rules, rules.side_of(opponent_of(rules, view.seat))))
        self._partners_hand = reduce(added, [self._us.hand] * partners, NO_POINTS)
        self._their_hands = reduce(added, [self._them.hand] * rivals)
        self._average_pegs = mean_of(self._us.pegs), mean_of(self._them.pegs)

    def pegs_with(self, keep: Sequence[AnyCard]) -> tuple[float, float]:
        """Return what we and they will peg on average, if we keep these cards."""
        return self._us.pegs_with(ranks_of(keep))

    def outlook(self, hand: Odds, crib: Odds, pegs: tuple[float, float] | None = None) -> Outlook:
        """Return the deal's outlook, given the odds of our ``hand`` and of the ``crib``.

        ``pegs`` has our mean pegging and theirs. Left out, they are those of an average deal.
        """
        our_mean, their_mean = pegs or self._average_pegs
        ours, theirs = tilted(self._us.pegs, our_mean), tilted(self._them.pegs, their_mean)
        if self._we_deal:
            ours = added(self._heels, ours)
        else:
            theirs = added(self._heels, theirs)
        hands = added(self._partners_hand, hand), self._their_hands
        return Outlook(self._we_deal, self._holes, (ours, theirs), hands, crib)

"""Rate each discard, by the hand, the crib, what the cards kept will peg, and the board.

In a close finish it matters who pegs first, so the cards kept are played out by the search that
would then choose among them. Otherwise it is enough to know what they peg on average.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from cribbage._expert._beliefs import guesses
from cribbage._expert._objective import Objective
from cribbage._expert._outlook import Forecast, Outlook, RatedMove, best_first, holes_of, their_role
from cribbage._expert._search import Search
from cribbage._models import (
    CLOSE,
    NO_POINTS,
    CribOdds,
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
from cribbage.game import is_void
from cribbage.rules import opponent_of, seats_of
from cribbage.scoring import ScoreKind, find_heels, score_of


def weigh_discards(view: PartView, objective: Objective, effort: float = 1) -> list[RatedMove]:
    """Return each discard, best first. If the seat has already thrown, return just that one."""
    dealt = view.held + view.discards
    we_deal, sign = view.owns_crib, objective.sign
    crib = CribOdds(dealt, their_role(view, objective.model).throws)
    deal = TheDeal(view, objective, effort)
    moves = []
    for throw in weigh_throws(dealt, we_deal, view.rules, crib):
        if view.discards and throw.discard != view.discards:
            continue
        ours, theirs = objective.model.role(dealer=we_deal).pegs_with(ranks_of(throw.keep))
        points = {
            "hand": sign * throw.hand_mean,
            "crib": sign * (throw.crib_mean if we_deal else -throw.crib_mean),
            "pegging": sign * (ours - theirs),
        }
        hand_and_crib = _hand_and_crib(throw, crib, we_deal)
        # The crib and the pegging are average, until each is allowed for.
        hand = odds_of(throw.scores.distribution.items())
        forecast = deal.forecast(throw.keep, *hand_and_crib)
        stages = [
            ("hand", [(1.0, deal.outlook(hand, objective.model.crib))]),
            ("crib", [(1.0, deal.outlook(*hand_and_crib))]),
            ("pegging", forecast),
        ]
        worth = objective.of_forecast(forecast) + objective.of_points(sum(points.values()))
        action = Choice(view.seat, throw.discard, is_throw=True)
        moves.append(RatedMove(action, points, worth, forecast, stages))
    return best_first(view, moves)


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


def _after_heels(view: PartView, heels: int) -> tuple[int, int]:
    """Return our holes and theirs, once the cut has given the dealer ``heels`` points."""
    we, they = holes_of(view)
    if is_void(view.rules, we if view.owns_crib else they, ScoreKind.HEELS):
        return we, they
    return (we - heels, they) if view.owns_crib else (we, they - heels)


class TheDeal:
    """The parts of a deal that our discard does not change: his heels, and the other hands.

    With several rival sides, "they" have the holes of the one that is nearest the end.
    """

    def __init__(self, view: PartView, objective: Objective, effort: float) -> None:
        rules, model = view.rules, objective.model
        self._we_deal, self._holes = view.owns_crib, holes_of(view)
        self._us, self._them = model.roles(we_deal=self._we_deal)
        self._heels = odds_of((score_of(find_heels(card)).total, 1) for card in view.unseen_cards())
        partners = len(seats_of(rules, rules.side_of(view.seat))) - 1
        rivals = len(seats_of(rules, rules.side_of(opponent_of(rules, view.seat))))
        self._partners_hand = reduce(added, [self._us.hand] * partners, NO_POINTS)
        self._their_hands = reduce(added, [self._them.hand] * rivals)
        self._average_pegs = mean_of(self._us.pegs), mean_of(self._them.pegs)
        # In a close finish: the chance of each start to the play, its holes, and their hands.
        self._starts = []
        if rules.players == 2 and self._holes[1] <= CLOSE:
            self._search, self._worth_of = Search(view, objective), objective.of_forecast
            for heels, chance in enumerate(self._heels):
                if chance:  # a rare start adds little noise, so a smaller sample will do
                    likely = guesses(view, objective, effort * chance**0.5 if heels else effort)
                    self._starts.append((chance, _after_heels(view, heels), likely))

    def forecast(self, keep: Sequence[AnyCard], hand: Odds, crib: Odds) -> Forecast:
        """Return what may follow if we ``keep`` cards that give these odds of hand and crib."""
        if not self._starts:
            return [(1.0, self.outlook(hand, crib, self._us.pegs_with(ranks_of(keep))))]
        forecast = []
        for chance, holes, likely in self._starts:
            lines = self._search.from_the_start(ranks_of(keep), likely, *holes)
            show = Outlook(self._we_deal, holes, hands=(hand, NO_POINTS), crib=crib)
            options = [self._search.forecast(endings, show) for endings in lines]
            best = max(options, key=self._worth_of) if len(options) > 1 else options[0]
            forecast += [(chance * share, outlook) for share, outlook in best]
        return forecast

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

"""What a position is worth: the rest of this deal in the order of counting, and then the race.

Every move, at every score, is judged by this. Holes are always the holes still to go.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import prod
from operator import mul
from typing import NamedTuple, TypeAlias

from cribbage.engine._stakes import Stakes
from cribbage.game import is_void
from cribbage.known import KnownView
from cribbage.models import NO_POINTS, ONE, Model, Odds, added, chance_of, odds_of
from cribbage.rules import Rules, opponent_of, skunk_lines_of
from cribbage.scoring import ScoreKind


class Outlook(NamedTuple):
    """The odds of each score that is still to come in a deal. Each pair is ours, then theirs."""

    we_deal: bool
    holes: tuple[int, int]
    pegs: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)
    hands: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)
    crib: Odds = NO_POINTS

    def chances_of_counting(self) -> tuple[float, float]:
        """Return the chances that the game lasts until our hand is counted, and until the crib."""
        short_after_play, short_after_hand = [], []
        for holes, pegs, hand in zip(self.holes, self.pegs, self.hands, strict=True):
            short_after_play.append(sum(pegs[: max(0, holes)]))
            short_after_hand.append(sum(added(pegs, hand)[: max(0, holes)]))
        they_are_short = (short_after_hand if self.we_deal else short_after_play)[1]
        return short_after_play[0] * they_are_short, prod(short_after_hand)


Forecast: TypeAlias = Sequence[tuple[float, Outlook]]  # each outlook, with its chance


class Objective:
    """What one side is playing for, against one other."""

    def __init__(self, rules: Rules, side: int, stakes: Stakes, model: Model) -> None:
        self.rules, self.stakes, self.model = rules, stakes, model
        self.sign = -1 if rules.lowball else 1  # of the worth of a point
        sides = side, rules.side_of(opponent_of(rules, side))
        # A side with more holes to go than a margin is skunked if the game ends.
        self._margins = [[rules.targets[s] - at for at in skunk_lines_of(rules, s)] for s in sides]
        # A lone captain has half as far to go, at half the pace.
        self._paces = [max(rules.targets) / rules.targets[each] for each in sides]
        self._row = cache(self._make_row)

    def of_forecast(self, forecast: Forecast) -> float:
        return sum([chance * self.of_outlook(outlook) for chance, outlook in forecast])

    def of_points(self, net: float) -> float:
        """Return the worth of net points for their own sake, which only breaks ties."""
        return self.stakes.point * net

    def after_go(self, holes: int, points: int) -> int:
        """Return a side's holes once it has had a go."""
        return holes if is_void(self.rules, holes, ScoreKind.GO) else holes - points

    def of_result(self, ours: int, theirs: int) -> float:
        """Return the worth of a game that one side has finished."""
        if (ours <= 0) != self.rules.lowball:
            return self.stakes.won[sum([theirs > margin for margin in self._margins[1]])]
        return self.stakes.lost[sum([ours > margin for margin in self._margins[0]])]

    def of_outlook(self, outlook: Outlook) -> float:
        """Count the play, the pone's hand, and the dealer's hand and crib, until a side is out."""
        if min(outlook.holes) <= 0:
            return self.of_result(*outlook.holes)
        we_deal, dealer_first = outlook.we_deal, 1 if outlook.we_deal else -1
        dealer, pone = self._on_the_table(*outlook.holes)[::dealer_first]
        dealer_pegs, pone_pegs = outlook.pegs[::dealer_first]
        dealer_hand, pone_hand = outlook.hands[::dealer_first]

        worth = self._of_pegging_out(we_deal, dealer, pone, dealer_pegs, pone_pegs)

        # From here on, the odds leave out the deals in which that side pegs out.
        dealer_pegs, pone_pegs = dealer_pegs[:dealer], pone_pegs[:pone]
        pone_total = added(pone_pegs, pone_hand)
        dealer_total = added(added(dealer_pegs, dealer_hand), outlook.crib)
        if pone_counts_out := sum(pone_total[pone:]):
            worth += pone_counts_out * _mean(self._row(we_deal, 0), dealer, dealer_pegs)
        for points, chance in enumerate(pone_total[:pone]):
            if chance:
                worth += chance * _mean(self._row(we_deal, pone - points), dealer, dealer_total)
        return worth

    def _of_pegging_out(
        self, we_deal: bool, dealer: int, pone: int, dealer_pegs: Odds, pone_pegs: Odds
    ) -> float:
        """Return the share of the worth that comes from games which end in the play.

        The odds are those of a whole play, but it stops when a side is out. So the other side gets
        to a skunk line, or to the end, only if it would peg so many and would do so first.
        """
        worth, (dealers, pones) = 0.0, self._margins if we_deal else self._margins[::-1]
        if is_out := sum(dealer_pegs[dealer:]):
            for left, chance in _stops(
                pone, pones, pone_pegs, lambda to: 1 - self._dealer_is_first(dealer, to)
            ):
                worth += is_out * chance * self._row(we_deal, left)[0]
        if is_out := sum(pone_pegs[pone:]):
            for left, chance in _stops(
                dealer, dealers, dealer_pegs, lambda to: self._dealer_is_first(to, pone)
            ):
                worth += is_out * chance * self._row(we_deal, 0)[left]
        return worth

    def _make_row(self, we_deal: bool, pone: int) -> list[float]:
        """Return the worth at the end of a deal, by the holes that its dealer has left."""
        row = []
        for dealer in range(len(self.model.wins) + 1):
            holes = (dealer, pone) if we_deal else (pone, dealer)
            row.append(self._of_race(*holes, not we_deal) if all(holes) else self.of_result(*holes))
        return row

    def _of_race(self, ours: int, theirs: int, we_deal: bool) -> float:
        """Return the worth before a deal.

        We skunk them if we go out before they reach the line. That is the same race as for the
        game, with fewer holes for them. So each further prize is won in a race of its own.
        """
        won, lost, _ = self.stakes
        worth = lost[0] + (won[0] - lost[0]) * chance_of(self._race(ours, theirs, we_deal))
        for depth, margin in enumerate(self._margins[1]):
            if (more := won[depth + 1] - won[depth]) and theirs > margin:
                worth += more * chance_of(self._race(ours, theirs - margin, we_deal))
        for depth, margin in enumerate(self._margins[0]):
            if (more := lost[depth + 1] - lost[depth]) and ours > margin:
                worth += more * chance_of(-self._race(ours - margin, theirs, we_deal))
        return worth

    def _race(self, ours: int, theirs: int, we_deal: bool) -> float:
        holes = self._on_the_table(round(ours * self._paces[0]), round(theirs * self._paces[1]))
        return self.sign * self.model.race(*holes, we_deal=we_deal)

    def _on_the_table(self, ours: int, theirs: int) -> tuple[int, int]:
        """Where the game is longer than the table, keep as much of the lead as will fit."""
        size = len(self.model.wins)
        if ours <= size >= theirs:
            return ours, theirs
        nearer = max(0, min(max(ours, theirs) - size, min(ours, theirs) - size // 2 - 1))
        return min(ours - nearer, size), min(theirs - nearer, size)

    def _dealer_is_first(self, dealer: int, pone: int) -> float:
        rows = self.model.dealer_first
        return rows[min(dealer, len(rows)) - 1][min(pone, len(rows)) - 1] / ONE


def _stops(
    holes: int, margins: Sequence[int], pegs: Odds, is_first: Callable[[int], float]
) -> Iterator[tuple[int, float]]:
    """Yield each stretch between skunk lines where a loser may be left, with its chance.

    A stretch is given by its most holes to go. ``is_first`` is the chance of pegging so many holes
    before the winner is out, in a play that would give that many.
    """
    stops = [holes, *sorted([margin for margin in margins if margin < holes], reverse=True)]
    reaches = 1.0
    for left, following in pairwise([*stops, 0]):
        passes = sum(pegs[holes - following :]) * is_first(holes - following)
        yield left, reaches - passes
        reaches = passes


def _mean(row: Sequence[float], holes: int, odds: Odds) -> float:
    """Average a row of worths, once these odds of points have come off these holes."""
    short = row[holes : max(0, holes - len(odds)) : -1]
    mean: float = sum(map(mul, odds, short)) + row[0] * sum(odds[holes:])
    return mean


_objective = lru_cache(maxsize=16)(Objective)


def objective_for(view: KnownView, stakes: Stakes, model: Model) -> Objective:
    # Where there is no captain every side has the same rules, so all share what is worked out.
    side = view.rules.side_of(view.seat) if view.rules.captain else 0
    return _objective(view.rules, side, stakes, model)


def pegging_odds(view: KnownView, forecast: Forecast) -> list[Odds]:
    """Return the odds of what we peg from here to the end of the play, and of what they do."""
    return [
        odds_of(
            (holes - outlook.holes[side] + more, chance * share)
            for chance, outlook in forecast
            for more, share in enumerate(outlook.pegs[side])
        )
        for side, holes in enumerate(holes_of(view))
    ]


def holes_of(view: KnownView) -> tuple[int, int]:
    """Return our side's holes, and those of the rival who has the fewest."""
    holes = [target - score for target, score in zip(view.rules.targets, view.scores, strict=True)]
    return holes.pop(view.rules.side_of(view.seat)), min(holes)

"""What a position is worth: the expected value of the stakes, when the game is played out.

The rest of this deal is scored in order: the play, the pone's hand, the dealer's hand, the crib. If
nobody is out by then, the model's win table gives the chance of winning the *race* that is left.

The same table gives the chance of a skunk, since to skunk them is to win a race in which they have
30 fewer holes to go.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import log
from operator import mul
from typing import NamedTuple

from cribbage._expert._outlook import Forecast, Outlook
from cribbage._models import ONE, Model, Odds, added, chance_of
from cribbage._partial import PartView
from cribbage.rules import Rules, opponent_of, point_sign, skunk_lines_of

# These are so small that a skunk matters only once the game is all but decided, and a point only
# once the skunk is too.
SKUNK_WORTH, POINT_WORTH = 1e-3, 1e-9
BEHIND = log(2)  # the log odds against a seat that is a little behind


class Stakes(NamedTuple):
    """A value for each result of the game. A position's worth is the expected value.

    The engine chooses its moves by one set of stakes. Other sets ask it questions: with 1 for any
    win and 0 for any loss, the worth is the chance of winning.
    """

    won: tuple[float, ...]  # the value of a plain win, of a skunk, and of a double skunk
    lost: tuple[float, ...]  # and of losing in each of those ways
    point: float = 0  # the value of a net point in this deal


WIN_CHANCE = Stakes((1, 1, 1), (0, 0, 0))
SKUNK_CHANCE = Stakes((0, 1, 1), (0, 0, 0))
SKUNKED_CHANCE = Stakes((0, 0, 0), (0, 1, 1))

TO_WIN = Stakes(
    won=(1, 1 + SKUNK_WORTH, 1 + 2 * SKUNK_WORTH),
    lost=(0, -SKUNK_WORTH, -2 * SKUNK_WORTH),
    point=POINT_WORTH,
)


def game_point_stakes(scheme: tuple[int, ...] | None) -> Stakes:
    """Return stakes of our game points less theirs under ``scheme``, or else ``WIN_CHANCE``."""
    return Stakes(scheme, tuple([-points for points in scheme])) if scheme else WIN_CHANCE


def played_for(scheme: tuple[int, ...] | None) -> Stakes:
    """Return the stakes that moves are chosen by: game points under ``scheme``, or else the win.

    Points break ties, and without a scheme, so do skunks.
    """
    return game_point_stakes(scheme)._replace(point=POINT_WORTH) if scheme else TO_WIN


class Objective:
    """Gives the *worth* of a position to ``side``: the expected value of ``stakes``.

    Under ``WIN_CHANCE``, for example, a position's worth is the chance of winning from it. Only two
    sides are considered. Arguments called ``ours``, ``theirs``, ``dealer`` and ``pone`` are the
    holes that each has to go.
    """

    def __init__(self, rules: Rules, side: int, stakes: Stakes, model: Model) -> None:
        self.rules, self.stakes, self.model = rules, stakes, model
        self.sign = point_sign(rules)  # whether it is good or bad to score
        rival = rules.side_of(opponent_of(rules, side))
        self._our_margins = _skunk_margins(rules, side)
        self._their_margins = _skunk_margins(rules, rival)
        # A lone captain has half as far to go at half the pace, so each of its holes is like two.
        self._our_scale = max(rules.targets) / rules.targets[side]
        self._their_scale = max(rules.targets) / rules.targets[rival]
        self._after_deal = cache(self._worths_after_deal)
        self.feared_holes = cache(self._feared_holes)

    def of_forecast(self, forecast: Forecast) -> float:
        """Return the mean worth of a forecast's outlooks."""
        return sum([chance * self.of_outlook(outlook) for chance, outlook in forecast])

    def of_points(self, net: float) -> float:
        """Return the worth of ``net`` points for their own sake, which only breaks ties."""
        return self.stakes.point * net

    def of_result(self, ours: int, theirs: int) -> float:
        """Return the worth of a finished game, in which ``ours`` or ``theirs`` is 0 or less."""
        we_won = (ours <= 0) != self.rules.lowball
        if we_won:
            skunks = sum([theirs > margin for margin in self._their_margins])
            return self.stakes.won[skunks]
        skunks = sum([ours > margin for margin in self._our_margins])
        return self.stakes.lost[skunks]

    def of_outlook(self, outlook: Outlook) -> float:
        """Return the worth of an outlook, summed over the three ways that its deal can end."""
        if min(outlook.holes) <= 0:
            return self.of_result(*outlook.holes)
        we_deal, holes = outlook.we_deal, self._within_win_table(*outlook.holes)
        if we_deal:
            dealer, pone = holes
            dealer_pegs, pone_pegs = outlook.pegs
            dealer_hand, pone_hand = outlook.hands
        else:
            pone, dealer = holes
            pone_pegs, dealer_pegs = outlook.pegs
            pone_hand, dealer_hand = outlook.hands

        # Somebody pegs out in the play. The odds below leave those deals out.
        worth = self._of_pegging_out(we_deal, dealer, pone, dealer_pegs, pone_pegs)
        dealer_pegs, pone_pegs = dealer_pegs[:dealer], pone_pegs[:pone]

        # The pone's hand takes it out, before the dealer can show.
        pone_total = added(pone_pegs, pone_hand)
        if pone_goes_out := sum(pone_total[pone:]):
            worth += pone_goes_out * _mean(self._after_deal(we_deal, 0), dealer, dealer_pegs)

        # The pone falls short, and the dealer scores the hand and the crib.
        dealer_total = added(added(dealer_pegs, dealer_hand), outlook.crib)
        for points, chance in enumerate(pone_total[:pone]):
            if chance:
                worths = self._after_deal(we_deal, pone - points)
                worth += chance * _mean(worths, dealer, dealer_total)
        return worth

    def to_a_line(self, ours: int) -> int:
        """Return our holes to the next skunk line, or to the end if we are past them all."""
        return min([ours - margin for margin in self._our_margins if margin < ours], default=ours)

    def _feared_holes(self, holes: int, deals: bool) -> int:
        """Return the rival's holes to go that would leave a seat with ``holes`` a little behind."""
        rivals = range(1, len(self.model.wins) + 1)
        return min(
            rivals, key=lambda each: abs(self._log_odds(max(1, holes), each, deals) + BEHIND)
        )

    def _of_pegging_out(
        self, we_deal: bool, dealer: int, pone: int, dealer_pegs: Odds, pone_pegs: Odds
    ) -> float:
        """Return the part of the worth that comes from games which end in the play.

        ``dealer_pegs`` and ``pone_pegs`` are the odds for a whole play, but the play stops when a
        side is out. So the other side passes a skunk line, or goes out itself, only if it would peg
        enough and would do so first.
        """
        if we_deal:
            dealer_margins, pone_margins = self._our_margins, self._their_margins
        else:
            dealer_margins, pone_margins = self._their_margins, self._our_margins
        worth = 0.0
        if pegs_enough := sum(dealer_pegs[dealer:]):
            for left, chance in _where_stopped(
                pone, pone_margins, pone_pegs, lambda n: 1 - self._dealer_is_first(dealer, n)
            ):
                worth += pegs_enough * chance * self._after_deal(we_deal, left)[0]
        if pegs_enough := sum(pone_pegs[pone:]):
            for left, chance in _where_stopped(
                dealer, dealer_margins, dealer_pegs, lambda n: self._dealer_is_first(n, pone)
            ):
                worth += pegs_enough * chance * self._after_deal(we_deal, 0)[left]
        return worth

    def _worths_after_deal(self, we_deal: bool, pone: int) -> list[float]:
        """Return the worth once this deal is over, by the holes that its dealer has left.

        ``pone`` is the holes that its pone has left. In the next deal the two change places.
        """
        worths = []
        for dealer in range(len(self.model.wins) + 1):
            ours, theirs = (dealer, pone) if we_deal else (pone, dealer)
            if ours and theirs:
                worths.append(self._of_race(ours, theirs, not we_deal))
            else:
                worths.append(self.of_result(ours, theirs))
        return worths

    def _of_race(self, ours: int, theirs: int, we_deal: bool) -> float:
        """Return the worth before a deal, with ``ours`` and ``theirs`` holes to go.

        We skunk them if we go out before they reach the skunk line. That is the same race as for
        the game, with fewer holes for them. So each skunk adds what it pays beyond the result below
        it, times the chance of winning its own race.
        """
        won, lost = self.stakes.won, self.stakes.lost
        worth = lost[0] + (won[0] - lost[0]) * chance_of(self._log_odds(ours, theirs, we_deal))
        for skunks, margin in enumerate(self._their_margins, 1):
            extra = won[skunks] - won[skunks - 1]
            if extra and theirs > margin:
                worth += extra * chance_of(self._log_odds(ours, theirs - margin, we_deal))
        for skunks, margin in enumerate(self._our_margins, 1):
            extra = lost[skunks] - lost[skunks - 1]
            if extra and ours > margin:
                worth += extra * chance_of(-self._log_odds(ours - margin, theirs, we_deal))
        return worth

    def _log_odds(self, ours: int, theirs: int, we_deal: bool) -> float:
        """Return the log odds that we win, before a deal with these holes to go."""
        scaled = round(ours * self._our_scale), round(theirs * self._their_scale)
        return self.sign * self.model.race(*self._within_win_table(*scaled), we_deal=we_deal)

    def _within_win_table(self, ours: int, theirs: int) -> tuple[int, int]:
        """Return the holes to go, reduced if either is beyond the end of the win table.

        Both sides move up together, which keeps the lead, but that never takes the leader past the
        middle of the table. If the other side still does not fit, the lead is cut.
        """
        size = len(self.model.wins)
        if ours <= size and theirs <= size:
            return ours, theirs
        excess = max(ours, theirs) - size
        room = min(ours, theirs) - size // 2 - 1
        shift = max(0, min(excess, room))
        return min(ours - shift, size), min(theirs - shift, size)

    def _dealer_is_first(self, dealer: int, pone: int) -> float:
        """Return the chance that the dealer pegs its holes first, in a play where both would."""
        rows = self.model.dealer_first
        return rows[min(dealer, len(rows)) - 1][min(pone, len(rows)) - 1] / ONE


def _skunk_margins(rules: Rules, side: int) -> list[int]:
    """Return the most holes that ``side`` can lose by and escape a skunk, then a double skunk."""
    return [rules.targets[side] - line for line in skunk_lines_of(rules, side)]


def _where_stopped(
    holes: int, margins: Sequence[int], pegs: Odds, is_first: Callable[[int], float]
) -> Iterator[tuple[int, float]]:
    """Yield where a side may be left when its opponent pegs out, as (holes to go, chance).

    Only the skunk lines matter, so each stretch between them is given by its most holes to go. The
    chances add up to less than 1 if this side may go out first.

    Args:
        holes: The side's holes to go now.
        margins: The holes to go at each of its skunk lines.
        pegs: The odds of its points in a whole play.
        is_first: Given n, the chance that it pegs n points before the opponent is out, in a play
            that would give it that many.
    """
    lines_ahead = sorted([margin for margin in margins if margin < holes], reverse=True)
    reaches = 1.0
    for left, next_line in pairwise([holes, *lines_ahead, 0]):
        needed = holes - next_line
        passes = sum(pegs[needed:]) * is_first(needed)
        yield left, reaches - passes
        reaches = passes


def _mean(worths: Sequence[float], holes: int, odds: Odds) -> float:
    """Return the mean of ``worths[holes - points]``, where the points have these ``odds``.

    Points that would go past the last hole stop at ``worths[0]``.
    """
    if_short = worths[holes : max(0, holes - len(odds)) : -1]
    mean: float = sum(map(mul, odds, if_short)) + worths[0] * sum(odds[holes:])
    return mean


_cached_objective = lru_cache(maxsize=16)(Objective)


def objective_for(view: PartView, stakes: Stakes, model: Model) -> Objective:
    """Return the objective of the view's side. It is cached, with all that it has worked out."""
    # Without a captain every side has the same target, so one objective serves them all.
    side = view.rules.side_of(view.seat) if view.rules.captain else 0
    return _cached_objective(view.rules, side, stakes, model)

"""The best play for both seats, if each could see the other's hand.

``we`` and ``they`` are the holes that each has to go, and ``last`` is whether we laid last.
"""

from math import inf

from cribbage.engine._endings import Worth
from cribbage.engine._objective import Objective
from cribbage.models import Count, Ranks, count_of, each_rank


class FaceUp:
    """The play against one known holding, whose hand counts ``shows``, by minimax."""

    def __init__(self, objective: Objective, worth: Worth, shows: int) -> None:
        self._objective, self._worth, self._shows = objective, worth, shows

    def ending(
        self,
        count: Count,
        ours: Ranks,
        theirs: Ranks,
        we: int,
        they: int,
        last: bool,
        low: float = -inf,
        high: float = inf,
    ) -> tuple[float, int, int]:
        """Go on from a card, and return the worth of the play's end with the holes left then.

        ``low`` and ``high`` are what we and they can already be sure of by other lines. A line that
        falls outside them will not be played, so it is not followed further.
        """
        if we <= 0 or they <= 0:
            return self._worth(we, they, self._shows), we, they
        we_can = bool(ours) and ours[0] <= count.highest
        they_can = bool(theirs) and theirs[0] <= count.highest
        if not (we_can or they_can):
            after_go = self._objective.after_go
            we, they = (after_go(we, count.go), they) if last else (we, after_go(they, count.go))
            if self._objective.rules.single_count or not (ours or theirs):
                return self._worth(we, they, self._shows), we, they
            return self.ending(count_of(), ours, theirs, we, they, last, low, high)
        our_turn = we_can and not (last and they_can)
        best = -inf if our_turn else inf, we, they
        for rank, rest in each_rank(ours if our_turn else theirs):
            if rank > count.highest or low >= high:
                break
            after, points = count.after(rank), count.points[rank]
            if our_turn:
                found = self.ending(after, rest, theirs, we - points, they, True, low, high)
                if found[0] > best[0]:
                    best, low = found, max(low, found[0])
            else:
                found = self.ending(after, ours, rest, we, they - points, False, low, high)
                if found[0] < best[0]:
                    best, high = found, min(high, found[0])
        return best

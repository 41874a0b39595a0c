"""The best play for both seats, if each could see the other's hand. We are seat 0 here."""

from collections.abc import Callable
from functools import cache

from cribbage.engine._objective import Objective
from cribbage.models import Count, Ranks, count_of, each_rank


class FaceUp:
    """The worth of a card against one known holding, by minimax."""

    def __init__(self, objective: Objective, worth: Callable[[int, int, int], float]) -> None:
        """``worth`` values the end of the play, by both seats' holes and what their hand shows."""
        self._objective, self._worth = objective, worth
        self.lay = cache(self._lay)

    def _lay(
        self,
        seat: int,
        rank: int,
        count: Count,
        hands: tuple[Ranks, Ranks],
        holes: tuple[int, int],
        shows: int,
    ) -> float:
        held, left, other = list(hands), list(holes), 1 - seat
        held[seat] = dict(each_rank(held[seat]))[rank]
        left[seat] -= count.points[rank]
        count = count.after(rank)
        able = [each for each in (other, seat) if held[each] and held[each][0] <= count.highest]
        if left[seat] > 0 and not able:
            left[seat] = self._objective.after_go(left[seat], count.go)
            if not self._objective.rules.single_count:
                count, able = count_of(), [each for each in (other, seat) if held[each]]
        if left[seat] <= 0 or not able:
            return self._worth(left[0], left[1], shows)
        seat, hands, holes = able[0], (held[0], held[1]), (left[0], left[1])
        ranks = {rank for rank in held[seat] if rank <= count.highest}
        worths = [self.lay(seat, rank, count, hands, holes, shows) for rank in ranks]
        return max(worths) if seat == 0 else min(worths)

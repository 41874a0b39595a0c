"""The best play for both seats, if each could see the other's hand."""

from math import inf

from cribbage.engine._endings import THEM, US, EndingWorth
from cribbage.models import Count, Ranks, each_rank, turn_after
from cribbage.rules import Rules


class FaceUp:
    """Minimax with alpha-beta pruning, against a hand that scores ``their_score`` in the show."""

    def __init__(self, rules: Rules, worth: EndingWorth, their_score: int) -> None:
        self._rules, self._worth, self._their_score = rules, worth, their_score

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
        """Play on with both seats at their best, and return (worth, our holes, their holes).

        Args:
            count: The count that the next card joins.
            ours: The ranks that we hold, and ``theirs`` those that they hold.
            we: Our holes to go, and ``they`` theirs.
            last: Whether we laid the last card.
            low: The worth that we can already get by another line (alpha).
            high: The worth that they can already hold us to (beta).
        """
        if we <= 0 or they <= 0:
            seat = None
        elif last:
            seat, count, we = turn_after(self._rules, count, (ours, theirs), US, we)
        else:
            seat, count, they = turn_after(self._rules, count, (ours, theirs), THEM, they)
        if seat is None:
            return self._worth(we, they, self._their_score), we, they
        our_turn = seat == US
        best = (-inf if our_turn else inf), we, they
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

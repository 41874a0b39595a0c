"""The best play for both seats, if each could see the other's hand. We are seat 0 here."""

from collections.abc import Callable
from functools import cache

from cribbage.engine._beliefs import Guess
from cribbage.engine._counts import Count, Ranks, choices
from cribbage.rules import Rules


class FaceUp:
    """Our chance against one known holding, by minimax.

    ``low`` and ``high`` are the chances that we and they can already be sure of by other lines. A
    line that falls outside them will not be played, so it is not followed further.
    """

    def __init__(
        self,
        holes: tuple[int, int],
        chance: Callable[[int, int, int], float],
        rules: Rules,
        new_count: Count,
    ) -> None:
        self._holes, self._chance, self._rules, self._new_count = (
            holes,
            cache(chance),
            rules,
            new_count,
        )
        self._shows = 0

    def laying(self, rank: int, count: Count, ours: Ranks, theirs: Guess) -> float:
        """Give our chance if we lay this rank now."""
        self._shows = theirs.shows
        hands = dict(choices(ours))[rank], theirs.ranks
        return self._after(0, count.after(rank), hands, (count.points[rank], 0), -1, 2)

    def waiting(self, count: Count, ours: Ranks, theirs: Guess, *, we_laid_last: bool) -> float:
        self._shows = theirs.shows
        return self._after(int(not we_laid_last), count, (ours, theirs.ranks), (0, 0), -1, 2)

    def _after(
        self,
        last: int,
        count: Count,
        hands: tuple[Ranks, Ranks],
        pegged: tuple[int, int],
        low: float,
        high: float,
    ) -> float:
        """Go on from a card that the seat ``last`` has laid."""
        to_go, seat = self._holes[last] - pegged[last], 1 - last
        if to_go <= 0:
            return self._chance(*pegged, self._shows)
        if not hands[seat] or hands[seat][0] > count.highest:
            seat = last
            if not hands[last] or hands[last][0] > count.highest:
                go = 0 if self._rules.stinkhole and to_go == 1 else count.go
                pegged = (pegged[0], pegged[1] + go) if last else (pegged[0] + go, pegged[1])
                if go >= to_go or self._rules.single_count or not (hands[0] or hands[1]):
                    return self._chance(*pegged, self._shows)
                count, seat = self._new_count, 1 - last if hands[1 - last] else last
        we, they = pegged
        for rank, rest in choices(hands[seat]):
            if rank > count.highest or low >= high:
                break
            points, after = count.points[rank], count.after(rank)
            if seat:
                high = min(
                    high, self._after(1, after, (hands[0], rest), (we, they + points), low, high)
                )
            else:
                low = max(
                    low, self._after(0, after, (rest, hands[1]), (we + points, they), low, high)
                )
        return high if seat else low

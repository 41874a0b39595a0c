"""The chance of winning from part-way through a deal, in the order that it is counted."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import floor
from operator import mul

from cribbage._tables import table
from cribbage.analysis._winning import CERTAIN, dealer_chances
from cribbage.game._views import View
from cribbage.rules import BEST_HAND, STANDARD

NEAR_END = 40  # holes to go: about as far as one side gets in three deals

Odds = Sequence[float]  # the chance of each number of points, from 0 up


def holes_to_go(view: View, seat: int) -> tuple[int, int]:
    target = view.rules.target
    return target - view.scores[seat], target - view.scores[1 - seat]


def is_near_end(holes: tuple[int, int]) -> bool:
    return min(holes) <= NEAR_END and max(holes) <= STANDARD.target


def odds_of(weighted: Iterable[tuple[int, float]]) -> Odds:
    weights = [0.0] * (BEST_HAND[STANDARD.kept] + 1)
    for points, weight in weighted:
        weights[points] += weight
    whole = sum(weights)
    return [weight / whole for weight in weights]


def added(one: Odds, other: Odds) -> Odds:
    total = [0.0] * (len(one) + len(other) - 1)
    for points, chance in enumerate(one):
        if chance:
            for together, also in enumerate(other, points):
                total[together] += chance * also
    return total


class TheShow:
    """Our chance once the play is over. What we hold is known; the rest is odds."""

    def __init__(self, *, dealer: bool, their_hand: Odds, crib: Odds) -> None:
        self._dealer = dealer
        self._pone_hand = list(enumerate(their_hand)) if dealer else [(0, 1.0)]
        self._dealer_show = crib if dealer else added(their_hand, crib)
        self.chance = cache(self._chance)
        self._after_pone = cache(self._pone_wins)

    def _chance(self, ours: int, theirs: int) -> float:
        """Take the holes to go, ours with our own hand already subtracted."""
        pone, dealer = (theirs, ours) if self._dealer else (ours, theirs)
        wins = sum(
            [odds * self._after_pone(pone - hand, dealer) for hand, odds in self._pone_hand if odds]
        )
        return 1 - wins if self._dealer else wins

    def _pone_wins(self, pone: int, dealer: int) -> float:
        if pone <= 0 or dealer <= 0:
            return float(pone <= 0)  # the pone counts first
        # If the dealer's show falls short, the pone deals next.
        chances = dealer_chances(min(pone, STANDARD.target))[dealer - 1 :: -1]
        return float(sum(map(mul, self._dealer_show, chances))) / CERTAIN


class TheDeal:
    """Our chance before the cut, by what our hand will score."""

    def __init__(self, *, dealer: bool, holes: tuple[int, int]) -> None:
        self._dealer, self._holes = dealer, holes
        self._with_hand = cache(self._chance)

    def chance(
        self, hand: Mapping[int, int], *, we: float = 0, they: float = 0, crib: float = 0
    ) -> float:
        """Give the chance if one of our pegging, theirs and the crib is so much above usual."""
        shift = we + they + crib
        low = floor(shift)
        chance = 0.0
        for whole, share in ((low, low + 1 - shift), (low + 1, shift - low)):
            if share:
                shifts = whole * bool(we), whole * bool(they), whole * bool(crib)
                chances = [
                    count * self._with_hand(points, *shifts) for points, count in hand.items()
                ]
                chance += share * sum(chances)
        return chance / sum(hand.values())

    def _chance(self, hand: int, we_more: int, they_more: int, crib_more: int) -> float:
        ours, theirs = max(1, self._holes[0] - we_more), max(1, self._holes[1] - they_more)
        our_show, their_show = (hand + crib_more, 0) if self._dealer else (hand, crib_more)
        show = _usual_show(self._dealer).chance
        chance = 0.0
        for we, they, odds in _usual_pegging(self._dealer):
            if we < ours and they < theirs:
                chance += odds * show(ours - we - our_show, theirs - they - their_show)
            elif we * theirs >= they * ours:  # whoever needs less of their pegging is out first
                chance += odds if we * theirs > they * ours else odds / 2
        return chance


@cache
def usual_points(name: str) -> float:
    return sum(points * odds for points, odds in enumerate(_usual(name)))


@cache
def usual_pegs(dealer: bool) -> tuple[float, float]:
    cells = _usual_pegging(dealer)
    return sum(we * odds for we, _, odds in cells), sum(they * odds for _, they, odds in cells)


@cache
def _usual(name: str) -> Odds:
    return odds_of(enumerate(table("deals")[name]))


@cache
def _usual_show(dealer: bool) -> TheShow:
    their_hand = _usual("pone_hand" if dealer else "dealer_hand")
    return TheShow(dealer=dealer, their_hand=their_hand, crib=_usual("crib"))


@cache
def _usual_pegging(dealer: bool) -> list[tuple[int, int, float]]:
    cells = table("deals")["pegging"]
    whole = sum(count for _, _, count in cells)
    return [(d, p, n / whole) if dealer else (p, d, n / whole) for d, p, n in cells]

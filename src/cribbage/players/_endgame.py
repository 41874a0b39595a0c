"""The chance of winning from part-way through a deal, in the order that it is counted."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import mul

from cribbage.analysis.internal import CERTAIN, dealer_chances
from cribbage.game import View
from cribbage.rules import BEST_HAND, STANDARD
from cribbage.tables import table

NEAR_END = 40  # holes to go: about as far as one side gets in three deals
_CRIBS = (2.5, 4.7, 9.0)  # the means of a poor, a usual and a rich crib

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
        chances = dealer_chances(pone)[dealer - 1 :: -1]
        return float(sum(map(mul, self._dealer_show, chances))) / CERTAIN


class TheDeal:
    """Our chance before the cut, from our hand's scores and the odds of a usual deal."""

    def __init__(self, *, dealer: bool, holes: tuple[int, int]) -> None:
        self._dealer, self._holes = dealer, holes
        self._by_pegging = cache(self._chances)

    def chance(
        self,
        hand: Mapping[int, int],
        crib: float | None = None,
        pegs: tuple[float, float] | None = None,
    ) -> float:
        """Allow for the crib's mean, and for our pegging's and theirs, where these are given."""
        weights = [count for _, _, count in _usual_pegging(self._dealer)]
        if pegs is not None:
            ours, theirs = (_pegging_tilt(self._dealer, n, round(pegs[n], 2)) for n in (0, 1))
            weights = [n * ours[we] * theirs[they] for we, they, n in _usual_pegging(self._dealer)]
        chance = sum(
            share * count * sum(map(mul, weights, self._by_pegging(points, mean)))
            for mean, share in _crib_blend(crib)
            for points, count in hand.items()
        )
        return float(chance / sum(hand.values()) / sum(weights))

    def _chances(self, hand: int, crib: float) -> list[float]:
        ours, theirs = self._holes
        show = _usual_show(self._dealer, crib).chance
        chances = []
        for we, they, _ in _usual_pegging(self._dealer):
            if we < ours and they < theirs:
                chances.append(show(ours - we - hand, theirs - they))
            else:  # whoever needs less of their pegging is out first
                chances.append(0.5 if we * theirs == they * ours else we * theirs > they * ours)
        return chances


def _crib_blend(mean: float | None) -> list[tuple[float, float]]:
    """Make any crib from a poor, a usual and a rich one, so that few shows need remembering."""
    poor, usual, rich = _CRIBS
    if mean is None:
        return [(usual, 1)]
    other = poor if mean < usual else rich
    share = min(1, (mean - usual) / (other - usual))
    return [(usual, 1 - share), (other, share)]


def _tilt(odds: Odds, mean: float) -> list[float]:
    """Return a factor for each number of points that brings the odds to this mean.

    Shifting them would be simpler, but would make certain what is only likely.
    """
    low, high = 0.1, 2.0
    for _ in range(20):
        ratio = (low + high) / 2
        factors = [ratio**points for points in range(len(odds))]
        excess = sum(
            (points - mean) * odds[points] * factors[points] for points in range(len(odds))
        )
        low, high = (low, ratio) if excess > 0 else (ratio, high)
    return factors


@cache
def _pegging_tilt(dealer: bool, whose: int, mean: float) -> list[float]:
    return _tilt(odds_of(((we, they)[whose], n) for we, they, n in _usual_pegging(dealer)), mean)


@cache
def _usual_show(dealer: bool, crib_mean: float) -> TheShow:
    deals = table("deals")
    their_hand = odds_of(enumerate(deals["pone_hand" if dealer else "dealer_hand"]))
    crib = odds_of(enumerate(map(mul, deals["crib"], _tilt(deals["crib"], crib_mean))))
    return TheShow(dealer=dealer, their_hand=their_hand, crib=crib)


@cache
def _usual_pegging(dealer: bool) -> list[tuple[int, int, float]]:
    """Give each result of the play: our points, theirs, and how often it comes."""
    return [(d, p, n) if dealer else (p, d, n) for d, p, n in table("deals")["pegging"]]

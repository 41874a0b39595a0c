"""What may still happen in a deal."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple, TypeAlias

from cribbage._partial import PartView
from cribbage.engine._view_facts import holes_of
from cribbage.models import NO_POINTS, Odds, added, odds_of


class Outlook(NamedTuple):
    """The holes to go now, and the odds of each score that is still to come in the deal.

    Each pair is ours, then theirs. The scores are taken to be independent of each other.
    """

    we_deal: bool
    holes: tuple[int, int]
    pegs: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)  # in the rest of the play
    hands: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)
    crib: Odds = NO_POINTS

    def chances_of_showing(self) -> tuple[float, float]:
        """Return the chances that the game lasts until our hand is shown, and until the crib is."""
        # For each side, the chance that it is still short of the target.
        short_after_play, short_after_hand = [], []
        for holes, pegs, hand in zip(self.holes, self.pegs, self.hands, strict=True):
            short_after_play.append(sum(pegs[: max(0, holes)]))
            short_after_hand.append(sum(added(pegs, hand)[: max(0, holes)]))
        they_are_short = short_after_hand[1] if self.we_deal else short_after_play[1]
        return short_after_play[0] * they_are_short, prod(short_after_hand)


# The ways that a deal may go on, as pairs of (chance, outlook). The chances add up to 1.
Forecast: TypeAlias = Sequence[tuple[float, Outlook]]


def pegging_odds(view: PartView, forecast: Forecast) -> list[Odds]:
    """Return the odds of our points from ``view`` to the end of the play, and of theirs."""
    return [
        odds_of(
            (holes - outlook.holes[side] + more, chance * share)
            for chance, outlook in forecast
            for more, share in enumerate(outlook.pegs[side])
        )
        for side, holes in enumerate(holes_of(view))
    ]

"""What follows a two-player play: the show, and what that is worth."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from cribbage.engine._objective import Objective, Outlook, holes_of
from cribbage.engine._showing import crib_odds, our_hand_odds
from cribbage.known import KnownView
from cribbage.models import NO_POINTS, Model, Odds, Ranks

# What the end of the play is worth, by our holes, their holes, and what their hand counts.
Worth: TypeAlias = Callable[[int, int, int], float]
# A guess at their hand, as a plain tuple for speed: its ranks, its weight, and what it may count.
Hand: TypeAlias = tuple[Ranks, float, Sequence[tuple[int, float]]]
Ending: TypeAlias = tuple[int, int, Sequence[Hand]]  # the holes left, and with which guesses
Found: TypeAlias = tuple[float, list[Ending]]  # a worth, and each way that the play ends for it


def the_show(view: KnownView, model: Model, their_hand: Odds = NO_POINTS) -> Outlook:
    """Return the outlook if nobody pegged again."""
    hands = our_hand_odds(view), their_hand
    return Outlook(
        view.seat == view.dealer, holes_of(view), hands=hands, crib=crib_odds(view, model)
    )


def worth_of_endings(view: KnownView, objective: Objective, show: Outlook) -> Worth:
    usual = objective.model.role(dealer=not show.we_deal).hand

    @cache
    def worth(we: int, they: int, shows: int) -> float:
        theirs = (*[0.0] * shows, 1.0) if view.starter else usual
        outlook = Outlook(show.we_deal, (we, they), show.pegs, (show.hands[0], theirs), show.crib)
        return objective.of_outlook(outlook) + objective.of_points(
            net_points(objective, show, we, they)
        )

    return worth


def net_points(objective: Objective, before: Outlook, we: int, they: int) -> int:
    """Return what we have gained on them, once each is down to so many holes."""
    return objective.sign * ((before.holes[0] - we) - (before.holes[1] - they))

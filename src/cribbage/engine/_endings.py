"""How a two-player play may end, and what each ending is worth once the show is allowed for."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from cribbage._partial import PartView
from cribbage.engine._objective import Objective
from cribbage.engine._outlook import Outlook
from cribbage.engine._showing import crib_odds, our_hand_odds
from cribbage.engine._view_facts import holes_of, owns_crib, their_role
from cribbage.models import NO_POINTS, Model, Odds, Ranks

US, THEM = 0, 1  # the seats, as a search numbers them

# The worth of the end of the play, given our holes, their holes, and the score of their hand.
EndingWorth: TypeAlias = Callable[[int, int, int], float]
# The fields of a Guess at their hand, as a plain tuple for speed: (ranks, chance, shows).
PlainGuess: TypeAlias = tuple[Ranks, float, Sequence[tuple[int, float]]]
# One way for the play to end: our holes, their holes, and the guesses that lead there.
Ending: TypeAlias = tuple[int, int, Sequence[PlainGuess]]
# The sum of each ending's worth times its chance, and those endings.
SearchResult: TypeAlias = tuple[float, list[Ending]]


def the_show(view: PartView, model: Model, their_hand: Odds = NO_POINTS) -> Outlook:
    """Return the outlook if only the show were left, with ``their_hand`` as their hand's odds."""
    hands = our_hand_odds(view), their_hand
    return Outlook(owns_crib(view), holes_of(view), hands=hands, crib=crib_odds(view, model))


def worth_of_endings(view: PartView, objective: Objective, show: Outlook) -> EndingWorth:
    """Return a cached function that gives the worth of any end to the play.

    Our hand and the crib come from ``show``. Their hand's score is an argument of the function, but
    if the starter is not known, the odds of an average hand are used instead.
    """
    average_hand = their_role(view, objective.model).hand

    @cache
    def worth(we: int, they: int, their_score: int) -> float:
        exactly_that = (0.0,) * their_score + (1.0,)
        hands = show.hands[0], exactly_that if view.starter else average_hand
        outlook = Outlook(show.we_deal, (we, they), show.pegs, hands, show.crib)
        net = net_points(objective, show, we, they)
        return objective.of_outlook(outlook) + objective.of_points(net)

    return worth


def net_points(objective: Objective, before: Outlook, we: int, they: int) -> int:
    """Return our net points since ``before``, once we have ``we`` holes to go and they ``they``."""
    return objective.sign * ((before.holes[0] - we) - (before.holes[1] - they))

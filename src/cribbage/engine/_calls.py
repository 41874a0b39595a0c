"""Muggins: the truthful claim or challenge, and who pegs what for any call."""

from cribbage._partial import PartHand, PartView, peg_last
from cribbage.game import MUGGINS_PHASES, Challenge, Claim, settle_call
from cribbage.rules import opponent_of
from cribbage.scoring import ScoreKind, bare_points


def true_call(view: PartView) -> Claim | Challenge | None:
    """Return the truthful claim or challenge of the seat to act, or None if no call is due."""
    if view.phase not in MUGGINS_PHASES:
        return None
    seat, points = view.to_act[0], _true_score(view)
    return Claim(seat, points) if view.claim is None else Challenge(seat, points - view.claim)


def _true_score(view: PartView) -> int:
    """Return the points of the card, hand or crib that is being claimed.

    A claim that awaits a challenge cannot be an overclaim. So if it is more than we can see, it
    must include cards or suits that we don't know, and we believe it.
    """
    if not view.shown:
        return peg_last(view.play).total
    sure = PartHand(view.shown[-1], view.starter, view.crib_is_shown).score.total
    return max(sure, view.claim or 0)


def awards(view: PartView, call: Claim | Challenge) -> list[tuple[int, int]]:
    """Return the (seat, points) that ``call`` leads to, in the order that they are pegged.

    After a claim that is too low, the opponent is assumed to call every point missed.
    """
    rules, true = view.rules, bare_points(ScoreKind.CLAIM, _true_score(view))
    claimer = view.shown_by(len(view.shown) - 1) if view.shown else view.layers[-1]
    if view.claim is None:
        stages = settle_call(rules, true, call.points, called=true.total - call.points)
    else:
        stages = settle_call(rules, true, view.claim, call.points)[1:]
    return [
        (claimer, sum([own.total for own, _ in stages])),
        (opponent_of(rules, claimer), sum([other.total for _, other in stages])),
    ]

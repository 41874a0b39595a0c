"""Muggins: the truthful claim or challenge, and who pegs what for any call."""

from cribbage.game import Challenge, Claim, settle_challenge, settle_claim
from cribbage.known import KnownPlayed, KnownView
from cribbage.rules import opponent_of
from cribbage.scoring import ScoreKind, bare_points, peg_known, score_known


def true_call(view: KnownView) -> Claim | Challenge | None:
    """Return the truthful claim or challenge of the seat to act, or None if no call is due."""
    if view.counting is None:
        return None
    seat, points = view.to_act[0], _true_score(view)
    return Claim(seat, points) if view.claim is None else Challenge(seat, points - view.claim)


def _true_score(view: KnownView) -> int:
    """Return the points of the card, hand or crib that is being claimed.

    A claim that awaits a challenge cannot be an overclaim. So if it is more than we can see, it
    must include cards or suits that we don't know, and we believe it.
    """
    counting = view.counting
    assert counting is not None
    if isinstance(counting, KnownPlayed):
        return peg_known(view.play).total
    sure = score_known(counting.cards, view.starter, crib=counting.is_crib).total
    return max(sure, view.claim or 0)


def awards(view: KnownView, call: Claim | Challenge) -> list[tuple[int, int]]:
    """Return the (seat, points) that ``call`` leads to, in the order that they are pegged.

    After a claim that is too low, the opponent is assumed to call every point missed.
    """
    assert view.counting is not None
    rules, claimer, true = view.rules, view.counting.seat, _true_score(view)
    if view.claim is not None:
        settled = [settle_challenge(rules, true - view.claim, call.points)]
    else:
        settled = [settle_claim(rules, bare_points(ScoreKind.CLAIM, true), call.points)]
        if missed := max(0, true - call.points):
            settled.append(settle_challenge(rules, missed, missed))
    return [
        (claimer, sum([own.total for own, _ in settled])),
        (opponent_of(rules, claimer), sum([other.total for _, other in settled])),
    ]

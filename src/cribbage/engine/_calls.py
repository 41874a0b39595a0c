"""Muggins: the true count, and who pegs what for a call."""

from cribbage.game import Challenge, Claim, settle_challenge, settle_claim
from cribbage.known import KnownPlayed, KnownView
from cribbage.rules import opponent_of
from cribbage.scoring import ScoreKind, bare_points, peg_known, score_known


def true_call(view: KnownView) -> Claim | Challenge | None:
    """Muggins: return the truthful claim or challenge, if one is due from anybody."""
    if view.counting is None:
        return None
    seat, points = view.to_act[0], _true_count(view)
    return Claim(seat, points) if view.claim is None else Challenge(seat, points - view.claim)


def _true_count(view: KnownView) -> int:
    """Return what the card or hand being counted is worth.

    A claim that awaits a challenge is no overclaim. If it is more than we can see, then it
    includes cards or suits that we don't know.
    """
    counting = view.counting
    assert counting is not None
    if isinstance(counting, KnownPlayed):
        return peg_known(view.play).total
    sure = score_known(counting.cards, view.starter, crib=counting.is_crib).total
    return max(sure, view.claim or 0)


def awards(view: KnownView, call: Claim | Challenge) -> list[tuple[int, int]]:
    """Give who pegs what for a call, in order, against an opponent who misses nothing."""
    assert view.counting is not None
    rules, claimer, true = view.rules, view.counting.seat, _true_count(view)
    if view.claim is not None:
        own, other = settle_challenge(rules, true - view.claim, call.points)
    else:
        own, other = settle_claim(rules, bare_points(ScoreKind.CLAIM, true), call.points)
        if missed := max(0, true - call.points):
            _, other = settle_challenge(rules, missed, missed)
    return [(claimer, own.total), (opponent_of(rules, claimer), other.total)]

"""Who pegs what in muggins. Each rule gives the claimer's award, then the opponent's."""

from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._score import NOTHING, Score, bare_points


def settle_claim(true: Score, claimed: int) -> tuple[Score, Score]:
    if claimed > true.total:
        return true, bare_points(ScoreKind.OVERCLAIM, claimed - true.total)
    return bare_points(ScoreKind.CLAIM, claimed), NOTHING


def settle_challenge(missed: int, called: int) -> tuple[Score, Score]:
    if missed:
        return NOTHING, bare_points(ScoreKind.MUGGINS, min(called, missed))
    return bare_points(ScoreKind.FALSE_CHALLENGE, called), NOTHING

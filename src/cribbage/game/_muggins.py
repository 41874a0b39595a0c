"""Who pegs what in muggins."""

from cribbage.game._actions import Action, PlayCard, Show
from cribbage.rules import Rules
from cribbage.scoring import NOTHING, Score, ScoreKind, bare_points


def settle_claim(rules: Rules, true: Score, claimed: int) -> tuple[Score, Score]:
    """Return what the claimer and the opponent peg for a claim, given the ``true`` score."""
    if claimed > true.total:
        excess = claimed - true.total if rules.miscount_penalty else 0
        return true, bare_points(ScoreKind.OVERCLAIM, excess)
    return bare_points(ScoreKind.CLAIM, claimed), NOTHING


def settle_challenge(rules: Rules, missed: int, called: int) -> tuple[Score, Score]:
    """Return what the claimer and the opponent peg when muggins is called for some points."""
    if missed:
        return NOTHING, bare_points(ScoreKind.MUGGINS, min(called, missed))
    return bare_points(ScoreKind.FALSE_CHALLENGE, called if rules.miscount_penalty else 0), NOTHING


def is_claimed(rules: Rules, action: Action) -> bool:
    """Say whether a claim follows this action."""
    if type(action) is PlayCard:
        return rules.muggins and rules.muggins_in_play
    return rules.muggins and type(action) is Show

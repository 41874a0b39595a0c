"""Who pegs what in muggins."""

from cribbage.game._actions import Action, PlayCard, Show
from cribbage.rules import Rules, pegs_own_penalties
from cribbage.scoring import NOTHING, Score, ScoreKind, bare_points


def settle_claim(rules: Rules, true: Score, claimed: int) -> tuple[Score, Score]:
    """Return what the claimer and the opponent peg for a claim, given the ``true`` score."""
    if claimed <= true.total:
        return bare_points(ScoreKind.CLAIM, claimed), NOTHING
    excess = bare_points(ScoreKind.OVERCLAIM, claimed - true.total if rules.miscount_penalty else 0)
    if pegs_own_penalties(rules):
        return Score(true.items + excess.items), NOTHING
    return true, excess


def settle_challenge(rules: Rules, missed: int, called: int) -> tuple[Score, Score]:
    """Return what the claimer and the opponent peg when muggins is called for some points."""
    if not missed:
        penalty = bare_points(ScoreKind.FALSE_CHALLENGE, called if rules.miscount_penalty else 0)
        return (NOTHING, penalty) if pegs_own_penalties(rules) else (penalty, NOTHING)
    caught = bare_points(ScoreKind.MUGGINS, min(called, missed))
    if pegs_own_penalties(rules):
        # The rest of the true score is pegged even if nobody calls it, or a low claim would pay.
        return Score(bare_points(ScoreKind.CLAIM, missed).items + caught.items), NOTHING
    return NOTHING, caught


def is_claimed(rules: Rules, action: Action) -> bool:
    """Say whether a claim follows this action."""
    if type(action) is PlayCard:
        return rules.muggins and rules.muggins_in_play
    return rules.muggins and type(action) is Show

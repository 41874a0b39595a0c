"""Who pegs what in muggins."""

from cribbage.rules import Rules, pegs_own_penalties
from cribbage.scoring import NOTHING, Score, ScoreKind, bare_points


def may_challenge(true: int, claimed: int) -> bool:
    """Say whether a challenge follows a claim. An overclaim is put right without one."""
    return claimed <= true


def settle_call(
    rules: Rules, true: Score, claimed: int, called: int = 0
) -> list[tuple[Score, Score]]:
    """Return what the claimer and then the opponent peg, at each stage of a call in muggins.

    The first stage is a claim of ``claimed`` for the ``true`` score. The second, if there is one,
    is a challenge that ``called`` points were missed.
    """
    missed, pegs_own = true.total - claimed, pegs_own_penalties(rules)
    if not may_challenge(true.total, claimed):
        excess = bare_points(ScoreKind.OVERCLAIM, -missed if rules.miscount_penalty else 0)
        return [(Score(true.items + excess.items), NOTHING) if pegs_own else (true, excess)]
    claim = bare_points(ScoreKind.CLAIM, claimed), NOTHING
    if not missed:
        penalty = bare_points(ScoreKind.FALSE_CHALLENGE, called if rules.miscount_penalty else 0)
        return [claim, (NOTHING, penalty) if pegs_own else (penalty, NOTHING)]
    caught = bare_points(ScoreKind.MUGGINS, min(called, missed))
    # Where points are bad, the rest are pegged even if nobody calls them, or a low claim would pay.
    with_the_rest = Score(bare_points(ScoreKind.CLAIM, missed).items + caught.items)
    return [claim, (with_the_rest, NOTHING) if pegs_own else (NOTHING, caught)]

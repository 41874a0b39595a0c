"""The chance of winning from a position on the board."""

from collections.abc import Iterable

from cribbage.errors import RulesError
from cribbage.game import check_dealer, check_scores, outcome_of
from cribbage.models import chance_of, model_for
from cribbage.rules import STANDARD


def win_probability(scores: Iterable[int], dealer: int) -> float:
    """Return seat 0's chance of winning, before a deal of the standard game.

    Both players are taken to play well. The pone's hand is shown first, so with both near the end
    the pone is favoured. A finished game gives 1.0 or 0.0.

    >>> from cribbage.analysis import win_probability
    >>> round(win_probability((0, 0), dealer=0), 2)
    0.56
    >>> win_probability((113, 113), dealer=0) < 0.5
    True

    Args:
        scores: Each seat's score.
        dealer: The seat about to deal, 0 or 1.

    Raises:
        RulesError: There is no such seat or no such position.
    """
    dealer = check_dealer(STANDARD, dealer)
    pegs = check_scores(STANDARD, scores, final=True)
    if min(pegs) == STANDARD.target:
        raise RulesError(f"only one side can reach {STANDARD.target}")
    if outcome := outcome_of(STANDARD, pegs):
        return float(outcome.winner == 0)
    ours, theirs = (STANDARD.target - each for each in pegs)
    return chance_of(model_for(STANDARD).race(ours, theirs, we_deal=dealer == 0))

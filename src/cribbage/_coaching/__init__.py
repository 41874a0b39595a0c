"""Advice, its reasons, and the review of a game. Users call ``cribbage.players``."""

from cribbage._coaching._advice import (
    Advice as Advice,
    advise as advise,
    against_par as against_par,
    scheme_or_none as scheme_or_none,
    win_chance as win_chance,
)
from cribbage._coaching._facts import POINTS_A_WIN as POINTS_A_WIN
from cribbage._coaching._judging import (
    ERROR_GRADES as ERROR_GRADES,
    ReviewedMove as ReviewedMove,
    judge as judge,
)
from cribbage._coaching._review import Review as Review, review as review

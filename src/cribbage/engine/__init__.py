"""How the expert thinks: beliefs, search and chances. Users call ``cribbage.players``.

Start at ``weigh`` in ``_thinking.py``, which rates each move. Every move is rated in the same way:

1. Work out what may follow it. An ``Outlook`` has the odds of each score still to come in the
   deal, and a ``Forecast`` is several outlooks, each with its chance.
2. Turn that into one number, its *worth*. The ``Stakes`` give a value to each result of the game,
   such as 1 for a win and 0 for a loss, and the ``Objective`` finds the expected value.

Throughout, "we" are the seat whose view it is, and "they" are the opponent. *Holes* are the holes
still to go, so a side with 0 or fewer is out. *Net points* are ours less theirs, or the reverse in
lowball. A *holding* is the ranks that a seat has yet to lay.
"""

from cribbage.engine._beliefs import could_hold
from cribbage.engine._calls import true_call
from cribbage.engine._certainties import Endgame, goes_out, is_exact_endgame, is_near_end
from cribbage.engine._effort import THOROUGH, as_effort
from cribbage.engine._outlook import Forecast, pegging_odds
from cribbage.engine._rated_move import RatedMove
from cribbage.engine._stakes import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    Stakes,
    game_point_stakes,
    played_for,
)
from cribbage.engine._thinking import Scheme, expected, forecast_now, has_chances, in_parts, weigh
from cribbage.engine._view_facts import holes_of, owns_crib

__all__ = [
    "SKUNKED_CHANCE",
    "SKUNK_CHANCE",
    "THOROUGH",
    "WIN_CHANCE",
    "Endgame",
    "Forecast",
    "RatedMove",
    "Scheme",
    "Stakes",
    "as_effort",
    "could_hold",
    "expected",
    "forecast_now",
    "game_point_stakes",
    "goes_out",
    "has_chances",
    "holes_of",
    "in_parts",
    "is_exact_endgame",
    "is_near_end",
    "owns_crib",
    "pegging_odds",
    "played_for",
    "true_call",
    "weigh",
]

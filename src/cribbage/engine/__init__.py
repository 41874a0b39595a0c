"""How the expert thinks: beliefs, search and chances. Users call ``cribbage.players``."""

from cribbage.engine._beliefs import could_hold
from cribbage.engine._calls import true_call
from cribbage.engine._certainties import Endgame, goes_out, is_exact_endgame, is_near_end
from cribbage.engine._effort import THOROUGH, as_effort
from cribbage.engine._laying import ThePlay
from cribbage.engine._objective import Forecast, Objective, holes_of, pegging_odds
from cribbage.engine._rated_move import RatedMove
from cribbage.engine._stakes import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    Stakes,
    game_point_stakes,
    played_for,
)
from cribbage.engine._thinking import (
    Scheme,
    expected,
    forecast_now,
    has_chances,
    in_parts,
    weigh,
)
from cribbage.engine._throwing import owns_crib, weigh_discards

__all__ = [
    "SKUNKED_CHANCE",
    "SKUNK_CHANCE",
    "THOROUGH",
    "WIN_CHANCE",
    "Endgame",
    "Forecast",
    "Objective",
    "RatedMove",
    "Scheme",
    "Stakes",
    "ThePlay",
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
    "weigh_discards",
]

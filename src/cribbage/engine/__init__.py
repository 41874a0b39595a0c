"""How the expert thinks: beliefs, search and chances. Users call ``cribbage.players``."""

from cribbage.engine._beliefs import could_hold
from cribbage.engine._calls import true_call
from cribbage.engine._certainties import Endgame, goes_out, is_exact_endgame, is_near_end
from cribbage.engine._choice import Choice
from cribbage.engine._effort import THOROUGH, as_effort
from cribbage.engine._laying import ThePlay
from cribbage.engine._objective import Forecast, Objective, holes_of, pegging_odds
from cribbage.engine._stakes import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    Stakes,
    counted_in,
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
    "Choice",
    "Endgame",
    "Forecast",
    "Objective",
    "Scheme",
    "Stakes",
    "ThePlay",
    "as_effort",
    "could_hold",
    "counted_in",
    "expected",
    "forecast_now",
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

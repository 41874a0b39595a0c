"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.analysis._checked_row import hand_in
from cribbage.analysis._crib import (
    ONE,
    CribOdds,
    Habits,
    good_habits,
    joined_places,
    random_habits,
    rank_row,
    set_places,
    ways,
)
from cribbage.analysis._discards import Throw, is_modelled, rank_throws, weigh_throws
from cribbage.analysis._sheet import sheet_of_lines
from cribbage.analysis._winning import CERTAIN, LOG_ODDS_UNIT, table_chance

__all__ = [
    "CERTAIN",
    "LOG_ODDS_UNIT",
    "ONE",
    "CribOdds",
    "Habits",
    "Throw",
    "good_habits",
    "hand_in",
    "is_modelled",
    "joined_places",
    "random_habits",
    "rank_row",
    "rank_throws",
    "set_places",
    "sheet_of_lines",
    "table_chance",
    "ways",
    "weigh_throws",
]

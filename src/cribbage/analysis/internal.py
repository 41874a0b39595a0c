"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.analysis._checked_row import bare_in, count_data, items_data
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
from cribbage.analysis._discards import discards_of, is_modelled, weigh_throws
from cribbage.analysis._sheet import sheet_of_lines
from cribbage.analysis._winning import CERTAIN, LOG_ODDS_UNIT, table_chance

__all__ = [
    "CERTAIN",
    "LOG_ODDS_UNIT",
    "ONE",
    "CribOdds",
    "Habits",
    "bare_in",
    "count_data",
    "discards_of",
    "good_habits",
    "is_modelled",
    "items_data",
    "joined_places",
    "random_habits",
    "rank_row",
    "set_places",
    "sheet_of_lines",
    "table_chance",
    "ways",
    "weigh_throws",
]

"""What other packages may use beyond the public names. It is no promise to users."""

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
from cribbage.analysis._discards import is_modelled
from cribbage.analysis._winning import CERTAIN, dealer_chances

__all__ = [
    "CERTAIN",
    "ONE",
    "CribOdds",
    "Habits",
    "dealer_chances",
    "good_habits",
    "is_modelled",
    "joined_places",
    "random_habits",
    "rank_row",
    "set_places",
    "ways",
]

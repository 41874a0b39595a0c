"""Check score sheets, rank discards, and give the chance of winning."""

from cribbage.analysis._checked_row import CheckedRow
from cribbage.analysis._checked_row import crib_in_doubt as crib_in_doubt
from cribbage.analysis._checked_row import hand_in as hand_in
from cribbage.analysis._discards import DiscardOption, rank_discards
from cribbage.analysis._sheet import Sheet, check_sheet
from cribbage.analysis._sheet import sheet_in as sheet_in
from cribbage.analysis._winning import win_probability

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = [
    "CheckedRow",
    "DiscardOption",
    "Sheet",
    "check_sheet",
    "rank_discards",
    "win_probability",
]

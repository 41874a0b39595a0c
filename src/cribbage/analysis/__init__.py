"""Check score sheets, rank discards, and give the chance of winning."""

from cribbage.analysis._averages import DiscardOption, rank_discards, win_probability
from cribbage.analysis._hand_rows import CheckedRow
from cribbage.analysis._sheet import Sheet, check_sheet, sheet_in as sheet_in

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = [
    "CheckedRow",
    "DiscardOption",
    "Sheet",
    "check_sheet",
    "rank_discards",
    "win_probability",
]

"""Check score sheets, rank discards, and give the chance of winning."""

from cribbage._public import publish
from cribbage.analysis._checked_row import CheckedRow
from cribbage.analysis._discards import DiscardOption, rank_discards
from cribbage.analysis._sheet import Sheet, check_sheet
from cribbage.analysis._winning import win_probability

__all__ = [
    "CheckedRow",
    "DiscardOption",
    "Sheet",
    "check_sheet",
    "rank_discards",
    "win_probability",
]

publish(__name__)

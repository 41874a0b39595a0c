"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.notation._auditing import AuditedDeal
from cribbage.notation._files import is_a_record, read_games
from cribbage.notation._header import names_in
from cribbage.notation._position import position_of, scores_before, view_of
from cribbage.notation._printed_play import PrintedPlay, peg_printed
from cribbage.notation._record import Reading, checked_deals, moments

__all__ = [
    "AuditedDeal",
    "PrintedPlay",
    "Reading",
    "checked_deals",
    "is_a_record",
    "moments",
    "names_in",
    "peg_printed",
    "position_of",
    "read_games",
    "scores_before",
    "view_of",
]

"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.notation._files import records_or_errors
from cribbage.notation._header import names_in
from cribbage.notation._moments import Seen, moments
from cribbage.notation._parser import has_starred_scores
from cribbage.notation._parts import slots_of
from cribbage.notation._position import view_of
from cribbage.notation._printed_play import PrintedPlay, peg_printed
from cribbage.notation._record import claims_in, deals_of, first_line_of, has_a_deal

__all__ = [
    "PrintedPlay",
    "Seen",
    "claims_in",
    "deals_of",
    "first_line_of",
    "has_a_deal",
    "has_starred_scores",
    "moments",
    "names_in",
    "peg_printed",
    "records_or_errors",
    "slots_of",
    "view_of",
]

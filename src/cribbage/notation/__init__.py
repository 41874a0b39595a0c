"""Positions and game records, in the notation of books and forums."""

from cribbage.notation._deal_audit import AuditedDeal as AuditedDeal, PointsMade as PointsMade
from cribbage.notation._miscount import Miscount
from cribbage.notation._position import (
    Position,
    position_of as position_of,
    scores_before as scores_before,
    view_in as view_in,
)
from cribbage.notation._printed_play import peg_printed as peg_printed
from cribbage.notation._record import (
    Reading as Reading,
    Record,
    audit_of as audit_of,
    comments_on_deals as comments_on_deals,
    name_key as name_key,
    names_of as names_of,
    seat_of as seat_of,
    seats_named as seats_named,
    tidy_name as tidy_name,
)
from cribbage.notation._record_files import (
    Games as Games,
    games_or_sheet as games_or_sheet,
    read_records,
    with_record as with_record,
)

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = ["Miscount", "Position", "Record", "read_records"]

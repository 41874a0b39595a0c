"""Positions and game records, in the notation of books and forums."""

from cribbage.notation._auditing import PointsMade as PointsMade
from cribbage.notation._files import Games as Games
from cribbage.notation._files import games_or_sheet as games_or_sheet
from cribbage.notation._files import read_records
from cribbage.notation._miscount import Miscount
from cribbage.notation._position import Position
from cribbage.notation._position import position_of as position_of
from cribbage.notation._position import scores_before as scores_before
from cribbage.notation._position import view_in as view_in
from cribbage.notation._printed_play import PrintedPlay as PrintedPlay
from cribbage.notation._printed_play import peg_printed as peg_printed
from cribbage.notation._record import Reading as Reading
from cribbage.notation._record import Record
from cribbage.notation._record import audit_of as audit_of
from cribbage.notation._record import comments_on_deals as comments_on_deals
from cribbage.notation._updating import with_record as with_record

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = ["Miscount", "Position", "Record", "read_records"]

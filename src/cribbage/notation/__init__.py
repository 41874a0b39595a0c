"""Positions and game records, in the notation of books and forums."""

from cribbage._public import publish
from cribbage.notation._files import read_records
from cribbage.notation._miscount import Miscount
from cribbage.notation._position import Position
from cribbage.notation._record import Record

__all__ = ["Miscount", "Position", "Record", "read_records"]

publish(__name__)

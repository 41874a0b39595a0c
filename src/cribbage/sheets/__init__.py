"""What every kind of CSV sheet shares: its header, its rows, and the lines that are neither.

A *role* is what a column holds, such as "starter" or "score 1", whatever its header calls it.
A kind of sheet takes a ``Layout`` from ``possible_headers``, gives its columns their roles, and
hands it to ``read_rows``. Nothing here is public.
"""

from cribbage.sheets._cells import DITTO, as_number, tidy_number
from cribbage.sheets._layout import HEAD_LINES, Layout, Places, no_header, possible_headers, words
from cribbage.sheets._notes import Notes, Remark
from cribbage.sheets._rows import Row, SheetKind, Unreadable, read_rows

__all__ = [
    "DITTO",
    "HEAD_LINES",
    "Layout",
    "Notes",
    "Places",
    "Remark",
    "Row",
    "SheetKind",
    "Unreadable",
    "as_number",
    "no_header",
    "possible_headers",
    "read_rows",
    "tidy_number",
    "words",
]

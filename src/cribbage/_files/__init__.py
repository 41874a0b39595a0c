"""Text in, the rows of a sheet in, and a file out. Nothing here knows of cribbage.

A kind of sheet picks one of the ``possible_headers``, and gives ``Rows`` a ``Layout`` of it.
"""

from cribbage._files._header import Header, possible_headers, words
from cribbage._files._rows import Layout, Places, Row, Rows, Unreadable
from cribbage._files._saving import locked, replace_file
from cribbage._files._tables import as_number, tidy_number
from cribbage._files._text import Source, Text, Workbook, lines_in, read_file

__all__ = [
    "Header",
    "Layout",
    "Places",
    "Row",
    "Rows",
    "Source",
    "Text",
    "Unreadable",
    "Workbook",
    "as_number",
    "lines_in",
    "locked",
    "possible_headers",
    "read_file",
    "replace_file",
    "tidy_number",
    "words",
]

"""Text in, the rows of a sheet in, and a file out. Nothing here knows of cribbage.

A kind of sheet picks one of the ``possible_headers``, and gives ``Rows`` a ``Layout`` of it.
"""

from cribbage._files._disk import (
    Source as Source,
    Text as Text,
    Workbook as Workbook,
    lines_in as lines_in,
    locked as locked,
    read_file as read_file,
    replace_file as replace_file,
)
from cribbage._files._rows import (
    Layout as Layout,
    Places as Places,
    Row as Row,
    Rows as Rows,
    Unreadable as Unreadable,
)
from cribbage._files._tables import (
    Header as Header,
    Table as Table,
    as_number as as_number,
    possible_headers as possible_headers,
    tables_in as tables_in,
    tidy_number as tidy_number,
    words as words,
)

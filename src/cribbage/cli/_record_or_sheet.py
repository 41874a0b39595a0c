"""Open a file that may be a record of games or a sheet, and tell which."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from cribbage._files import Line, first_lines, numbered_lines
from cribbage.cli._common import open_input
from cribbage.notation._files import is_a_record

_LINES_TO_TELL_BY = 100


@contextmanager
def open_record_or_sheet(path: str, encoding: str) -> Iterator[tuple[bool, Iterator[Line]]]:
    """Give whether the file is a record, and its lines.

    The file's extension decides, if it is a known one. If not, its first lines do.
    """
    with open_input(path) as file, numbered_lines(file, encoding) as lines:
        head = first_lines(lines, _LINES_TO_TELL_BY)
        if path.lower().endswith((".crib", ".csv", ".tsv")):
            is_record = path.lower().endswith(".crib")
        else:
            is_record = is_a_record(head)
        yield is_record, chain(head, lines)

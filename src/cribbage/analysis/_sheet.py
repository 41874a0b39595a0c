"""Check a CSV sheet of hands and the points claimed for them."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from itertools import chain
from typing import final

from cribbage._checks import expect, quoted
from cribbage._files import Line, Source, first_lines, numbered_lines
from cribbage.analysis._checked_row import CheckedRow
from cribbage.analysis._columns import ROLES, Columns, find_columns
from cribbage.analysis._hand_rows import HANDS, check_row
from cribbage.errors import RecordError
from cribbage.rules import STANDARD, Rules
from cribbage.sheets import (
    HEAD_LINES,
    Layout,
    Notes,
    Remark,
    Row,
    Unreadable,
    read_rows,
    tidy_number,
)


class _SumRemark(Remark):
    SUM = "a row of totals, which is the sum of the points above"


@final
class Sheet:
    """An iterator over a sheet's rows, which also tells how the sheet was read.

    It comes from :func:`check_sheet`.
    """

    columns: dict[str, list[str]]
    """The headers read as the ``hand``, the ``starter``, the ``points`` and the ``crib``."""
    unused: list[str]
    """The headers of the other columns."""

    def __init__(
        self, layout: Layout, rows: Generator[CheckedRow, None, None], notes: Notes, file: ExitStack
    ) -> None:
        self._rows, self._notes, self._file = rows, notes, file
        names, places = layout.names, layout.places
        self.columns = {r: [names[at] for at in places[r]] for r in ROLES if r in places}
        self.unused = layout.unused_names

    @property
    def notes(self) -> list[str]:
        """Sentences about the lines so far that were not plain rows, such as a row of totals."""
        return self._notes.sentences()

    def close(self) -> None:
        """Stop early, and close the file if it was opened from a path.

        >>> import io
        >>> from cribbage.analysis import check_sheet
        >>> check_sheet(io.StringIO("hand,starter,points")).close()
        """
        self._rows.close()
        self._file.close()

    def __iter__(self) -> Iterator[CheckedRow]:
        return self

    def __next__(self) -> CheckedRow:
        return next(self._rows)


def check_sheet(
    sheet: Source,
    *,
    rules: Rules = STANDARD,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
) -> Sheet:
    """Check a CSV sheet, and yield a verdict for each row as it is read.

    >>> import io
    >>> from cribbage.analysis import check_sheet
    >>> sheet = io.StringIO("hand,starter,points\\n5H 5D 5S JC,5C,28\\n")
    >>> [(row.line, row.verdict, row.score.total) for row in check_sheet(sheet)]
    [(2, 'wrong', 29)]

    Args:
        sheet: A path, or an open file. It has columns for the hand, the starter, the points and,
            if you like, whether it is a crib; see :ref:`sheets`.
        rules: The variant.
        columns: Your own headers for any of those, such as ``{"hand": "Blatt"}``.
        encoding: The text encoding, for a path or a binary file.

    Raises:
        RecordError: The sheet has no usable header. The message says what is missing.
        OSError: The file cannot be opened.
    """
    return _open(numbered_lines(sheet, encoding), expect(rules, Rules, "rules"), _named(columns))


def sheet_of_lines(lines: Iterable[Line], rules: Rules, columns: Mapping[str, str]) -> Sheet:
    """Return what :func:`check_sheet` does, for numbered lines from a file that is already open."""
    return _open(nullcontext(lines), rules, _named(columns))


def _open(
    source: AbstractContextManager[Iterable[Line]], rules: Rules, named: Mapping[str, str]
) -> Sheet:
    """Return the sheet in ``source``, read as far as its header so that a bad file raises now.

    ``named`` has the user's own header for any role.
    """
    with ExitStack() as opened:
        lines = iter(opened.enter_context(source))
        head = first_lines(lines, HEAD_LINES)
        columns = find_columns(head, named, rules.kept + 1)
        file = opened.pop_all()  # the header is good, so keep the file open for the rows
    notes = Notes()
    rows = _rows(chain(head, lines), columns, rules, notes, file)
    return Sheet(columns.layout, rows, notes, file)


def _rows(
    lines: Iterable[Line], columns: Columns, rules: Rules, notes: Notes, file: ExitStack
) -> Generator[CheckedRow, None, None]:
    """Yield the verdict on each row of ``lines``, and close ``file`` at the end."""
    total = 0  # of the claims so far, to recognise an unlabelled row of totals

    def read(row: Row) -> CheckedRow | None:
        """Check a row, or return None if it has only the total."""
        has_one_cell = sum(map(bool, row.cells)) == 1
        if has_one_cell and tidy_number(row.text["points"]) == str(total):
            notes.add(row.line, _SumRemark.SUM)
            return None
        return check_row(row, columns, rules, notes)

    with file:
        for found in read_rows(lines, columns.layout, HANDS, read, notes):
            if isinstance(found, Unreadable):
                yield CheckedRow(line=found.line, error=found.why)
            elif found:
                total += found.claimed or 0
                yield found


def _named(columns: Mapping[str, str] | None) -> dict[str, str]:
    """Check the user's ``columns``, and return them as a header for each role that they name."""
    named = {} if columns is None else dict(expect(columns, Mapping, "columns"))
    for role, name in named.items():
        expect(name, str, "a column's name")
        if role not in ROLES:
            raise RecordError(f"a column can be the {', '.join(ROLES)}; not {quoted(str(role))}")
    return named

"""Check a sheet of hands and the points claimed for them."""

from collections.abc import Generator, Iterator, Mapping
from typing import final

from cribbage._checks import expect, quoted
from cribbage._files import Layout, Places, Rows, Source, Text, Unreadable, Workbook, read_file
from cribbage.analysis._checked_row import CheckedRow
from cribbage.analysis._columns import ROLES, find_columns
from cribbage.analysis._hand_rows import HandReader
from cribbage.errors import RecordError
from cribbage.rules import STANDARD, Rules


@final
class Sheet:
    """An iterator over a sheet's rows, which also tells how the sheet was read.

    It comes from :func:`check_sheet`.
    """

    columns: dict[str, list[str]]
    """The headers read as the ``hand``, the ``starter``, the ``points`` and the ``crib``."""
    unused: list[str]
    """The headers of the other columns."""

    def __init__(self, layout: Layout, places: Mapping[str, Places], rules: Rules) -> None:
        self._reader = HandReader(layout, places, rules)
        self._rows = Rows(layout, self._reader.read)
        self._checked = self._each_row()
        names = layout.header.names
        self.columns = {r: [names[at] for at in places[r]] for r in ROLES if r in places}
        self.unused = [names[at] for at in layout.unused if names[at]]

    @property
    def notes(self) -> list[str]:
        """Sentences about the file, and about the lines so far that were not plain rows."""
        return self._rows.notes()

    def close(self) -> None:
        """Stop early, so that no more rows are checked.

        >>> import io
        >>> from cribbage.analysis import check_sheet
        >>> check_sheet(io.StringIO("hand,starter,points")).close()
        """
        self._checked.close()

    def __iter__(self) -> Iterator[CheckedRow]:
        return self

    def __next__(self) -> CheckedRow:
        return next(self._checked)

    def _each_row(self) -> Generator[CheckedRow, None, None]:
        for found in self._rows:
            if isinstance(found, Unreadable):
                yield CheckedRow(line=found.line, error=found.why)
            elif found:
                self._reader.total += found.claimed or 0
                yield found


def check_sheet(
    sheet: Source,
    *,
    rules: Rules = STANDARD,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Check a sheet, as CSV or in a workbook, and yield a verdict for each row.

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
        encoding: For a path or a binary file that is not in UTF-8, UTF-16 or cp1252.

    Raises:
        RecordError: The file cannot be read, or has no usable header. The message says why.
        OSError: The file cannot be opened.
    """
    return sheet_in(read_file(sheet, encoding), expect(rules, Rules, "rules"), columns)


def sheet_in(file: Text | Workbook, rules: Rules, columns: Mapping[str, str] | None) -> Sheet:
    """Return what :func:`check_sheet` does, for a file that has been read."""
    return Sheet(*find_columns(file, _named(columns), rules.kept + 1), rules)


def _named(columns: Mapping[str, str] | None) -> dict[str, str]:
    """Check the user's ``columns``, and return them as a header for each role that they name."""
    named = {} if columns is None else dict(expect(columns, Mapping, "columns"))
    for role, name in named.items():
        expect(name, str, "a column's name")
        if role not in ROLES:
            raise RecordError(f"a column can be the {', '.join(ROLES)}; not {quoted(str(role))}")
    return named

"""Split CSV text or a workbook into cells, and find the rows that may be its header."""

import csv
import io
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice

from cribbage._files._disk import Text, Workbook, lines_in
from cribbage._wording import quoted
from cribbage.errors import RecordError

MAX_ROWS = 5_000_000
MAX_TITLE_ROWS = 100  # above the header
DITTOS = frozenset(["〃", '"', "''", "”", "“", "″", '-"-', "do.", "ditto", "Ditto", "DITTO"])
# "+4", "4.0", "4,0" or "4E+00", but not "4,000", which may be thousands
_NUMBER = re.compile(r"(?!.*[.,]\d{3}$)\+?\d+([.,]\d*)?([eE][+-]?\d{1,3})?")

MAX_COLUMNS = 1_000
_MINUS = re.compile(r"^[-\u2013\u2212]|[-\u2013\u2212](?! *\w)")  # a sign, and not a hyphen


class Table:
    """Rows of cells. Only the ``head`` is split until all the ``rows`` are wanted."""

    def __init__(self, rows: Iterable[Iterable[str]], separator: str, notes: Iterable[str]) -> None:
        self.separator = separator  # empty for a worksheet
        self.notes = list(notes)  # on how the file was read
        self.others: dict[str, Callable[[], Table]] = {}  # to read each other visible worksheet
        # Most cells repeat, so interning them saves most of a long sheet's memory.
        self._rest = (tuple(map(sys.intern, map(str.strip, row))) for row in rows)
        self.head = list(islice(self._rest, 2 * MAX_TITLE_ROWS))

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        return [*self.head, *self._rest]


def tables_in(file: Text | Workbook) -> Iterator[Table]:
    """Yield each table that a file may hold: one for each worksheet, or for each separator."""
    if isinstance(file, Workbook):
        yield from _worksheets(file)
        return
    text = file.text.replace("\ufeff", "")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise RecordError(f"a sheet is limited to {MAX_ROWS:,} rows")
    separators = sorted(",;\t", key=text[:10_000].count, reverse=True)
    if named := re.match(r"sep=([,;\t|])(\r\n?|\n)", text):  # which a spreadsheet does not show
        separators, text = [named[1]], text[named.end() :]
    for separator in separators:
        yield Table(_csv_rows(text, separator), separator, file.notes)


def as_number(cell: str) -> int | None:
    """Return the whole number from 0 to 9,999 that a cell holds, or None."""
    if not (cell.isdecimal() or _NUMBER.fullmatch(cell)):
        return None
    number = float(cell.replace(",", "."))
    return int(number) if number.is_integer() and number < 10_000 else None


def tidy_number(cell: str) -> str:
    """Return "4" for "4.0", "04" or "4E+00", as spreadsheets write it. Other text is unchanged."""
    number = as_number(cell)
    return cell if number is None else str(number)


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    lines = lines_in(_with_ditto_signs(text, separator))
    done = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            yield cells
            done += 1
    except csv.Error as error:
        raise RecordError(f"line {done + 1}: {error}; is a quotation mark left open?") from None


def _with_ditto_signs(text: str, separator: str) -> str:
    """Put a ditto sign for each lone quotation mark, unless it begins or ends a quoted cell."""
    start, end = rf"(?<![^{separator}\r\n]) *+", rf"(?= *+(?:[{separator}\r\n]|\Z))"
    inside = '(?:[^"]|"")*+'
    lone = rf'"(?!{inside}(?<![{separator}\r\n ])"{end}){end}'
    cell = rf'{start}(?:({lone})|"{inside}")'
    return re.sub(cell, lambda found: "〃" if found[1] else found[0], text)


def _worksheets(file: Workbook) -> Iterator[Table]:
    """Yield each worksheet in order, but with any hidden ones last."""
    try:
        import python_calamine as calamine
    except ImportError:
        advice = "save it as CSV, or pip install 'cribbage-rules[workbooks]'"
        raise RecordError(f"a workbook needs the workbooks extra: {advice}") from None

    def table_of(name: str) -> Table:
        note = f"read the worksheet {quoted(name)}"
        if others := [quoted(other) for other in book.sheet_names if other != name]:
            note += f", and not {', '.join(others)}"
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        except calamine.CalamineError as error:
            raise RecordError(f"the worksheet {quoted(name)} cannot be read: {error}") from None
        table = Table((map(_as_typed, row) for row in rows), "", [note])
        table.others = {other: partial(table_of, other) for other in shown if other != name}
        return table

    try:
        book = calamine.load_workbook(io.BytesIO(file.data))
    except calamine.CalamineError as error:
        raise RecordError(f"the file cannot be read as a workbook: {error}") from None
    visible = calamine.SheetVisibleEnum.Visible
    shown = [each.name for each in book.sheets_metadata if each.visible == visible]
    yield from map(table_of, sorted(book.sheet_names, key=lambda name: name not in shown))


def _as_typed(cell: object) -> str:
    text = str(getattr(cell, "value", cell))  # an error's value is text, such as "#REF!"
    return text.removesuffix(".0") if isinstance(cell, float) else text


class Header:
    """A row of a table, taken as its header. ``str`` lists its names."""

    def __init__(self, table: Table, line: int) -> None:
        self.table, self.line = table, line
        self.names = table.head[line - 1][:MAX_COLUMNS]
        self.words = [words(_MINUS.sub("minus", name).replace("+", "plus")) for name in self.names]
        self._before_brackets = [words(re.split(r"[(\[]", name)[0]) for name in self.names]

    def fitting(self, *patterns: str, but: Container[int] = ()) -> list[list[int]]:
        """Return the columns whose :func:`words` fit each pattern, for the patterns that any do.

        Fits to whole names come first, and then those that leave out what is in brackets.
        """
        groups = (
            [at for at, fit in enumerate(map(pattern.fullmatch, names)) if fit and at not in but]
            for names in (self.words, self._before_brackets)
            for pattern in map(re.compile, patterns)
        )
        return list(filter(None, groups))

    @cached_property
    def columns(self) -> list[Counter[str]]:
        """How often each column has each text, over all the rows. Empty cells are left out."""
        rows = (row for row in self.table.rows[self.line :] if row != self.names)
        columns = [Counter[str]() for _ in self.names]
        for (at, cell), times in Counter(chain.from_iterable(map(enumerate, rows))).items():
            if cell and at < len(columns) and cell not in DITTOS:
                columns[at][cell] = times
        return columns

    def is_mostly(self, at: int, test: Callable[[str], object]) -> bool:
        """Say whether most of a column's filled cells pass a ``test``, by its commonest texts."""
        return sum(n if test(cell) else -n for cell, n in self.columns[at].most_common(99)) > 0

    def label(self, at: int) -> str:
        """Return what a message calls the column at index ``at``."""
        return quoted(self.names[at]) if self.names[at] else f"number {at + 1}"

    def fault(self, why: str) -> RecordError:
        """Return the error for a row that is a header, but cannot be used. It has the ``line``."""
        error = RecordError(f"line {self.line}: {why}")
        error.line = self.line
        return error

    def __str__(self) -> str:
        return ", ".join([*map(quoted, self.names[:20]), *["..."] * (len(self.names) > 20)])


def possible_headers(tables: Iterable[Table]) -> Iterator[Header]:
    """Yield each of the first rows of each table."""
    for table in tables:
        for line, cells in enumerate(table.head[: MAX_TITLE_ROWS + 1], 1):
            if any(cells):
                yield Header(table, line)


def words(name: str) -> str:
    """Return a name in lower case with its words run together: "Game #" is "gamenumber"."""
    name = unicodedata.normalize("NFKC", name[:200]).casefold().replace("#", "number")
    return re.sub(r"[\W_]", "", name)

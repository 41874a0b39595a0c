"""Read each row of a sheet by its layout, and account for every line that is not a row."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from cribbage._files._tables import DITTOS, Header, Table
from cribbage._wording import quoted
from cribbage.errors import CribbageError, RecordError

T = TypeVar("T")
Places: TypeAlias = Sequence[int]  # the indexes of some columns

_TOTALS = re.compile(r"(?i)\b((sub)?totals?|sum|average|highest|lowest)\b")
_MONTH = r"((jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sep|oct|nov|dec)\w*)\b"
# As a spreadsheet writes a date or a time: "2026-05-05", "5/5/2026", "5-May" or "2:28:00"
_A_DATE = re.compile(
    rf"(?i)\d{{4}}-\d\d-\d\d|\d[./]\d\d?[./]\d\d|\d\W+{_MONTH}|\b{_MONTH}-\d|\d:\d\d:\d\d"
)
_A_NIGHT = re.compile(rf"{_A_DATE.pattern}|\d/\d|\b({_MONTH}|week|wk|night|event)\W*\d")
_A_ROW_IN_A_CELL = re.compile(r"\b\d{3}\b|[,;\t][^,;\t]*+[,;\t]")  # a score, or three cells


class Layout(NamedTuple):
    """What the reader must know of a sheet's columns."""

    header: Header
    used: Places
    entered: Places  # those that an unused row of a template leaves empty
    not_summed: Places  # those that a row of totals leaves empty, or has a label or a count in
    carried: Places = ()  # where the first is empty, each empty one repeats the row above
    date: int | None = None

    @property
    def unused(self) -> Places:
        return [at for at in range(len(self.header.names)) if at not in self.used]


class Row(NamedTuple):
    line: int  # its number in the spreadsheet
    cells: Sequence[str]  # one for each column, with dittos filled in
    heading: str  # the last one above it, or else the title
    night: str  # its date; or the last date above it, which may be a heading such as "Week 2"
    notes: list[str]  # whatever reads the row may add to these


class Unreadable(NamedTuple):
    line: int
    why: str


class Rows(Generic[T]):
    """Yields what ``read`` returns for each row, or an :class:`Unreadable` if it raises.

    ``read`` is also tried on lines that may not be rows, so it must change nothing but the row's
    notes. A row of totals goes to ``totals``, if that is given.
    """

    def __init__(
        self, layout: Layout, read: Callable[[Row], T], totals: Callable[[Row], T] | None = None
    ) -> None:
        self._layout, self._header, self._read, self._totals = layout, layout.header, read, totals
        self._headless = [at for at in layout.unused if not layout.header.names[at]]
        self._above: Sequence[str] = ()  # the cells that dittos and carried columns repeat
        self._heading = self._night = ""
        self._remarks: dict[str, list[int]] = {}  # with the lines that drew each

    def note(self, line: int, *remarks: str) -> None:
        for remark in remarks:
            self._remarks.setdefault(remark, []).append(line)

    def notes(self) -> list[str]:
        """Return what there is to say so far, as in "lines 4, 9: the header again"."""
        notes = list(self._header.table.notes)
        for remark, lines in self._remarks.items():
            where = ("lines " if lines[1:] else "line ") + ", ".join(map(str, lines[:10]))
            more = f" and {len(lines) - 10:,} more" if lines[10:] else ""
            notes.append(f"{where}{more}: {remark}")
        return notes

    def __iter__(self) -> Iterator[T | Unreadable]:
        header = self._header
        for line, cells in enumerate(header.table.rows, 1):
            try:
                if not any(cells):
                    continue
                self._check_quoted_lines(line, cells)
                if line > header.line:
                    yield from self._below_the_header(line, cells)
                elif line < header.line and self._is_a_row(cells):
                    raise RecordError("this row is above the header")
                elif line < header.line:
                    self.note(line, "taken for a title")
                    self._heading = title = " ".join(filter(None, cells))
                    if _A_NIGHT.search(title) and len(title.split()) < 3:  # and so says no more
                        self._night = title
            except CribbageError as error:
                if line > header.line and _is_another_header(cells, self._layout):
                    yield Unreadable(line, "this is another header, so no row below it was read")
                    return
                yield Unreadable(line, _turned_to_a_date(cells, self._layout) or str(error))

    def other_worksheets(self, find: Callable[[Table], Layout]) -> Iterator[Unreadable]:
        """Yield a problem for each other visible worksheet that has rows, or cannot be read.

        ``find`` returns a table's own layout, and raises if it has none.
        """
        for name, read in self._header.table.others.items():
            try:
                if self._has_rows(read(), find):
                    why = "has rows too, which were not read; save each worksheet as a file"
                    yield Unreadable(self._header.line, f"the worksheet {quoted(name)} {why}")
            except RecordError as error:
                yield Unreadable(self._header.line, str(error))

    def _has_rows(self, table: Table, find: Callable[[Table], Layout]) -> bool:
        """Say whether a table has rows of our layout, or below a header of its own."""
        try:
            header = find(table).header.line
        except RecordError as error:
            header = error.line or len(table.head)  # even a header that is refused is one
        rows = [(line, cells) for line, cells in enumerate(table.head, 1) if any(cells)]
        return any(line > header or self._is_a_row(cells) for line, cells in rows)

    def _below_the_header(self, line: int, cells: Sequence[str]) -> Iterator[T]:
        """Yield what is read from a row, or else make a note of what the line is."""
        beside_the_names = zip_longest(cells, self._header.names, fillvalue="")
        if all(cell.lower() == name.lower() for cell, name in beside_the_names):
            self.note(line, "the header again")
        elif self._is_totals(cells):
            self._above = ()
            if self._totals:
                yield self._totals(row := self._row(line, cells))
                self.note(line, *row.notes)
            else:
                self.note(line, "a row of totals, which is not checked")
        elif (heading := _heading_in(cells, self._layout)) and not self._is_a_row(cells):
            self.note(line, "taken for a heading")
            self._heading, self._above = heading, ()
            self._night = heading if _A_NIGHT.search(heading) else self._night
        else:
            row = self._row(line, cells)
            self._above, self._night = row.cells, row.night
            is_blank = not any(row.cells[at] for at in self._layout.entered)
            if is_blank and not _A_ROW_IN_A_CELL.search(cells[-1]):
                self.note(line, "not filled in, so skipped")
                return
            yield self._read(row)
            self.note(line, *row.notes)
            for at in self._headless:
                if row.cells[at]:
                    self.note(line, f"column {at + 1} has no header, and was not used")

    def _row(self, line: int, written: Sequence[str]) -> Row:
        """Return a row with a cell for each column, and with what it repeats from above."""
        layout, above, width = self._layout, self._above, len(self._header.names)
        if any(written[width:]):
            raise RecordError("the row has more cells than the header; is a separator in a cell?")
        cells = [*written[:width], *[""] * (width - len(written))]
        if not DITTOS.isdisjoint(cells):
            if not above and any(cells[at] in DITTOS for at in layout.used):
                raise RecordError("there is a ditto mark, but no row above it")
            cells = [above[at] if above and c in DITTOS else c for at, c in enumerate(cells)]
        notes = []
        if above and layout.carried and not cells[layout.carried[0]]:
            for at in layout.carried:
                cells[at] = cells[at] or above[at]
            notes.append("no name, so it is taken from the row above")
        date = "" if layout.date is None else cells[layout.date]
        return Row(line, cells, self._heading, date or self._night, notes)

    def _is_totals(self, cells: Sequence[str]) -> bool:
        """Say whether a line is one of totals. If they are checked, it need have no label."""
        layout, filled = self._layout, {at: cell for at, cell in enumerate(cells) if cell}
        rest = [filled[at] for at in layout.not_summed if at in filled]
        if not all(cell.isdigit() or _TOTALS.search(cell) for cell in rest):
            return False
        if any(_TOTALS.search(filled.get(at, "")) for at in (min(filled), *layout.used)):
            return not (layout.not_summed and self._is_a_row(cells))  # as of the Average Joes
        return bool(self._totals and not rest and filled.keys() & layout.entered)

    def _is_a_row(self, cells: Sequence[str]) -> bool:
        with suppress(CribbageError):
            self._read(self._row(0, cells[: len(self._header.names)]))
            return True
        return False

    def _check_quoted_lines(self, line: int, cells: Sequence[str]) -> None:
        """Raise if a cell's quotation marks may be a slip, which has taken in other rows."""
        separator, text = self._header.table.separator, "".join(cells)
        if not separator or ("\n" not in text and "\r" not in text):
            return
        lines: list[list[str]] = [[]]
        for cell in cells:
            first, *more = re.split("\r\n?|\n", cell)
            lines[-1] += first.split(separator) if more else [cell]
            lines += [each.split(separator) for each in more]
        rows = [self._is_a_row([cell.strip('" ') for cell in each]) for each in lines]
        split = [at for at, cell in enumerate(cells) if separator in cell and cell.splitlines()[1:]]
        is_below = line > self._header.line  # so that one of the lines should be a row
        if sum(rows) > is_below or (is_below and not {*split}.isdisjoint(self._layout.entered)):
            raise RecordError(
                f"a quoted cell takes in {len(lines)} lines that could be rows; "
                "take out its quotation marks, or its line breaks"
            )
        if split:
            self.note(line, "a quoted cell has several lines, and is read as one cell")


def _is_another_header(cells: Sequence[str], layout: Layout) -> bool:
    """Say whether a line has words for its figures: the header's own, or other players' names."""
    entered, names = {cells[at] for at in layout.entered if at < len(cells)}, layout.header.names
    is_words = "" not in entered and not re.search(r"\d", "".join(entered.difference(names)))
    return is_words and len(entered) > 1 and not (layout.not_summed and entered.isdisjoint(names))


def _heading_in(cells: Sequence[str], layout: Layout) -> str:
    """Return the text of a line if it is a heading, such as "Week 2"; or else an empty string."""
    filled = [cell for cell in cells if cell]
    columns = [layout.header.columns[at] for at in layout.not_summed if at not in layout.carried]
    if len(filled) > 2 or (layout.carried and any(filled[0] in names for names in columns)):
        return ""  # a name that is also somebody's opponent begins a block
    text = " ".join(filled)
    is_placed = cells.index(filled[0]) in (0, *layout.entered)
    is_words = len(filled) == 1 and is_placed and re.search(r"[^\W\d]{3}|^\W+$", text)
    is_a_heading = is_words or all(map(_A_NIGHT.search, filled))
    return text if is_a_heading and not _A_ROW_IN_A_CELL.search(text) else ""


def _turned_to_a_date(cells: Sequence[str], layout: Layout) -> str | None:
    """Return why a row is unreadable, if that is because a spreadsheet made a date of a cell."""
    for at in layout.entered:
        if at < len(cells) and _A_DATE.search(cells[at]):
            return (
                f"the spreadsheet has turned the cell under {layout.header.label(at)} into a date, "
                f"{quoted(cells[at])}; format the column as text, and type it again"
            )
    return None

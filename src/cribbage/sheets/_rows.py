"""Read every row of a sheet by its layout, and account for each line that is not a row."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from cribbage._files import ENCODING_HINT, MAX_LINE, Line, is_garbled
from cribbage.errors import CribbageError, RecordError
from cribbage.sheets._cells import DITTOS, tidy_number
from cribbage.sheets._csv import Split, has_a_lone_quote, loose_cells, split_lines
from cribbage.sheets._layout import Layout
from cribbage.sheets._notes import Notes, Remark

T = TypeVar("T")

_TOTALS = re.compile(r"(?i)\b((sub)?totals?|sum|average)\b")


class _LineRemark(Remark):
    TITLE = "taken for a title"
    HEADER = "the header again"
    TOTALS = "a row of totals, which is not checked"
    NOT_FILLED_IN = "not filled in, so skipped"
    RUNS_ON = "a quoted cell runs on, so the row takes in more than one line"
    NO_HEADER = "column {} has no header, and was not used"


class SheetKind(NamedTuple):
    """What tells the rows of one kind of sheet from its other lines."""

    filled_in: tuple[str, ...]  # the roles that an unused row of a template leaves empty
    not_summed: tuple[str, ...]  # the roles that a row of totals leaves empty, or labels
    looks_like_a_row: Callable[[Mapping[str, str]], bool]  # given the text of each role


class Row(NamedTuple):
    """One row of a sheet."""

    line: int
    cells: list[str]  # one for each column, with dittos filled in
    text: dict[str, str]  # by role; a role with several columns has their cells joined

    def needed(self, role: str) -> str:
        """Return the text of a ``role``, or raise if it is empty."""
        if not self.text[role]:
            raise RecordError(f"the {role} cell is empty")
        return self.text[role]


class Unreadable(NamedTuple):
    line: int
    why: str


def read_rows(
    lines: Iterable[Line], layout: Layout, kind: SheetKind, read: Callable[[Row], T], notes: Notes
) -> Iterator[T | Unreadable]:
    """Yield what ``read`` returns for each row, or an :class:`Unreadable` if it raises.

    ``lines`` is the whole sheet, from its first line. A line that is neither blank nor a row, such
    as a title or a row of totals, is added to ``notes``.
    """
    lines, is_a_row = iter(lines), partial(_is_a_row, layout, kind)
    yield from _above_the_rows(islice(lines, layout.last_line), layout, is_a_row, notes)
    headless = [at for at in layout.unused if not layout.names[at]]
    above: list[str] = []  # the cells of the row before, for dittos
    for split in split_lines(lines, layout.delimiter, len(layout.names), is_a_row):
        if split.cells is not None and not any(split.cells):
            continue
        if split.last_line > split.line:
            notes.add(split.line, _LineRemark.RUNS_ON)
        row = None
        try:
            row = _row(split, layout, above)
            above = row.cells
            found = read(row)
        except CribbageError as error:
            if row and (remark := _other_line(row, split, layout, kind)):
                notes.add(split.line, remark)
            elif any(map(is_garbled, split.cells or ())):
                yield Unreadable(split.line, f"{error}; if the sheet is not UTF-8, {ENCODING_HINT}")
            else:
                yield Unreadable(split.line, str(error))
        else:
            for at in headless:
                if row.cells[at]:
                    notes.add(row.line, _LineRemark.NO_HEADER, at + 1)
            yield found


def _above_the_rows(
    lines: Iterable[Line], layout: Layout, is_a_row: Callable[[str], bool], notes: Notes
) -> Iterator[Unreadable]:
    """Go through the ``lines`` down to the header's last. Note titles, and yield any stray rows."""
    for number, text in lines:
        if text and number != layout.line and is_a_row(text):
            where = "above" if number < layout.line else "in a quoted cell of"
            yield Unreadable(number, f"this row is {where} the header")
        elif text and number < layout.line and text.strip().strip(layout.delimiter):
            notes.add(number, _LineRemark.TITLE)


def _row(split: Split, layout: Layout, above: list[str]) -> Row:
    """Return a row with a cell for each column. Dittos are filled in from the row ``above``."""
    width = len(layout.names)
    if split.cells is None:
        raise RecordError(f"the line is over {MAX_LINE:,} characters")
    if any(split.cells[width:]):
        raise RecordError(
            f"the row has more cells than the header; quote any that holds {layout.delimiter!r}"
        )
    cells = split.cells[:width] + [""] * (width - len(split.cells))
    if above and not DITTOS.isdisjoint(cells):
        cells = [old if cell in DITTOS else cell for cell, old in zip(cells, above, strict=True)]
    return Row(split.line, cells, _by_role(cells, layout))


def _by_role(cells: list[str], layout: Layout) -> dict[str, str]:
    """Return the text of each role. A hand with a column for each card is joined by spaces."""
    text = {}
    for role, places in layout.places.items():
        if len(places) == 1:
            text[role] = cells[places[0]]
        else:
            text[role] = " ".join([tidy_number(cells[at]) for at in places]).strip()
    return text


def _is_a_row(layout: Layout, kind: SheetKind, text: str) -> bool:
    """Say whether a line would be a row by itself, whatever its quotation marks say."""
    cells = loose_cells(text, layout.delimiter)
    if len(cells) <= max(chain(*layout.places.values())):
        return False
    has_a_ditto = has_a_lone_quote(text, layout.delimiter)
    return has_a_ditto or kind.looks_like_a_row(_by_role(cells, layout))


def _other_line(row: Row, split: Split, layout: Layout, kind: SheetKind) -> Remark | None:
    """Return the remark for a ``row`` that failed to read but is harmless, or else None."""
    if [cell.casefold() for cell in row.cells] == [name.casefold() for name in layout.names]:
        return _LineRemark.HEADER
    labels = filter(None, map(row.text.get, kind.not_summed))
    if all(map(_TOTALS.search, labels)) and any(map(_TOTALS.search, row.cells)):
        return _LineRemark.TOTALS
    # Another delimiter, or a quote that is never closed, also leaves the later cells empty.
    *others, last = split.cells or [""]
    if others and layout.delimiter not in last and not any(map(row.text.get, kind.filled_in)):
        return _LineRemark.NOT_FILLED_IN
    return None

"""Split a sheet into rows and cells, so that a stray quotation mark never swallows a row."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cribbage._text import Line
from cribbage.cards import read_with_starter
from cribbage.errors import CribbageError

MAX_ROW_LINES = 100
DITTO = "\u3003"
_NUMBER = re.compile(r"\+?\d+([.,]\d*)?([eE][+-]?\d{1,3})?")


class Row(NamedTuple):
    line: int
    last_line: int  # later than the first if a quoted cell has line breaks
    cells: list[str] | None  # None if the line is too long


def rows(lines: Iterable[Line], delimiter: str, width: int = 0) -> Iterator[Row]:
    """Yield each row. ``width`` is the number of columns, once the header is known."""
    source, put_back = iter(lines), deque[Line]()

    def take() -> Line | None:
        return put_back.popleft() if put_back else next(source, None)

    def continued(first: str, taken: list[Line]) -> Iterator[str]:
        yield first
        for line in islice(iter(take, None), MAX_ROW_LINES):
            taken.append(line)
            if line[1] is None:
                return
            yield line[1]

    for number, text in iter(take, None):
        if text is None:
            yield Row(number, number, None)
            continue
        taken: list[Line] = []
        cells = None
        with suppress(csv.Error):
            cells = _cells(continued(text, taken), delimiter, strict=True)
        if taken and cells is not None:
            texts = [text, *(more or "" for _, more in taken)]
            if sum(looks_like_a_row(each, delimiter, width) for each in texts) > 1:
                cells = None
        if cells is None:
            put_back.extendleft(reversed(taken))
            taken = []
        if cells is None or (not taken and len(cells) < width):
            cells = _cells_of_one_line(text, delimiter, cells)
        yield Row(number, number + len(taken), cells)


def looks_like_a_row(text: str, delimiter: str, width: int) -> bool:
    """Say whether a line has a row's worth of cells, or of cards, whatever its quotes say."""
    cells = text.split(delimiter)
    # A title may well have a few numbers in it, but hardly a hand.
    cards = sum(cards_in(cell) for cell in cells if not cell.strip().isdigit())
    return 1 < width <= len(cells) or (len(cells) > 1 and cards > 3)


def cards_in(cell: str) -> int:
    """Count the cards in a cell that holds nothing else."""
    try:
        return sum(map(len, read_with_starter(cell)))
    except CribbageError:
        return 0


def _cells_of_one_line(text: str, delimiter: str, as_quoted: list[str] | None) -> list[str]:
    """Read a line by itself, taking any quotation mark that is alone in its cell for a ditto."""
    alone = rf'(?:^|(?<={delimiter})) *" *(?={delimiter}|$)'
    text, dittos = re.subn(alone, DITTO, text.rstrip("\r\n").replace("\r", " "))
    if as_quoted is not None and not dittos:
        return as_quoted
    return _cells(iter([text]), delimiter, strict=False)


def _cells(lines: Iterator[str], delimiter: str, *, strict: bool) -> list[str]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [cell.strip() for cell in next(reader)]


def whole_number(cell: str) -> str:
    """Undo what a spreadsheet does to a whole number."""
    if not _NUMBER.fullmatch(cell) or (cell.isascii() and cell.isdigit() and cell[0] != "0"):
        return cell
    number = float(cell.replace(",", "."))
    return str(int(number)) if number.is_integer() and number < 10_000 else cell

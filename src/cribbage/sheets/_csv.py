"""Split a sheet's lines into cells, so that a stray quotation mark never swallows a row."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cribbage._files import Line
from cribbage.sheets._cells import DITTO

MAX_ROW_LINES = 100  # how many further lines a row's quoted cells may take in


class Split(NamedTuple):
    """The cells of one row, and the numbers of the lines that it is on."""

    line: int
    last_line: int  # later than the first if a quoted cell has line breaks
    cells: list[str] | None  # None if the line is too long


def split_lines(
    lines: Iterable[Line],
    delimiter: str,
    width: int = 0,
    is_a_row: Callable[[str], bool] = lambda text: False,
) -> Iterator[Split]:
    """Yield the cells of each row. ``width`` is the number of columns, or 0 if that is not known.

    A quoted cell may take in several lines. But if ``is_a_row`` is true of two of them, the
    quotation mark was a stray one or a ditto, so each line is split by itself.
    """
    source, put_back = iter(lines), deque[Line]()

    def take() -> Line | None:
        return put_back.popleft() if put_back else next(source, None)

    for number, text in iter(take, None):
        if text is None:
            yield Split(number, number, None)
        elif '"' not in text:
            yield Split(number, number, [cell.strip() for cell in text.split(delimiter)])
        else:
            cells, taken = _as_quoted(text, iter(take, None), delimiter)
            texts = [text, *(more or "" for _, more in taken)]
            if cells is None or (taken and sum(map(is_a_row, texts)) > 1):
                put_back.extendleft(reversed(taken))
                taken = []
                cells = _by_itself(text, delimiter)
            elif not taken and len(cells) < width:  # two dittos may have been read as quotes
                cells = _by_itself(text, delimiter)
            yield Split(number, number + len(taken), cells)


def loose_cells(text: str, delimiter: str) -> list[str]:
    """Split one line, and put a ditto for each cell that has a stray quotation mark."""
    # A quoted cell, or else a bare one, and then the delimiter.
    cell = rf' *+"((?:[^"]|"")*+)" *+{delimiter}|([^{delimiter}]*+){delimiter}'
    found = re.findall(cell, _with_ditto_signs(text, delimiter) + delimiter)
    return [DITTO if '"' in bare else (quoted or bare).strip() for quoted, bare in found]


def has_a_lone_quote(text: str, delimiter: str) -> bool:
    """Say whether any cell of a line is only a quotation mark, as people write a ditto."""
    return '"' in map(str.strip, text.split(delimiter))


def _as_quoted(
    first: str, following: Iterator[Line], delimiter: str
) -> tuple[list[str] | None, list[Line]]:
    """Read the line ``first`` as strict CSV, going on into ``following`` while a quote is open.

    Return the cells, or None if they are not valid CSV; and the further lines that were taken.
    """
    taken: list[Line] = []

    def texts() -> Iterator[str]:
        yield first
        for number, text in islice(following, MAX_ROW_LINES):
            taken.append((number, text))
            if text is None:
                return
            yield text

    try:
        return _cells(texts(), delimiter, strict=True), taken
    except csv.Error:
        return None, taken


def _by_itself(text: str, delimiter: str) -> list[str]:
    """Return the cells of one line, forgiving any quote that it leaves open."""
    return _cells([_with_ditto_signs(text, delimiter)], delimiter, strict=False)


def _with_ditto_signs(text: str, delimiter: str) -> str:
    """Put a ditto sign for each quotation mark that is alone in its cell."""
    alone = rf'(?:^|(?<={delimiter})) *" *(?={delimiter}|$)'
    return re.sub(alone, DITTO, text.rstrip("\r\n").replace("\r", " "))


def _cells(lines: Iterable[str], delimiter: str, *, strict: bool) -> list[str]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [cell.strip() for cell in next(reader)]

"""Split a sheet's lines into cells, so that a stray quotation mark never swallows a row."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cribbage._text import Line
from cribbage.sheets._cells import DITTO

MAX_ROW_LINES = 100


class Split(NamedTuple):
    line: int
    last_line: int  # later than the first if a quoted cell has line breaks
    cells: list[str] | None  # None if the line is too long


def split_lines(
    lines: Iterable[Line],
    delimiter: str,
    width: int = 0,
    is_a_row: Callable[[str], bool] = lambda text: False,
) -> Iterator[Split]:
    """Yield the cells of each row. ``width`` is the number of columns, if that is known.

    A quoted cell may take in several lines, unless ``is_a_row`` holds for two of them.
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
                taken, cells = [], _by_itself(text, delimiter)
            elif not taken and len(cells) < width:  # two dittos may have been read as quotes
                cells = _by_itself(text, delimiter)
            yield Split(number, number + len(taken), cells)


def loose_cells(text: str, delimiter: str) -> list[str]:
    """Split one line, and put a ditto for each cell that has a stray quotation mark."""
    cell = rf' *+"((?:[^"]|"")*+)" *+{delimiter}|([^{delimiter}]*+){delimiter}'
    found = re.findall(cell, _with_ditto_signs(text, delimiter) + delimiter)
    return [DITTO if '"' in bare else (quoted or bare).strip() for quoted, bare in found]


def has_a_lone_quote(text: str, delimiter: str) -> bool:
    return '"' in map(str.strip, text.split(delimiter))


def _as_quoted(
    first: str, following: Iterator[Line], delimiter: str
) -> tuple[list[str] | None, list[Line]]:
    """Return a row's cells, or None if it is not valid CSV; and the further lines that it took."""
    taken: list[Line] = []

    def texts() -> Iterator[str]:
        yield first
        for line in islice(following, MAX_ROW_LINES):
            taken.append(line)
            if line[1] is None:
                return
            yield line[1]

    try:
        return _cells(texts(), delimiter, strict=True), taken
    except csv.Error:
        return None, taken


def _by_itself(text: str, delimiter: str) -> list[str]:
    return _cells([_with_ditto_signs(text, delimiter)], delimiter, strict=False)


def _with_ditto_signs(text: str, delimiter: str) -> str:
    """Put a ditto sign for each quotation mark that is alone in its cell."""
    alone = rf'(?:^|(?<={delimiter})) *" *(?={delimiter}|$)'
    return re.sub(alone, DITTO, text.rstrip("\r\n").replace("\r", " "))


def _cells(lines: Iterable[str], delimiter: str, *, strict: bool) -> list[str]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [cell.strip() for cell in next(reader)]

"""Find a sheet's header, and split its rows into cells, holding only a few lines at a time."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from typing import IO, NamedTuple

from cribbage.errors import RecordError

MAX_LINE = 100_000
MAX_TITLE_LINES = 100
MAX_ROW_LINES = 100

_COLUMNS = {
    "hand": "hand",
    "starter": "starter",
    "cut": "starter",
    "points": "points",
    "score": "points",
    "crib": "crib",
    "iscrib": "crib",
    "incrib": "crib",
}
NEEDED = ("hand", "starter", "points")

Line = tuple[int, str | None]  # its number, and its text unless that is too long


class Header(NamedTuple):
    delimiter: str
    names: list[str]
    places: dict[str, int]


def numbered_lines(file: IO[str]) -> Iterator[Line]:
    for number in count(1):
        text = file.readline(MAX_LINE + 1)
        if not text:
            return
        if len(text) <= MAX_LINE or text.endswith("\n"):
            yield number, text.removeprefix("\ufeff")
            continue
        yield number, None
        while text and not text.endswith("\n"):
            text = file.readline(MAX_LINE)


def find_header(lines: Iterator[Line]) -> Header:
    for number, text in islice(lines, MAX_TITLE_LINES + 1):
        if text is None:
            break
        for delimiter in ",;\t":
            names = [cell.casefold() for cell in _cells_of_one_line(text, delimiter)]
            columns = [_COLUMNS.get(re.sub("[ _?:.-]", "", name)) for name in names]
            if all(column in columns for column in NEEDED):
                places = {column: place for place, column in enumerate(columns) if column}
                for column in places:
                    if columns.count(column) > 1:
                        raise RecordError(
                            f"line {number}: more than one column gives the {column}; rename one"
                        )
                return Header(delimiter, names, places)
    raise RecordError(
        "no usable header: a sheet needs the columns hand, starter (or cut) and points "
        "(or score); save it as UTF-8 CSV"
    )


def rows(lines: Iterator[Line], delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row's first line number and its cells, or ``None`` if the line is too long."""
    put_back: deque[Line] = deque()

    def take() -> Line | None:
        return put_back.popleft() if put_back else next(lines, None)

    def continued(first: str, taken: list[Line]) -> Iterator[str]:
        yield first
        for line in islice(iter(take, None), MAX_ROW_LINES):
            taken.append(line)
            if line[1] is None:
                return
            yield line[1]

    for number, text in iter(take, None):
        if text is None:
            yield number, None
            continue
        taken: list[Line] = []
        try:
            cells = _cells(continued(text, taken), delimiter, strict=True)
        except csv.Error:
            # A stray quotation mark must not swallow the rows below it.
            put_back.extendleft(reversed(taken))
            cells = _cells_of_one_line(text, delimiter)
        yield number, cells


def _cells_of_one_line(text: str, delimiter: str) -> list[str]:
    return _cells(iter([text.replace("\r", " ")]), delimiter, strict=False)


def _cells(lines: Iterator[str], delimiter: str, *, strict: bool) -> list[str]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [cell.strip() for cell in next(reader)]

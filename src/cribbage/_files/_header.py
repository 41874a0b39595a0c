"""Find the rows that may be a sheet's header, and the columns that have a given name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from itertools import chain

from cribbage._checks import quoted
from cribbage._files._tables import DITTOS, MAX_TITLE_ROWS, Table, tables_in
from cribbage._files._text import Text, Workbook

MAX_COLUMNS = 1_000
_MINUS = re.compile(r"^[-\u2013\u2212]|[-\u2013\u2212](?! *\w)")  # a sign, and not a hyphen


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

    def __str__(self) -> str:
        return ", ".join([*map(quoted, self.names[:20]), *["..."] * (len(self.names) > 20)])


def possible_headers(file: Text | Workbook) -> Iterator[Header]:
    """Yield each of the first rows of each table that a file may hold."""
    for table in tables_in(file):
        for line, cells in enumerate(table.head[: MAX_TITLE_ROWS + 1], 1):
            if any(cells):
                yield Header(table, line)


def words(name: str) -> str:
    """Return a name in lower case with its words run together: "Game #" is "gamenumber"."""
    name = unicodedata.normalize("NFKC", name[:200]).casefold().replace("#", "number")
    return re.sub(r"[\W_]", "", name)

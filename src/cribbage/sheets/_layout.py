"""A sheet's layout: where its header is, and which column holds what."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import TypeAlias

import attrs

from cribbage._checks import quoted
from cribbage._text import ENCODING_HINT, Line
from cribbage.errors import RecordError
from cribbage.sheets._csv import has_a_lone_quote, split_lines

MAX_TITLE_LINES = 100
HEAD_LINES = MAX_TITLE_LINES + 30  # enough for the header and a sample of rows too
_SAMPLE_ROWS = 25

Places: TypeAlias = tuple[int, ...]  # of columns, from 0


@attrs.frozen
class Layout:
    """A header, and the role that has been given to each of its columns."""

    line: int
    last_line: int
    delimiter: str
    names: tuple[str, ...]
    spellings: tuple[tuple[str, str], ...]
    """Each name's words: all of them, and without any remark in brackets."""
    places: Mapping[str, Places] = attrs.field(factory=dict)
    """The columns of each role."""

    @cached_property
    def unused(self) -> Places:
        used = set(chain(*self.places.values()))
        return tuple(at for at in range(len(self.names)) if at not in used)

    @property
    def unused_names(self) -> list[str]:
        return [self.names[at] for at in self.unused if self.names[at]]

    def label(self, at: int) -> str:
        """Name a column in a message."""
        return quoted(self.names[at] or f"number {at + 1}")

    def giving(self, role: str, places: Sequence[int]) -> Layout:
        """Return the layout with a role given to these columns, if there are any."""
        return attrs.evolve(self, places={**self.places, role: tuple(places)}) if places else self

    def fitting(self, *patterns: str) -> list[Places]:
        """Return the unused columns whose words fit each pattern, the best fit first.

        An earlier pattern is better, and so is a fit that needs no remark to be left out.
        """
        unused = self.unused
        fits = (
            tuple(at for at in unused if re.fullmatch(pattern, self.spellings[at][spelling]))
            for spelling in (0, 1)
            for pattern in patterns
        )
        return list(filter(None, fits))

    def best_fit(self, *patterns: str) -> Places:
        return next(iter(self.fitting(*patterns)), ())

    def sample(self, head: Sequence[Line]) -> list[list[str]]:
        """Return the first rows below the header, each with a cell for every column."""
        width, has_a_ditto = len(self.names), partial(has_a_lone_quote, delimiter=self.delimiter)
        below = split_lines(head[self.last_line :], self.delimiter, width, has_a_ditto)
        rows = (row.cells + [""] * width for row in below if row.cells and any(row.cells))
        return list(islice(rows, _SAMPLE_ROWS))

    def refuse_rivals(self, role: str, advice: str) -> None:
        """Raise if more than one column has been given the role."""
        if len(rivals := self.places.get(role, ())) > 1:
            names = " and ".join(quoted(self.names[at]) for at in rivals[:20])
            raise RecordError(
                f"line {self.line}: more than one column gives the {role}, {names}; {advice}"
            )


def possible_headers(head: Sequence[Line]) -> Iterator[Layout]:
    """Yield each of a sheet's first lines as a header with no roles, once for each delimiter."""
    for first, (_, text) in enumerate(head[: MAX_TITLE_LINES + 1]):
        if text is None or "\0" in text:
            return
        for delimiter in ",;\t":
            line, last_line, cells = next(split_lines(head[first:], delimiter))
            if cells and any(cells):
                spellings = [(words(name), words(re.split(r"[(\[]", name)[0])) for name in cells]
                yield Layout(line, last_line, delimiter, tuple(cells), tuple(spellings))


def words(name: str) -> str:
    """Run a header's words together in lower case."""
    name = unicodedata.normalize("NFKC", name[:200]).casefold().replace("#", "number")
    return re.sub(r"[\W_]", "", name)


def no_header(needs: str, nearest: Layout | None, lacks: str) -> RecordError:
    """Return the error that says what a sheet ``needs``, and what its likeliest header lacks."""
    seen = ""
    if nearest:
        names = [*map(quoted, nearest.names[:20]), *(["..."] if nearest.names[20:] else [])]
        seen = f". Line {nearest.line} has the columns {', '.join(names)}, but none for the {lacks}"
    return RecordError(
        f"no usable header: a sheet needs the columns {needs}{seen}. "
        f"If it is not UTF-8 text, save it as UTF-8 CSV or {ENCODING_HINT}"
    )

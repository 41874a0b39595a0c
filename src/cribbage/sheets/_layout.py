"""A sheet's layout: where its header is, and which column holds what."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

import attrs

from cribbage._checks import quoted
from cribbage._files import ENCODING_HINT, Line
from cribbage.errors import RecordError
from cribbage.sheets._csv import has_a_lone_quote, split_lines

MAX_TITLE_LINES = 100  # above the header
HEAD_LINES = MAX_TITLE_LINES + 30  # enough for the header and a sample of rows too
_SAMPLE_ROWS = 25
_MOST_NAMES = 20  # of columns, in one message

Places: TypeAlias = tuple[int, ...]  # the indexes of some columns


class Spellings(NamedTuple):
    """A column's name, run together by :func:`words`. The examples are for "Points (claimed)"."""

    whole: str  # "pointsclaimed"
    before_brackets: str  # "points"


@attrs.frozen
class Layout:
    """A header, and the role that has been given to each of its columns."""

    line: int  # the header's, from 1
    last_line: int  # later than that if a quoted name has line breaks
    delimiter: str
    names: tuple[str, ...]
    spellings: tuple[Spellings, ...]  # one for each name
    places: Mapping[str, Places] = attrs.field(factory=dict)  # the columns of each role

    @cached_property
    def unused(self) -> Places:
        """The columns that have no role."""
        used = set(chain(*self.places.values()))
        return tuple(at for at in range(len(self.names)) if at not in used)

    @property
    def unused_names(self) -> list[str]:
        return [self.names[at] for at in self.unused if self.names[at]]

    @property
    def likeness(self) -> tuple[int, int]:
        """A sort key for how like a header this line is: by its roles, and then by its columns."""
        return len(self.places), len(self.names)

    def label(self, at: int) -> str:
        """Return what a message calls the column at index ``at``."""
        return quoted(self.names[at] or f"number {at + 1}")

    def giving(self, role: str, places: Sequence[int]) -> Layout:
        """Return the layout with a role given to these columns, if there are any."""
        return attrs.evolve(self, places={**self.places, role: tuple(places)}) if places else self

    def fitting(self, *patterns: str) -> list[Places]:
        """Return a group of unused columns for each regular expression that fits any, best first.

        An earlier pattern is better. Fits to whole names come before those that ignore brackets.
        """
        whole = {at: self.spellings[at].whole for at in self.unused}
        before_brackets = {at: self.spellings[at].before_brackets for at in self.unused}
        groups = [
            tuple(at for at, name in names.items() if re.fullmatch(pattern, name))
            for names in (whole, before_brackets)
            for pattern in patterns
        ]
        return [group for group in groups if group]

    def best_fit(self, *patterns: str) -> Places:
        """Return the first group of :meth:`fitting`, or no columns if nothing fits."""
        return next(iter(self.fitting(*patterns)), ())

    def sample(self, head: Sequence[Line]) -> list[list[str]]:
        """Return the first rows below the header in ``head``, with a cell for every column."""
        width = len(self.names)
        has_a_ditto = partial(has_a_lone_quote, delimiter=self.delimiter)
        below = split_lines(head[self.last_line :], self.delimiter, width, has_a_ditto)
        rows = (row.cells + [""] * width for row in below if row.cells and any(row.cells))
        return list(islice(rows, _SAMPLE_ROWS))

    def refuse_rivals(self, role: str, advice: str) -> None:
        """Raise if more than one column has the ``role``. The message ends with ``advice``."""
        if len(rivals := self.places.get(role, ())) > 1:
            names = " and ".join(quoted(self.names[at]) for at in rivals[:_MOST_NAMES])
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
                yield Layout(line, last_line, delimiter, tuple(cells), tuple(map(_spell, cells)))


def words(name: str) -> str:
    """Return a name in lower case with its words run together: "Game #" is "gamenumber"."""
    name = unicodedata.normalize("NFKC", name[:200]).casefold().replace("#", "number")
    return re.sub(r"[\W_]", "", name)


def no_header(needs: str, nearest: Layout | None, lacks: str) -> RecordError:
    """Return the error for a sheet with no usable header.

    ``needs`` lists the columns that a sheet must have. ``nearest`` is the line most like a header,
    if there is one, and ``lacks`` names the roles that it has no column for.
    """
    seen = ""
    if nearest:
        names = [quoted(name) for name in nearest.names[:_MOST_NAMES]]
        if len(nearest.names) > _MOST_NAMES:
            names.append("...")
        seen = f". Line {nearest.line} has the columns {', '.join(names)}, but none for the {lacks}"
    return RecordError(
        f"no usable header: a sheet needs the columns {needs}{seen}. "
        f"If it is not UTF-8 text, save it as UTF-8 CSV or {ENCODING_HINT}"
    )


def _spell(name: str) -> Spellings:
    before_brackets = re.split(r"[(\[]", name)[0]
    return Spellings(words(name), words(before_brackets))

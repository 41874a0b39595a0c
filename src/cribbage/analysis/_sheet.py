"""Check a sheet of claimed scores."""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import cast, final

from cribbage._checks import expect, quoted
from cribbage._text import (
    ENCODING_HINT,
    MAX_LINE,
    Line,
    Source,
    first_lines,
    is_garbled,
    numbered_lines,
)
from cribbage.analysis._checked_row import CheckedRow, checked_row
from cribbage.analysis._columns import IS_CRIB, MAX_TITLE_LINES, ROLES, find_header
from cribbage.analysis._csv import DITTO, Row, cards_in, looks_like_a_row, rows, whole_number
from cribbage.cards import KnownCard, read_known, read_with_starter
from cribbage.errors import CribbageError, NotationError, RecordError
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import KnownHand

_DITTOS = frozenset([DITTO, '"', "''", "”", "“", "″", "ditto", "Ditto", "DITTO"])
_TOTALS = re.compile(r"(?i)\b((sub)?totals?|sum|average)\b")
_SAYS_CRIB = re.compile(r"(?i)(?<![a-z])(cribs?|box)(?![a-z])")
_LINES_NAMED = 10  # in one note


@final
class Sheet:
    """An iterator over a sheet's rows, which also tells how the sheet was read.

    It comes from :func:`check_sheet`.
    """

    columns: dict[str, list[str]]
    """The headers read as the ``hand``, the ``starter``, the ``points`` and the ``crib``."""
    unused: list[str]
    """The headers of the other columns."""

    def __init__(
        self, source: AbstractContextManager[Iterable[Line]], rules: Rules, named: Mapping[str, str]
    ) -> None:
        self._rules, self._named = rules, named
        self._noted, self._lines_of = Counter[str](), dict[str, list[int]]()
        self._above: list[str] = []
        self._sum = 0
        self._rows = self._check(source)
        next(self._rows)  # as far as the header, so that a bad file raises now

    @property
    def notes(self) -> list[str]:
        """Sentences about the lines so far that were not plain rows, such as a row of totals."""
        notes = []
        for what, lines in self._lines_of.items():
            more = self._noted[what] - len(lines)
            numbers = ", ".join(map(str, lines)) + f" and {more:,} more" * bool(more)
            notes.append(f"line{'s' * (len(lines) > 1)} {numbers}: {what}")
        return notes

    def close(self) -> None:
        """Stop early, and close the file if it was opened from a path.

        >>> import io
        >>> from cribbage.analysis import check_sheet
        >>> check_sheet(io.StringIO("hand,starter,points")).close()
        """
        self._rows.close()

    def __iter__(self) -> Iterator[CheckedRow]:
        return self

    def __next__(self) -> CheckedRow:
        return cast("CheckedRow", next(self._rows))

    def _check(
        self, source: AbstractContextManager[Iterable[Line]]
    ) -> Generator[CheckedRow | None, None, None]:
        with source as all_lines:
            lines = iter(all_lines)
            head = first_lines(lines, MAX_TITLE_LINES + 30)
            self._header = header = find_header(head, self._named, self._rules.kept + 1)
            self.columns = {
                role: [header.names[at] for at in header.places[role]]
                for role in ROLES
                if role in header.places
            }
            used = set(chain(*header.places.values()))
            self._unused = [at for at in range(len(header.names)) if at not in used]
            self.unused = [header.names[at] for at in self._unused if header.names[at]]
            yield None
            for number, text in head[: header.line - 1]:
                if text and looks_like_a_row(text, header.delimiter, 0):
                    yield CheckedRow(line=number, error="this row is above the header")
                elif text and text.strip().strip(header.delimiter):
                    self._note(number, "taken for a title")
            below = chain(head[header.last_line :], lines)
            for row in rows(below, header.delimiter, len(header.names)):
                try:
                    checked = self._check_row(row)
                except CribbageError as error:
                    garbled = any(map(is_garbled, row.cells or ()))
                    why = (
                        f"{error}; if the sheet is not UTF-8, {ENCODING_HINT}" if garbled else error
                    )
                    checked = CheckedRow(line=row.line, error=str(why))
                if checked is not None:
                    yield checked

    def _check_row(self, row: Row) -> CheckedRow | None:
        header, cells = self._header, row.cells
        if cells is None:
            raise RecordError(f"the line is over {MAX_LINE:,} characters")
        if not any(cells):
            return None
        if row.last_line > row.line:
            self._note(row.line, "a quoted cell runs on, so the row takes in more than one line")
        if any(cells[len(header.names) :]):
            raise RecordError(
                f"the row has more cells than the header; quote any that holds {header.delimiter!r}"
            )
        cells = self._with_dittos(cells + [""] * (len(header.names) - len(cells)))
        text = {
            role: " ".join([cells[at] for at in found]) for role, found in header.places.items()
        }
        try:
            checked = self._count(row.line, text, cells)
        except CribbageError:
            if [cell.casefold() for cell in cells] == [name.casefold() for name in header.names]:
                self._note(row.line, "the header again")
            elif self._is_totals(text, cells):
                self._note(row.line, "a row of totals, which is not a hand and is not checked")
            else:
                raise
            return None
        for at in self._unused:
            if cells[at] and not header.names[at]:
                self._note(row.line, f"column {at + 1} has no header, and was not used")
            elif cells[at] and "crib" in header.names[at].lower() and cards_in(cells[at]) > 2:
                name = quoted(header.names[at])
                self._note(
                    row.line, f"the cards under {name} were not checked; name them with --column"
                )
        self._sum += checked.claimed or 0
        return checked

    def _with_dittos(self, cells: list[str]) -> list[str]:
        if not _DITTOS.isdisjoint(cells):
            above = self._above or cells
            cells = [
                old if cell in _DITTOS else cell for cell, old in zip(cells, above, strict=False)
            ]
        self._above = cells
        return cells

    def _is_totals(self, text: dict[str, str], cells: list[str]) -> bool:
        cards = [text["hand"].strip(), text.get("starter", "")]
        if not all(not cell or _TOTALS.search(cell) for cell in cards):
            return False
        unlabelled = sum(map(bool, cells)) == 1 and whole_number(text["points"]) == str(self._sum)
        return unlabelled or any(map(_TOTALS.search, cells))

    def _count(self, line: int, text: dict[str, str], cells: list[str]) -> CheckedRow:
        rules = self._rules
        if not text["hand"].strip():
            raise RecordError("the hand cell is empty")
        if len(places := self._header.places["hand"]) > 1:
            text["hand"] = " ".join([whole_number(cells[at]) for at in places])
        hand, starter = read_with_starter(text["hand"])
        if cut := whole_number(text.get("starter", "")):
            if len(more := read_known(cut)) != 1:
                raise NotationError(f"the starter must be one card, not {quoted(cut)}")
            starter += more
        elif not starter and len(hand) <= min(rules.kept, rules.crib_size) and "starter" in text:
            raise RecordError("the starter cell is empty")
        if not text["points"]:
            raise RecordError("the points cell is empty")
        claimed = whole_number(text["points"])
        if not (claimed.isascii() and claimed.isdigit() and len(claimed) <= 4):
            raise RecordError(f"points must be a whole number, not {quoted(text['points'])}")
        if len(starter) > 1:
            raise NotationError("the starter is given twice")
        cards = hand + starter
        crib = self._is_crib(line, text.get("crib"), cells, cards)
        known = KnownHand.with_starter_last(cards, crib=crib, rules=rules)
        return checked_row(line, known, int(claimed))

    def _is_crib(
        self, line: int, cell: str | None, cells: list[str], cards: list[KnownCard]
    ) -> bool:
        """Read the crib column, and heed any other cell or header that says "crib"."""
        crib = IS_CRIB.get(whole_number(cell or "").casefold())
        if crib is None:
            raise RecordError(f"crib must be yes or no, not {quoted(cell or '')}")
        if crib:
            return True
        suits = {card.suit for card in cards[:-1]}
        for column, said, plainly in self._mentions_of_a_crib(cells):
            if plainly and not cell:
                self._note(line, f"counted as a crib, because the column {column} says so")
                return True
            could_matter = cell is None and len(suits) == 1 and None not in suits
            if plainly or could_matter:
                raise RecordError(
                    f"the column {column} says {quoted(said)}: is this a crib? Say so in a "
                    "crib column, or name that column with --column crib=NAME"
                )
            if cell is None:
                self._note(line, f"counted as a hand, though the column {column} mentions a crib")
        return False

    def _mentions_of_a_crib(self, cells: list[str]) -> Iterator[tuple[str, str, bool]]:
        """Yield each column that does, what it says, and whether that leaves no doubt."""
        names = self._header.names
        for at in self._unused:
            if _SAYS_CRIB.search(cells[at]):
                plainly = bool(_SAYS_CRIB.fullmatch(re.sub(r"\W", "", cells[at])))
                yield quoted(names[at] or f"number {at + 1}"), cells[at], plainly
            elif (
                "crib" in names[at].lower()
                and cells[at].isalpha()
                and IS_CRIB.get(cells[at].casefold())
            ):
                yield quoted(names[at]), cells[at], False
        name = names[self._header.places["hand"][0]]
        if "crib" in name.lower() and "crib" not in self._header.places:
            yield quoted(name), name, not re.search(r"(?i)/|\?|\bor\b", name)

    def _note(self, line: int, what: str) -> None:
        self._noted[what] += 1
        if self._noted[what] <= _LINES_NAMED:
            self._lines_of.setdefault(what, []).append(line)


def check_sheet(
    sheet: Source,
    *,
    rules: Rules = STANDARD,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
) -> Sheet:
    """Check a CSV sheet, and yield a verdict for each row as it is read.

    >>> import io
    >>> from cribbage.analysis import check_sheet
    >>> sheet = io.StringIO("hand,starter,points\\n5H 5D 5S JC,5C,28\\n")
    >>> [(row.line, row.verdict, row.score.total) for row in check_sheet(sheet)]
    [(2, 'wrong', 29)]

    Args:
        sheet: A path, or an open file. It has columns for the hand, the starter, the points and,
            if you like, whether it is a crib; see :ref:`sheets`.
        rules: The variant.
        columns: Your own headers for any of those, such as ``{"hand": "Blatt"}``.
        encoding: That of a path or a binary file.

    Raises:
        RecordError: The sheet has no usable header. The message says what is missing.
        OSError: The file cannot be opened.
    """
    return Sheet(numbered_lines(sheet, encoding), expect(rules, Rules, "rules"), _named(columns))


def sheet_of_lines(lines: Iterable[Line], rules: Rules, columns: Mapping[str, str]) -> Sheet:
    return Sheet(nullcontext(lines), rules, _named(columns))


def _named(columns: Mapping[str, str] | None) -> dict[str, str]:
    named = {} if columns is None else dict(expect(columns, Mapping, "columns"))
    for role, name in named.items():
        expect(name, str, "a column's name")
        if role not in ROLES:
            raise RecordError(f"a column can be the {', '.join(ROLES)}; not {quoted(str(role))}")
    return named

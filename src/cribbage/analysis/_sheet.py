"""Check a sheet of hands and the points claimed for them, once its columns are found."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, takewhile
from typing import final

from cribbage._checks import expect
from cribbage._files import (
    Header,
    Layout,
    Places,
    Rows,
    Source,
    Table,
    Text,
    Unreadable,
    Workbook,
    possible_headers,
    read_file,
    tables_in,
    words,
)
from cribbage._wording import quoted
from cribbage.analysis._hand_rows import (
    FEWEST_IN_A_HAND,
    CheckedRow,
    HandReader,
    cards_in,
    is_a_hand,
    is_yes_or_no,
)
from cribbage.errors import RecordError
from cribbage.rules import STANDARD, Rules

ROLES = ("hand", "starter", "points", "crib")

# Patterns for a header's words, run together. Where two columns fit, the earlier pattern wins,
# so that "points" beats a running "total".
_STARTER = [
    "starter|cut",
    "(the)?(starter|start|starting|cut|turn(ed)?up|turn|flip(ped)?)(card)?|(up|top)card"
    "|cardcut|cutstarter|startercut",
]
_POINTS = [
    "points|score|(hand)?claim(ed)?(points?|pts|score|count)?|(points?|pts|score|count)claimed",
    "(hand)?(points?|pts|scored?|count(ed)?)(claimed|scored)?",
    "(hand)?total(points|pts|score)?|(points|pts|score)total",
]
_HAND = [
    "hand",
    "(the|my|your|players?)?(hands?|cards|holding|held|kept|keep)(cards)?(held|kept|inhand)?",
    "hand(or)?crib|crib(or)?hand|cribcards",
]
_ONE_CARD = "(hand|c|(hand)?card)[1-6]|(first|second|third|fourth|fifth|[1-6](st|nd|rd|th))card"
# "In the box?", "H/C" or "Hand type", but not "Crib points"
_CRIB = "(?!.*(point|pts|score|total)).*(crib|box|kitty).*|h(or)?c|c(or)?h|(hand)?type(ofhand)?"
_NO_HEADER = "no usable header: a sheet of hands has hand, starter (or cut) and points (or score)"


@final
class Sheet:
    """An iterator over a sheet's rows, which also tells how the sheet was read.

    It comes from :func:`check_sheet`.
    """

    columns: dict[str, list[str]]
    """The headers read as the ``hand``, the ``starter``, the ``points`` and the ``crib``."""
    unused: list[str]
    """The headers of the other columns."""

    def __init__(self, tables: Iterable[Table], named: Mapping[str, str], rules: Rules) -> None:
        self._find = partial(find_columns, named=named, size=rules.kept + 1)
        layout, places = self._find(tables)
        self._reader = HandReader(layout, places, rules)
        self._rows = Rows(layout, self._reader.read)
        self._checked = self._each_row()
        names = layout.header.names
        self.columns = {r: [names[at] for at in places[r]] for r in ROLES if r in places}
        self.unused = [names[at] for at in layout.unused if names[at]]

    @property
    def notes(self) -> list[str]:
        """Sentences about the file, and about the lines so far that were not plain rows."""
        return self._rows.notes()

    def close(self) -> None:
        """Stop early, so that no more rows are checked.

        >>> import io
        >>> from cribbage.analysis import check_sheet
        >>> check_sheet(io.StringIO("hand,starter,points")).close()
        """
        self._checked.close()

    def __iter__(self) -> Iterator[CheckedRow]:
        return self

    def __next__(self) -> CheckedRow:
        return next(self._checked)

    def _each_row(self) -> Generator[CheckedRow, None, None]:
        others = self._rows.other_worksheets(lambda table: self._find([table])[0])
        for found in chain(self._rows, others):
            if isinstance(found, Unreadable):
                yield CheckedRow(line=found.line, error=found.why)
            elif found:
                self._reader.total += found.claimed or 0
                yield found


def check_sheet(
    sheet: Source,
    *,
    rules: Rules = STANDARD,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Check a sheet, as CSV or in a workbook, and yield a verdict for each row.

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
        encoding: For a path or a binary file that is not in UTF-8, UTF-16 or cp1252.

    Raises:
        RecordError: The file cannot be read, or has no usable header. The message says why.
        OSError: The file cannot be opened.
    """
    return sheet_in(read_file(sheet, encoding), expect(rules, Rules, "rules"), columns)


def sheet_in(file: Text | Workbook, rules: Rules, columns: Mapping[str, str] | None) -> Sheet:
    """Return what :func:`check_sheet` does, for a file that has been read."""
    return Sheet(tables_in(file), _named(columns), rules)


def _named(columns: Mapping[str, str] | None) -> dict[str, str]:
    """Check the user's ``columns``, and return them as a header for each role that they name."""
    named = {} if columns is None else dict(expect(columns, Mapping, "columns"))
    for role, name in named.items():
        expect(name, str, "a column's name")
        if role not in ROLES:
            raise RecordError(f"a column can be the {', '.join(ROLES)}; not {quoted(str(role))}")
    return named


def find_columns(
    tables: Iterable[Table], named: Mapping[str, str], size: int
) -> tuple[Layout, dict[str, Places]]:
    """Return a sheet's layout, and the columns of each role that it has. Raise if it has no header.

    ``named`` has the user's own header for any role. ``size`` is the number of cards in a hand with
    its starter, which needs no column if it is written with the hand.
    """
    needed = [role for role in ROLES if role != "crib" or role in named]
    nearest, most = None, (0, 0)
    for header in possible_headers(tables):
        found = _places(header, named, by_cells=False).keys() & needed
        if (len(found), len(header.names)) > most:
            nearest, most = header, (len(found), len(header.names))
        if len(found) == len(needed):
            break
    if nearest is None:
        raise RecordError(_NO_HEADER)
    places = _places(nearest, named, by_cells=True)
    missing = [role for role in needed if role not in places]
    if missing == ["starter"] and "starter" not in named:
        first, *others = places["hand"]
        if len(others) + 1 == size or size in map(cards_in, nearest.columns[first]):
            missing = []
    if missing:
        lacks = " or ".join(f"{r} ({quoted(named[r])})" if r in named else r for r in missing)
        raise RecordError(
            f"{_NO_HEADER}. Line {nearest.line} has the columns {nearest}, but none for the "
            f"{lacks}; name them, as in --column {missing[0]}=NAME, or try cribbage standings"
        )
    return _layout(nearest, places), places


def _places(header: Header, named: Mapping[str, str], *, by_cells: bool) -> dict[str, Places]:
    """Return each role's columns, the ``named`` first. Going ``by_cells`` too is slow but sure."""
    places: dict[str, Places] = {}

    def fitting(*patterns: str) -> list[list[int]]:
        return header.fitting(*patterns, but=[*chain(*places.values())])

    def give(role: str, *choices: Places) -> None:
        places.setdefault(role, next(filter(None, choices), []))

    for role, name in named.items():
        exact = [at for at, each in enumerate(header.names) if each == name.strip()]
        give(role, exact, *(fitting(words(name)) if words(name) else []))
    give("starter", *fitting(*_STARTER))
    give("points", *fitting(*_POINTS))
    whole, by_the_card = fitting(*_HAND), fitting(_ONE_CARD)
    give("hand", *([_hand(header, whole, by_the_card)] if by_cells else whole + by_the_card))
    if by_cells:
        plainly, maybe = chain(*fitting("(is|in)?crib")[:1]), chain(*fitting(_CRIB)[:1])
        is_marks = [at for at in maybe if header.is_mostly(at, is_yes_or_no)]
        give("crib", [at for at in plainly if not header.is_mostly(at, is_a_hand)], is_marks)
    return {role: found for role, found in places.items() if found}


def _hand(header: Header, whole: list[list[int]], by_the_card: list[list[int]]) -> Places:
    """Return the hand's column, of those headed as ``whole`` hands; or its columns, a card in each.

    The cells decide, since a column headed "Hand" may only number the rows.
    """
    for places in whole:
        if full := [at for at in places if header.is_mostly(at, is_a_hand)]:
            return full
    spread = by_the_card[0] if by_the_card else []
    if whole and not spread:  # a merged header leaves its other columns blank
        names, first = header.names, whole[0][0]
        spread = [first, *takewhile(lambda at: not names[at], range(first + 1, len(names)))]
    if len(spread) >= FEWEST_IN_A_HAND and (not whole or header.is_mostly(spread[1], cards_in)):
        return spread
    return whole[0] if whole else []


def _layout(header: Header, places: Mapping[str, Places]) -> Layout:
    """Return the layout of a header that has every role. Raise if two columns have the same."""
    hand, single = places["hand"], [*chain(*header.fitting(_ONE_CARD, ""))]
    for role, rivals in places.items():
        if len(rivals) > 1 and not (role == "hand" and all(at in single for at in hand[1:])):
            raise header.fault(
                f"more than one column gives the {role}, "
                f"{' and '.join(map(header.label, rivals[:2]))}; "
                f"rename one, or choose with --column {role}=NAME"
            )
    cards = [*hand, *places.get("starter", ())]
    return Layout(header, [*chain(*places.values())], [*cards, *places["points"]], cards)

"""What the lines of a club's files share: their places, their names, and what can be wrong."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from cribbage._files import Header, Layout, Places, Row, as_number
from cribbage._wording import quoted
from cribbage.club._standings import Result
from cribbage.errors import RecordError
from cribbage.notation import Record, name_key
from cribbage.rules import Rules

Names: TypeAlias = tuple[str, ...]  # of one side: a player, two partners, or nobody for a bye

A_BYE = "a bye, which counts for nothing"
A_BYE_WON = "a bye with a result, which is counted as written"
_BETWEEN_PARTNERS = re.compile(r"(?i)[&/]|\s(?:and|\+)\s")
_CALLED_OFF = re.compile(r"(?i)\b(forfeit|void(ed)?\b|cancel|abandon|annul)|does ?n.?t count")
_AN_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,6}[!?])")
_MINUS = "-\u2013\u2212"


class Where(NamedTuple):
    file: str
    line: int  # 0 for a whole game of a record

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    def as_dict(self) -> dict[str, Any]:
        return {"file": self.file, "line": self.line or None}


class Problem(NamedTuple):
    """A line that cannot be read, or one that is wrong beside another line or the rules."""

    where: Where
    verdict: Literal["wrong", "unreadable"]
    why: str
    other: Where | None = None  # the line that it disagrees with

    def as_dict(self) -> dict[str, Any]:
        other = self.other.as_dict() if self.other else None
        return self.where.as_dict() | {"verdict": self.verdict, "error": self.why, "other": other}

    def __str__(self) -> str:
        if self.other is None:
            return f"{self.where}: {self.verdict}: {self.why}"
        other = f"line {self.other.line}" if self.other.file == self.where.file else self.other
        return f"{self.where} and {other}: {self.why}"


class Written(NamedTuple):
    """A game, with where and when a file has it."""

    where: Where
    night: str  # through night_key; empty if there is no date
    number: str  # of the game, if the sheet has that
    game: Result | Record

    @property
    def sides(self) -> Sequence[Names]:
        return self.game.sides if isinstance(self.game, Result) else [self.game.names]

    @property
    def key(self) -> Hashable:
        """What a copy of this row or record would have too, whatever comments it has gained."""
        if isinstance(self.game, Record):
            return " ".join(re.sub("#.*", "", str(self.game)).split())
        game = self.game
        return self.night, self.number, *map(key_of, game.sides), game.scores, game.forfeited


class NameReader:
    """Reads the names in a sheet's rows, and tells partners from a team such as "Rose & Crown"."""

    def __init__(self, header: Header, places: Places, rules: Rules) -> None:
        """``places`` are the columns of the names."""
        self._has_a_captain, self._has_teams = rules.captain, False
        headers = " ".join(header.words[at] for at in places)
        if "home" in headers:
            self._has_teams = True
        elif "team" in headers and not rules.captain:
            rows = (row for row in header.table.rows[header.line :] if len(row) > max(places))
            games = ([side_in(row[at]) for at in places if row[at]] for row in rows)
            self._has_teams = any(map(_is_uneven, games))

    def sides(self, cells: Sequence[Sequence[str]]) -> tuple[Names, ...]:
        """Return the names on each side of a game, given each side's ``cells``."""
        sides = tuple(map(self._side, cells))
        if not self._has_a_captain and _is_uneven(sides):
            raise RecordError(
                "one side has more names than another, which needs --rules captains; "
                "if they are the names of teams, put Team in their headers"
            )
        return sides

    def _side(self, cells: Sequence[str]) -> Names:
        if error := next(filter(_AN_ERROR.fullmatch, cells), None):
            raise RecordError(f"{error} is a spreadsheet's error, and not a name")
        if len(cells) > 1:
            return tuple([name for cell in cells if cell for name in side_in(cell)])
        names = side_in(cells[0])
        return (cells[0],) if names and self._has_teams else names


def _is_uneven(sides: Sequence[Names]) -> bool:
    return len(set(map(len, sides)) - {0}) > 1


@lru_cache(maxsize=4096)
def side_in(cell: str) -> Names:
    """Return the two partners in a cell such as "North & South", or its one name; or none."""
    if name_key(cell).strip("().-") == "bye":
        return ()
    names = tuple(name.strip() for name in _BETWEEN_PARTNERS.split(cell))
    return names if len(names) == 2 and all(name[:1].isalpha() for name in names) else (cell,)


@lru_cache(maxsize=4096)
def key_of(side: Names) -> str:
    """Return what two ways of writing one side have in common."""
    return "&".join(sorted(map(name_key, side)))


@lru_cache(maxsize=4096)
def night_key(date: str) -> str:
    """Return what two ways of writing a date have in common, if its parts are in one order."""
    without_time = re.sub(r"(?i)T?\d\d?:\d\d[\d:.]*( ?[ap]m)?", "", date.casefold())
    return " ".join(part.lstrip("0") for part in re.findall(r"\d+|[^\W\d]+", without_time))


class CalledOff:
    """Finds the notes and headings that say a game was not played out."""

    def __init__(self, layout: Layout) -> None:
        self._header = header = layout.header
        read = {*layout.entered, *layout.carried}
        others = [at for at in range(len(header.names)) if at not in read]
        self._places = [at for at in others if any(map(_CALLED_OFF.search, header.columns[at]))]

    def check(self, row: Row, *, may_be_a_forfeit: bool) -> None:
        """Raise if a ``row`` has a result, though something says that its game had none."""
        texts = [(f"the column {self._header.label(at)}", row.cells[at]) for at in self._places]
        if 0 < len(row.heading.split()) <= 2:  # a longer one may only explain the sheet
            texts.append(("the heading above", row.heading))
        for where, text in texts:
            said = _CALLED_OFF.search(text)
            if said and not (may_be_a_forfeit and said[0].lower() == "forfeit"):
                raise RecordError(f"{where} has {quoted(text)}, which does not fit the scores")


def signed(cell: str) -> int | None:
    """Return the whole number in a cell, or None. Accounts write -7 as 7- or (7)."""
    negative = re.fullmatch(rf"[{_MINUS}](.+)|(.+)[{_MINUS}]|\((.+)\)", cell)
    size = as_number("".join(negative.groups("")).strip() if negative else cell.lstrip("+ "))
    return -size if negative and size else size


def is_nothing(cell: str) -> bool:
    """Say whether a cell is empty, or has the zero or the dash that people put for nothing."""
    return not cell.strip("0.,-\u2013\u2014")

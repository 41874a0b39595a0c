"""What the lines of a club's files share: their places, their names, and what can be wrong."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from cribbage._files import Header, Places, as_number
from cribbage._names import name_key
from cribbage.club._standings import Result
from cribbage.errors import RecordError
from cribbage.notation import Record
from cribbage.rules import Rules

Names: TypeAlias = tuple[str, ...]  # of one side: a player, two partners, or nobody for a bye

A_BYE = "a bye, which counts for nothing"
A_BYE_WON = "a bye with a result, which is counted as written"
_BETWEEN_PARTNERS = re.compile(r"(?i)[&/]|\s(?:and|\+)\s")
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
    night: str  # through name_key; empty if there is no date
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
        return self.night, self.number, *map(key_of, self.sides), *self.game.scores


class NameReader:
    """Reads the names in a sheet's rows, and tells partners from a team such as "Rose & Crown"."""

    def __init__(self, header: Header, places: Places, rules: Rules) -> None:
        """``places`` are the columns of the names."""
        self._has_a_captain, self._has_teams = rules.captain, False
        if not rules.captain and any(re.search("team|home", header.words[at]) for at in places):
            rows = (row for row in header.table.rows[header.line :] if len(row) > max(places))
            games = ([names_in(row[at]) for at in places if row[at]] for row in rows)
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
        if len(cells) > 1:
            return tuple([name for cell in cells if cell for name in names_in(cell)])
        names = names_in(cells[0])
        return (cells[0],) if names and self._has_teams else names


def _is_uneven(sides: Sequence[Names]) -> bool:
    return len(set(map(len, sides)) - {0}) > 1


@lru_cache(maxsize=4096)
def names_in(cell: str) -> Names:
    """Return the two partners in a cell such as "North & South", or its one name; or none."""
    if name_key(cell).strip("().-") == "bye":
        return ()
    names = tuple(name.strip() for name in _BETWEEN_PARTNERS.split(cell))
    return names if len(names) == 2 and all(name[:1].isalpha() for name in names) else (cell,)


@lru_cache(maxsize=4096)
def key_of(side: Names) -> str:
    """Return what two ways of writing one side have in common."""
    return "&".join(sorted(map(name_key, side)))


def signed(cell: str) -> int | None:
    """Return the whole number in a cell, or None. Accounts write -7 as 7- or (7)."""
    negative = re.fullmatch(rf"[{_MINUS}](.+)|(.+)[{_MINUS}]|\((.+)\)", cell)
    size = as_number("".join(negative.groups("")).strip() if negative else cell.lstrip("+ "))
    return -size if negative and size else size


def is_nothing(cell: str) -> bool:
    """Say whether a cell is empty, or has the zero or the dash that people put for nothing."""
    return not cell.strip("0.,-\u2013\u2014")

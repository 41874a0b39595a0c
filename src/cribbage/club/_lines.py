"""What the lines of a club's files share: their places, their names, and what can be wrong."""

from typing import Any, Literal, NamedTuple

from cribbage._checks import quoted
from cribbage._files import is_garbled
from cribbage._names import name_key
from cribbage.errors import RecordError
from cribbage.sheets import DITTO, Remark, Row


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


class ClubRemark(Remark):
    BYE = "a bye, which counts for nothing"
    BYE_WON = "a bye with a result, which is counted as written"
    FORFEIT = "a forfeit, which is a plain win by 10"
    PAST_THE_END = "a score past the end of the game, counted as {}"
    AGAIN = "the same game as an earlier row; both are counted"


def name_in(row: Row, role: str) -> str:
    """Return the player's name that a ``row`` has for a ``role``, or raise if it is unusable."""
    name = row.needed(role)
    # Two names that differ only in letters that did not decode would become one player.
    if is_garbled(name):
        raise RecordError(f"the name {quoted(name)} is garbled")
    if name == DITTO:
        raise RecordError(f"the {role} cell has a ditto mark, but there is no row above it")
    return name


def is_a_bye(name: str) -> bool:
    return name_key(name).strip("()-") == "bye"


def is_nothing(cell: str) -> bool:
    """Say whether a cell is empty, or has the zero or the dash that people put for nothing."""
    return not cell.strip("0.,-\u2013\u2014")

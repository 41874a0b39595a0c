"""Read one row of a score card, and check it against the rules."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cribbage._checks import counted, quoted
from cribbage._names import name_key
from cribbage.club._lines import ClubRemark, Where, is_a_bye, is_nothing, name_in
from cribbage.club._standings import Result, Scoring
from cribbage.errors import RecordError
from cribbage.records import tally_of
from cribbage.sheets import Notes, Row, SheetKind, as_number, tidy_number

_FIGURES = ("game points", "spread", "plus", "minus")
_MINUS = "-\u2013\u2212"


class Entry(NamedTuple):
    """One game, as one player's card has it.

    ``date``, ``player`` and ``opponent`` have been through ``name_key``, so that they can be
    compared.
    """

    where: Where
    date: str
    game: str  # its number on the card
    player: str
    opponent: str
    opponent_name: str  # as it is written
    result: Result

    def __str__(self) -> str:
        name, points, spread = self.result
        figures = f"{counted(points, 'game point')} and {spread:+}"
        return f"{name} has {figures} against {self.opponent_name} in game {self.game}"


def _looks_like_a_row(text: Mapping[str, str]) -> bool:
    has_a_number = any(as_number(text[role]) is not None for role in ("game", "game points"))
    return has_a_number and all(text[role] for role in ("player", "opponent"))


CARDS = SheetKind(
    filled_in=("opponent", *_FIGURES), not_summed=("opponent",), looks_like_a_row=_looks_like_a_row
)


def read_entry(row: Row, file: str, notes: Notes) -> Entry | None:
    """Return a row's game, or None for a bye with no result."""
    player, opponent = name_in(row, "player"), name_in(row, "opponent")
    if is_a_bye(player):
        raise RecordError("a bye has no card; if Bye is a player, add an initial")
    if is_a_bye(opponent):
        if all(is_nothing(row.text.get(role, "")) for role in _FIGURES):
            notes.add(row.line, ClubRemark.BYE)
            return None
        notes.add(row.line, ClubRemark.BYE_WON)
    game = tidy_number(row.needed("game"))
    spread = _spread(row)
    cell = row.text["game points"]  # which a loser may leave empty
    points = 0 if spread < 0 and is_nothing(cell) else as_number(row.needed("game points"))
    if points is None:
        raise RecordError(f"game points must be a whole number, not {quoted(cell)}")
    return Entry(
        Where(file, row.line),
        name_key(row.text.get("date", "")),
        game.lower(),
        name_key(player),
        name_key(opponent),
        opponent,
        Result(player, points, spread),
    )


def _spread(row: Row) -> int:
    """Return a row's spread, from its one column or from its plus and minus columns."""
    if "spread" in row.text:
        return _signed(row.needed("spread"))
    plus, minus = row.text["plus"], row.text["minus"]
    if is_nothing(plus) == is_nothing(minus):
        raise RecordError("write the spread in just one of the plus and minus columns")
    if is_nothing(plus):
        return -abs(_signed(minus))
    if (spread := _signed(plus)) < 0:
        raise RecordError(f"the plus column has {quoted(plus)}")
    return spread


def _signed(cell: str) -> int:
    """Return the spread in a cell. Accounts write -7 as 7- or (7), so those are read too."""
    negative = re.fullmatch(rf"[{_MINUS}](.+)|(.+)[{_MINUS}]|\((.+)\)", cell)
    size = as_number("".join(negative.groups("")).strip() if negative else cell.lstrip("+ "))
    if size is None:
        raise RecordError(f"a spread must be a whole number, such as +12 or -7, not {quoted(cell)}")
    return -size if negative else size


@lru_cache(maxsize=1024)
def broken_rule(scoring: Scoring, game_points: int, spread: int) -> str | None:
    """Return the rule that these figures for one game break, or None if a game could give them."""
    rules, margin = scoring.rules, abs(spread)
    if not 1 <= margin <= rules.target:
        return f"a game is won by 1 to {rules.target}"
    scores = rules.targets[0], rules.targets[1] - margin
    due = max(tally_of(rules, scoring.scheme, scores).points) if spread > 0 else 0
    if game_points == due:
        return None
    return f"a {'win' if spread > 0 else 'loss'} by {margin} is {counted(due, 'game point')}"

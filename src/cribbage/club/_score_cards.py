"""Read the rows of score cards, and check them against the rules and their own totals."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cribbage._files import Row, Unreadable, as_number, tidy_number
from cribbage._wording import counted, quoted
from cribbage.club._layouts import Columns
from cribbage.club._sheet_lines import (
    A_BYE,
    A_BYE_WON,
    CalledOff,
    NameReader,
    Names,
    Problem,
    Where,
    Written,
    is_nothing,
    key_of,
    night_key,
    signed,
)
from cribbage.club._standings import Result, Scoring
from cribbage.errors import RecordError
from cribbage.hosting import tally_of
from cribbage.notation import name_key
from cribbage.rules import Rules

_FIGURES = ("Game points", "Spread", "Plus", "Minus")
_NOT_A_SUM = re.compile(r"(?i)\b(average|highest|lowest)\b")


class Entry(NamedTuple):
    """One game, as one player's card has it."""

    where: Where
    night: str  # through night_key
    game: str  # its number on the card
    sides: tuple[Names, ...]  # the player and the opponent, as they are written
    player: str  # through key_of
    opponent: str  # through key_of; empty for a bye
    game_points: int
    spread: int

    @property
    def name(self) -> str:
        return " & ".join(self.sides[0])

    @property
    def key(self) -> Hashable:
        """What a copy of this row would have too."""
        return self.night, self.game, self.player, self.opponent, self.game_points, self.spread

    def __str__(self) -> str:
        figures = f"{counted(self.game_points, 'game point')} and {self.spread:+}"
        opponent = " & ".join(self.sides[1]) or "a bye"
        return f"{self.name} has {figures} against {opponent} in game {self.game}"


class Total(NamedTuple):
    """A row of totals."""

    where: Where
    label: str  # what it has for the player
    figures: dict[str, int]  # by their columns' usual headers


class CardReader:
    """Reads each row of one sheet of score cards."""

    def __init__(self, file: str, columns: Columns, rules: Rules) -> None:
        self._file, self._places = file, columns.places
        of_names = [columns.places["Player"], columns.places["Opponent"]]
        self._names = NameReader(columns.layout.header, of_names, rules)
        self._called_off = CalledOff(columns.layout)

    def read(self, row: Row) -> Entry | None:
        """Return a row's game, or None for a bye with no result."""
        sides = self._names.sides([[self._needed(row, "Player")], [self._needed(row, "Opponent")]])
        if not sides[0]:
            raise RecordError("a bye has no card; if Bye is a player, add an initial")
        if not sides[1]:
            if all(map(is_nothing, self._figures_in(row).values())):
                row.notes.append(A_BYE)
                return None
            row.notes.append(A_BYE_WON)
        game = tidy_number(self._needed(row, "Game")).lower()
        spread = self._spread(row)
        at = self._places["Game points"]  # which a loser may leave empty
        cell = row.cells[at] if spread < 0 else self._needed(row, "Game points")
        if (points := 0 if is_nothing(cell) else as_number(cell)) is None:
            raise RecordError(f"game points must be a whole number, not {quoted(cell)}")
        self._called_off.check(row, may_be_a_forfeit=True)  # the spread says how much
        where, night = Where(self._file, row.line), night_key(row.night)
        return Entry(where, night, game, sides, key_of(sides[0]), key_of(sides[1]), points, spread)

    def read_totals(self, row: Row) -> Total | None:
        """Return the figures in a row of totals, or None if it has none or they are averages."""
        cells = self._figures_in(row)
        if all(map(is_nothing, cells.values())) or _NOT_A_SUM.search(" ".join(row.cells)):
            row.notes.append("a row of totals, which is not checked")
            return None
        figures = {name: 0 if is_nothing(c) else _figure(c) for name, c in cells.items() if c}
        return Total(Where(self._file, row.line), row.cells[self._places["Player"]], figures)

    def _figures_in(self, row: Row) -> dict[str, str]:
        return {name: row.cells[self._places[name]] for name in _FIGURES if name in self._places}

    def _needed(self, row: Row, column: str) -> str:
        if cell := row.cells[self._places[column]]:
            return cell
        raise RecordError(f"the {column.lower()} cell is empty")

    def _spread(self, row: Row) -> int:
        """Return a row's spread, from its one column or from its plus and minus columns."""
        if "Spread" in self._places:
            return _figure(self._needed(row, "Spread"))
        plus, minus = row.cells[self._places["Plus"]], row.cells[self._places["Minus"]]
        if is_nothing(plus) == is_nothing(minus):
            raise RecordError("write the spread in just one of the plus and minus columns")
        if is_nothing(plus):
            return -abs(_figure(minus))
        if (spread := _figure(plus)) < 0:
            raise RecordError(f"the plus column has {quoted(plus)}")
        return spread


def _figure(cell: str) -> int:
    if (figure := signed(cell)) is None:
        raise RecordError(f"expected a whole number, such as +12 or -7, not {quoted(cell)}")
    return figure


def wrong_totals(rows: Iterable[Entry | Total | Unreadable]) -> Iterator[Problem]:
    """Yield a problem for each total in a sheet's ``rows`` that is not the sum of its games.

    A total is of the card that it names, or else of the card above it: of its games of the night
    since its last total, or of all of them. One that names no card may be of the whole sheet.
    """
    cards, latest = defaultdict[str, _Sums](_Sums), defaultdict[str, _Sums](_Sums)
    sheet, last, has_a_gap = _Sums(), "", False
    for row in rows:
        if isinstance(row, Unreadable):
            has_a_gap = True  # which is a problem already, and may be why a total is out
        elif isinstance(row, Entry):
            last = row.player
            if latest[last].night != row.night:
                del latest[last]
            for sums in (latest[last], cards[last], sheet):
                sums.add(row)
        else:
            named = name_key(re.sub(r"(?i)('s)? ?\b(sub)?totals?\b( for)?:?", "", row.label))
            player = named if named in cards else last
            choices = [latest.pop(player, cards[player]), cards[player]]
            choices += [] if named in cards else [sheet]
            if not has_a_gap and all(sums.fault(row) for sums in choices):
                yield Problem(row.where, "wrong", choices[0].fault(row))
            has_a_gap = False


class _Sums:
    """What some games of a card add up to."""

    def __init__(self) -> None:
        self._name, self.night, self._sums = "the card", "", dict.fromkeys(_FIGURES, 0)

    def add(self, entry: Entry) -> None:
        self._name, self.night = entry.name, entry.night
        self._sums["Game points"] += entry.game_points
        self._sums["Spread"] += entry.spread
        self._sums["Plus" if entry.spread > 0 else "Minus"] += abs(entry.spread)

    def fault(self, total: Total) -> str:
        """Return what is wrong with a ``total`` of these games, or an empty string."""
        for name, written in total.figures.items():
            if (abs(written) if name == "Minus" else written) != self._sums[name]:
                whose = f"the total of {name.lower()} for {self._name}"
                return f"{whose} is {written}, but the games make {self._sums[name]}"
        return ""


def game_of(entries: Sequence[Entry], rules: Rules) -> Written:
    """Return the game on which two entries agree, or that one has as a bye."""
    ours = entries[0]
    sides = ours.sides[0], entries[1].sides[0] if entries[1:] else ()
    won, lost = _scores(rules, abs(ours.spread))
    result = Result(sides if ours.spread > 0 else sides[::-1], (won, lost))
    return Written(ours.where, ours.night, ours.game, result)


def _scores(rules: Rules, margin: int) -> tuple[int, int]:
    """Return the winner's score and the loser's."""
    first, second = rules.targets
    return (first - margin, second) if rules.lowball else (first, second - margin)


@lru_cache(maxsize=1024)
def broken_rule(scoring: Scoring, game_points: int, spread: int) -> str | None:
    """Return the rule that these figures for one game break, or None if a game could give them."""
    rules, margin = scoring.rules, abs(spread)
    if not 1 <= margin <= rules.target:
        return f"a game is won by 1 to {rules.target}"
    due = max(tally_of(rules, scoring.scheme, _scores(rules, margin)).points) if spread > 0 else 0
    if game_points == due:
        return None
    return f"a {'win' if spread > 0 else 'loss'} by {margin} is {counted(due, 'game point')}"

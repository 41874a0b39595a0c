"""Read the rows of a sheet of results, each of which is a game."""

import re
from collections.abc import Sequence

from cribbage._files import Row, as_number, tidy_number, words
from cribbage._wording import quoted
from cribbage.club._layouts import FORFEITS, Columns
from cribbage.club._sheet_lines import (
    A_BYE,
    A_BYE_WON,
    CalledOff,
    NameReader,
    Names,
    Where,
    Written,
    is_nothing,
    key_of,
    night_key,
    side_in,
    signed,
)
from cribbage.club._standings import Result, Scoring
from cribbage.errors import RecordError
from cribbage.notation import name_key

_WON, _LOST = ("w", "win", "won"), ("l", "loss", "lost")
_SKUNKED = ("y", "yes", "x", "true", "1", "skunk", "skunked", "doubleskunk")
_BOTH_SCORES = re.compile(r"(\d{1,4}) *(?:[-:/\u2013\u2014\u2212]|to) *(\d{1,4})")


class ResultReader:
    """Reads each row of one sheet of results."""

    def __init__(self, file: str, columns: Columns, scoring: Scoring) -> None:
        self._file, self._scoring, self._rules = file, scoring, scoring.rules
        layout, self._places, self._sides = columns
        self._header = layout.header
        self._names = NameReader(layout.header, layout.not_summed, scoring.rules)
        self._checks = {name: at for name, at in self._places.items() if at not in layout.entered}
        self._called_off = CalledOff(layout)
        self._check_the_players()

    def _check_the_players(self) -> None:
        """Raise if a column under a player's name may be something else, such as the minutes.

        That is one that never wins, where a row has more scores than the rules have sides.
        """
        header, rules = self._header, self._rules
        places = [side.score for side in self._sides if side.player and side.score is not None]
        rows = header.table.rows[header.line :] if len(places) > rules.sides else []
        games = ([as_number(row[at]) or 0 for at in places if at < len(row)] for row in rows)
        past_a_game = rules.target + rules.best_hand  # as in a row of totals
        if any(sum(map(bool, game)) > rules.sides and max(game) < past_a_game for game in games):
            for at in places:
                if max(as_number(cell) or 0 for cell in header.columns[at]) < rules.target:
                    raise RecordError(
                        f"line {header.line}: the column {header.label(at)} could change the "
                        "standings; if it is a player's, give --rules for that many players, and "
                        "if it does not matter, head it Notes"
                    )

    def read(self, row: Row) -> Written | None:
        """Return a row's game, or None for a bye with no result."""
        sides, cells = self._sides_in(row)
        if () in sides and all(map(is_nothing, cells)):
            row.notes.append(A_BYE)
            return None
        if self._sides[0].score is None:
            cells = self._both_scores(cells[1])
        result = self._result(row, sides, cells)
        shares = self._scoring.of_result(result)
        winners = tuple([share.name for share in shares if share.game_points])
        if not winners:
            raise RecordError("a bye cannot win; if Bye is a player, add an initial")
        if winners != sides[0] and self._places.get("Winner") in self._sides[0].names:
            name = quoted(" & ".join(sides[0]))
            raise RecordError(f"{name} is given as the winner, but these scores say not")
        self._check_the_other_cells(row, sides, cells, winners)
        if () in sides:
            row.notes.append(A_BYE_WON)
        if len(winners) > 1 and len(self._sides[0].names) < 2:
            row.notes.append("two names in one cell are read as partners")
        number = tidy_number(row.cells[self._places["Game"]]) if "Game" in self._places else ""
        return Written(Where(self._file, row.line), night_key(row.night), number.lower(), result)

    def _sides_in(self, row: Row) -> tuple[tuple[Names, ...], list[str]]:
        """Return the names of the sides that played, and the cell of each one's score."""
        names, scores = [], []
        for number, side in enumerate(self._sides, 1):
            cells = [side.player] if side.player else [row.cells[at] for at in side.names]
            score = "" if side.score is None else row.cells[side.score]
            may_sit_out = len(self._sides) > 2 if side.player else number > 2 and not cells[0]
            if may_sit_out and not score.strip("-"):
                continue
            if may_sit_out and side.player and as_number(score) == 0:
                raise RecordError(f"if {quoted(side.player)} sat out, leave the score empty")
            if not cells[0]:
                raise RecordError(f"the player {number} cell is empty")
            names.append(cells)
            scores.append(score)
        if len(names) < 2:
            raise RecordError("a game needs two scores")
        return self._names.sides(names), scores

    def _both_scores(self, cell: str) -> list[str]:
        """Return the winner's score and the loser's, from the one ``cell`` that a row has."""
        at, target, number = self._sides[1].score or 0, self._rules.target, signed(cell)
        if cell.lower() in FORFEITS:
            return ["", cell]
        if self._rules.captain:
            raise RecordError("with a captain, write each side's score in a column of its own")
        if at == self._places.get("Spread"):
            if number is None or not 1 <= number <= target:
                raise RecordError(f"a margin is from 1 to {target}, not {quoted(cell)}")
            scores = [target, target - number]
        elif both := _BOTH_SCORES.fullmatch(cell):
            scores = sorted(map(int, both.groups()), reverse=True)
        elif number is None:
            raise RecordError(f"write the score as {target}-50 or 'forfeit', not {quoted(cell)}")
        elif "los" in self._header.words[at] or 2 * number > target:
            scores = [target, number]
        else:
            raise RecordError(f"{number} may be a margin; head its column Loser's score, or Margin")
        return list(map(str, scores[::-1] if self._rules.lowball else scores))

    def _result(self, row: Row, sides: tuple[Names, ...], cells: Sequence[str]) -> Result:
        if self._rules.captain and len(sides[0]) > len(sides[1]):  # the captain is side 0
            sides, cells = sides[::-1], cells[::-1]
        forfeits = [side for side, cell in enumerate(cells) if cell.lower() in FORFEITS]
        if not forfeits:
            scores = tuple([self._score(row, *each) for each in enumerate(cells)])
            if max(scores) < min(self._rules.targets):
                raise RecordError(
                    f"a finished game has one side on its target, which is {self._rules.target} "
                    "unless --rules gives another"
                )
            return Result(sides, scores)
        if len(cells) > 2:
            raise RecordError("a forfeit needs two sides; for more, write a record")
        other = cells[1 - forfeits[0]]
        if words(other) not in ("", *_WON) and as_number(other) is None:
            raise RecordError(f"beside a forfeit, leave the score empty, not {quoted(other)}")
        row.notes.append("a forfeit, which is a plain win by 10")
        return Result(sides, (0, 0), forfeits[0])

    def _score(self, row: Row, side: int, cell: str) -> int:
        """Return a side's score. A last hand that was pegged in full is cut off at the target."""
        if not cell:
            raise RecordError(f"the score {side + 1} cell is empty")
        score, target = as_number(cell), self._rules.targets[min(side, 1)]
        if score is None:
            raise RecordError(f"a score is a whole number or 'forfeit', not {quoted(cell)}")
        if target < score < target + self._rules.best_hand:
            row.notes.append(f"a score past the end of the game, counted as {target}")
            return target
        return score

    def _check_the_other_cells(
        self, row: Row, sides: Sequence[Names], scores: Sequence[str], winners: Names
    ) -> None:
        """Raise if a cell that is not a name or a score tells of another result."""
        is_played_out = not any(cell.lower() in FORFEITS for cell in scores)
        self._called_off.check(row, may_be_a_forfeit=not is_played_out)
        for column, at in self._checks.items():
            if not (cell := row.cells[at]):
                continue
            if column in ("Winner", "Loser"):
                named = [side for side in sides if _is_named(side, cell)]
                fits = all((side == winners) == (column == "Winner") for side in named)
            elif column == "Result":
                fits = words(cell) not in (_LOST if winners == sides[0] else _WON)
            elif column in ("Spread", "Skunk") and is_played_out and len(scores) == 2:
                fits = self._fits_the_margin(column, cell, [as_number(s) or 0 for s in scores])
            else:
                continue
            if not fits:
                said = f"the column {self._header.label(at)} has {quoted(cell)}"
                raise RecordError(f"{said}, which does not fit the scores")

    def _fits_the_margin(self, column: str, cell: str, scores: Sequence[int]) -> bool:
        """Say whether the ``cell`` of a spread or a skunk fits two written ``scores``."""
        lower, higher = sorted(scores)
        if column == "Spread":
            return abs(signed(cell) or 0) in (self._rules.target - lower, higher - lower)
        is_a_skunk = any(lower < line for line in self._rules.skunk_lines)
        return is_a_skunk or words(cell) not in _SKUNKED


def _is_named(side: Names, cell: str) -> bool:
    return key_of(side) == key_of(side_in(cell)) or name_key(cell) in map(name_key, side)

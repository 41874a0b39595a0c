"""Gather the games of a club's files: records, saves, sheets of results and score cards."""

import os
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import SupportsIndex, TypeVar, final

import attrs

from cribbage._checks import expect
from cribbage._files import Layout, Rows, Source, Table, Text, Unreadable, Workbook, tables_in
from cribbage._wording import printable
from cribbage.club._cross_check import (
    cross_check,
    files_of_one_player,
    names_spelled_two_ways,
    once_for_both_sides,
    without_copied_lines,
    without_games_in_two_forms,
)
from cribbage.club._layouts import Columns, find_columns
from cribbage.club._result_rows import ResultReader
from cribbage.club._score_cards import CardReader, Entry, Total, wrong_totals
from cribbage.club._sheet_lines import Problem, Where, Written, key_of, night_key
from cribbage.club._standings import Result, Scoring
from cribbage.errors import CribbageError, RecordError, RulesError
from cribbage.hosting import Game
from cribbage.notation import Games, Reading, Record, games_or_sheet
from cribbage.rules import STANDARD, USUAL_SCHEME, Rules, as_scheme

T = TypeVar("T")


@final
@attrs.frozen(kw_only=True)
class GamesRead:
    """What :func:`read_games` found in a club's files."""

    games: tuple[Record | Result, ...]
    """The games that stand, each once, for :func:`standings`."""
    problems: tuple[str, ...]
    """A sentence for each thing that is wrong or unreadable, with its file and line."""
    notes: tuple[str, ...]
    """A sentence for each thing that was not plain, such as a title or a column not used."""


def read_games(
    *sources: Source,
    rules: Rules = STANDARD,
    scheme: Iterable[SupportsIndex] = USUAL_SCHEME,
    encoding: str | None = None,
) -> GamesRead:
    """Read and cross-check a club's files, as ``cribbage standings`` does.

    >>> import io
    >>> from cribbage.club import read_games, standings
    >>> found = read_games(io.StringIO("North,South\\n121,100\\n88,121\\n121,\\n"))
    >>> [(each.name, each.game_points, each.spread) for each in standings(found.games)]
    [('South', 3, 12), ('North', 2, -12)]
    >>> print(*found.problems)
    file 1, line 4: unreadable: the score 2 cell is empty

    Args:
        sources: Paths or open files. Each holds records, a saved game, or a :ref:`sheet <sheets>`
            of results or of score cards.
        rules: The variant of every game. Give the same to :func:`standings`.
        scheme: The game points that score cards should have. Give the same to :func:`standings`.
        encoding: For paths or binary files that are not in UTF-8, UTF-16 or cp1252.

    Raises:
        RecordError: A file cannot be read at all, or is given twice. The message names it.
        OSError: A file cannot be opened.
    """
    books = Books(rules, scheme, encoding)
    for number, source in enumerate(sources, 1):
        path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        name = os.fspath(path) if isinstance(path, str | os.PathLike) else f"file {number}"
        books.add(name, source)
    games, problems = books.close()
    return GamesRead(
        games=tuple(games),
        problems=tuple(printable(str(problem)) for problem in problems),
        notes=tuple(map(printable, books.notes)),
    )


class Books:
    """Gathers a club's files one at a time, and then checks them against each other."""

    def __init__(self, rules: Rules, scheme: Iterable[SupportsIndex], encoding: str | None) -> None:
        self._scoring = Scoring(expect(rules, Rules, "rules"), as_scheme(scheme))
        self._encoding = encoding
        self._files: set[str] = set()
        self._games: list[Written] = []
        self._from_one_side: list[Written] = []  # which the opponent's rows may have again
        self._entries: list[Entry] = []  # of score cards, which wait for the opponents' cards
        self._problems: list[Problem] = []
        self.notes: list[str] = []

    def add(self, name: str, source: Source) -> None:
        """Read a file, which messages call ``name``. Raise if it cannot be read at all."""
        if name in self._files:
            raise RecordError(f"{name} is given twice")
        self._files.add(name)
        try:
            file = games_or_sheet(source, self._encoding)
            if isinstance(file, Games):
                self.notes += [f"{name}: {note}" for note in file.notes]
                self._add_records(name, file.held)
            else:
                self._add_sheet(name, file)
        except CribbageError as error:
            raise RecordError(f"{name}: {error}") from None

    def close(self) -> tuple[list[Record | Result], list[Problem]]:
        """Return each game that stands, once; and every problem, in order of file and line."""
        problems = self._problems

        def kept(checked: tuple[list[T], list[Problem]]) -> list[T]:
            problems.extend(checked[1])
            return checked[0]

        problems += names_spelled_two_ways(chain(self._games, self._from_one_side, self._entries))
        games = kept(without_copied_lines(self._games))
        from_one_side = kept(without_copied_lines(self._from_one_side))
        games += kept(once_for_both_sides(from_one_side, self.notes))
        games += kept(cross_check(kept(without_copied_lines(self._entries)), self._scoring))
        own_files = files_of_one_player(chain(self._from_one_side, self._entries))
        games = kept(without_games_in_two_forms(games, own_files))
        return [each.game for each in games], sorted(problems, key=lambda problem: problem.where)

    def _add_records(self, name: str, held: Game | Iterator[Reading]) -> None:
        readings = [Reading(Record.of(held), ())] if isinstance(held, Game) else list(held)
        if not readings:
            raise RecordError("the file has no games")
        if all(each.faults and not (each.record and each.record.names) for each in readings):
            raise readings[0].faults[0]
        for number, reading in enumerate(readings, 1):
            for fault in reading.faults:
                self._problems.append(
                    Problem(Where(name, fault.line or 0), "unreadable", fault.why)
                )
            if reading.record and not reading.faults:
                self._add_record(name, number, reading.record, reading)

    def _add_record(self, name: str, number: int, record: Record, reading: Reading) -> None:
        try:
            self._scoring.of_record(record)
        except RulesError as error:
            self._problems.append(Problem(Where(name, 0), "unreadable", f"game {number}: {error}"))
            return
        if dispute := reading.dispute:
            why = f"the result of game {number} is disputed: {dispute}"
            self._problems.append(Problem(Where(name, dispute.line), "wrong", why))
            return
        date = next((tag for key, tag in record.tags.items() if key.lower() == "date"), "")
        self._games.append(Written(Where(name, 0), night_key(date), "", record))

    def _add_sheet(self, name: str, file: Text | Workbook) -> None:
        rules = self._scoring.rules
        columns = find_columns(tables_in(file), rules)
        if rules.sides > 2 >= len(columns.sides):
            raise RulesError(f"the sheet has games of two sides, but the rules have {rules.sides}")
        layout = columns.layout
        found, notes = (self._add_results if columns.sides else self._add_cards)(name, columns)
        if not found:
            raise RecordError("; ".join(["the sheet has a header, but no rows", *notes]))
        for row in found:
            if isinstance(row, Unreadable):
                self._problems.append(Problem(Where(name, row.line), "unreadable", row.why))
        self.notes += [f"{name}{',' if note.startswith('line') else ':'} {note}" for note in notes]
        if unused := [layout.header.label(at) for at in layout.unused if layout.header.names[at]]:
            self.notes.append(f"{name}: columns not used: {', '.join(unused)}")

    def _add_cards(self, name: str, columns: Columns) -> tuple[list[object], list[str]]:
        """Add a sheet's score cards. Return what was found in each row, and the sheet's notes."""
        reader = CardReader(name, columns, self._scoring.rules)
        rows = Rows[Entry | Total | None](columns.layout, reader.read, reader.read_totals)
        found = list(rows)
        self._entries += [row for row in found if isinstance(row, Entry)]
        self._problems += wrong_totals(filter(None, found))
        return [*found, *rows.other_worksheets(self._layout_of)], rows.notes()

    def _add_results(self, name: str, columns: Columns) -> tuple[list[object], list[str]]:
        """Add a sheet's results. Return what was found in each row, and the sheet's notes."""
        rows = Rows(columns.layout, ResultReader(name, columns, self._scoring).read)
        found = list(rows)
        games = [row for row in found if isinstance(row, Written)]
        is_from_one_side = "Opponent" in columns.places
        (self._from_one_side if is_from_one_side else self._games).extend(games)
        seen = set[Hashable]()
        for game in games:  # two players may well get the same score twice
            assert isinstance(game.game, Result)
            by_side = list(zip(map(key_of, game.sides), game.game.scores, strict=True))
            key = game.night, game.number, *(by_side if is_from_one_side else sorted(by_side))
            if key in seen:
                rows.note(game.where.line, "the same game as an earlier row; both are counted")
            seen.add(key)
        return [*found, *rows.other_worksheets(self._layout_of)], rows.notes()

    def _layout_of(self, table: Table) -> Layout:
        return find_columns([table], self._scoring.rules).layout

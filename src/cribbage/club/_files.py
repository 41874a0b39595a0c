"""Gather the games of a club's files: records, sheets of results and score cards."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cribbage._files import Line, first_lines
from cribbage._names import name_key
from cribbage.club._columns import find_layout, names_the_winner
from cribbage.club._cross_check import cross_check
from cribbage.club._lines import ClubRemark, Problem, Where
from cribbage.club._results import RESULTS, read_result
from cribbage.club._score_cards import CARDS, Entry, read_entry
from cribbage.club._standings import Result, Scoring, Standing, ranked
from cribbage.errors import LineError, RecordError, RulesError
from cribbage.notation import Record
from cribbage.sheets import HEAD_LINES, Layout, Notes, Row, Unreadable, read_rows


class Report(NamedTuple):
    """The standings from a club's files, with what was wrong or odd in them."""

    standings: tuple[Standing, ...]
    problems: list[Problem]
    notes: list[str]


class Books:
    """Gathers the games of a club's files, one file at a time, for a :class:`Report`."""

    def __init__(self, scoring: Scoring) -> None:
        self._scoring = scoring
        self._results: list[Result] = []
        self._entries: list[Entry] = []  # of score cards, which wait for the opponents' cards
        self._problems: list[Problem] = []
        self._notes: list[str] = []
        self._rows_seen: set[Hashable] = set()  # of results, to point out repeats

    def add_records(self, file: str, games: Iterable[Record | Sequence[LineError]]) -> None:
        """Add a file's games. Each is a record, or the faults that kept it from being read."""
        number = 0
        for number, game in enumerate(games, 1):
            if not isinstance(game, Record):
                for fault in game:
                    self._unreadable(file, fault.line or 0, fault.why)
                continue
            try:
                self._results += self._scoring.of_record(game)
            except RulesError as error:
                self._unreadable(file, 0, f"game {number}: {error}")
        if not number:
            raise RecordError("the file has no games")

    def add_sheet(self, file: str, lines: Iterator[Line]) -> None:
        """Add a CSV sheet of results or of score cards. ``file`` is its name, for messages."""
        if self._scoring.rules.sides != 2:
            raise RulesError("a sheet holds games between two sides; for more, write records")
        head, notes = first_lines(lines, HEAD_LINES), Notes()
        layout = find_layout(head)
        read = self._read_cards if "opponent" in layout.places else self._read_results
        rows = 0
        for found in read(file, chain(head, lines), layout, notes):
            rows += 1
            if isinstance(found, Unreadable):
                self._unreadable(file, found.line, found.why)
        if not rows:
            why = ["the sheet has a header, but no rows", *notes.sentences()]
            raise RecordError("; ".join(why))
        self._notes += [f"{file}, {sentence}" for sentence in notes.sentences()]
        if unused := ", ".join(map(repr, layout.unused_names)):
            self._notes.append(f"{file}: columns not used: {unused}")

    def report(self) -> Report:
        """Cross-check the score cards, and rank the players by every game that stands."""
        agreed, disputed = cross_check(self._entries, self._scoring)
        problems = sorted([*self._problems, *disputed], key=lambda problem: problem.where)
        return Report(ranked([*self._results, *agreed]), problems, self._notes)

    def _unreadable(self, file: str, line: int, why: str) -> None:
        self._problems.append(Problem(Where(file, line), "unreadable", why))

    def _read_cards(
        self, file: str, lines: Iterable[Line], layout: Layout, notes: Notes
    ) -> Iterator[Unreadable | None]:
        """Add each row of score cards as it is read. Yield None for it, or why it is unreadable."""

        def add(row: Row) -> None:
            if entry := read_entry(row, file, notes):
                self._entries.append(entry)

        return read_rows(lines, layout, CARDS, add, notes)

    def _read_results(
        self, file: str, lines: Iterable[Line], layout: Layout, notes: Notes
    ) -> Iterator[Unreadable | None]:
        """Add each row of results as it is read. Yield None for it, or why it is unreadable."""
        winner_first = names_the_winner(layout)

        def add(row: Row) -> None:
            results = read_result(row, self._scoring, notes, winner_first=winner_first)
            self._results += results
            # Two players may well get the same score twice, so a repeat is only pointed out.
            game = frozenset([(name_key(result.name), result.spread) for result in results])
            seen = game, tuple([row.cells[at] for at in layout.unused])
            if results and seen in self._rows_seen:
                notes.add(row.line, ClubRemark.AGAIN)
            self._rows_seen.add(seen)

        return read_rows(lines, layout, RESULTS, add, notes)

"""Tell whether a file is a save, a sheet or records, and split records into their games."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cribbage._files import Source, Text, Workbook, lines_in, read_file
from cribbage.errors import LineError, RecordError
from cribbage.notation._contents import RecordLine, read_contents
from cribbage.notation._line_kinds import (
    LineKind,
    has_starred_scores,
    is_scores_alone,
    kind_of,
    split_tag,
)
from cribbage.notation._parser import MAX_LENGTH, end_of_label, plain, too_long
from cribbage.notation._record import MAX_CHARACTERS, MAX_LINES, Reading, Record, read_game, too_big
from cribbage.records import Game, loads

_LINES_TO_TELL_BY = 200  # more than a sheet's title and header may take
_A_SAVE = re.compile(r'[\s\ufeff]*+\{\s*+(["}]|$)')  # the start of a JSON object
# The scores of a first deal: "0-0*", "*0 to 0" or "0*-0-0"
_SCORES_AT_ZERO = re.compile(r"(?i) *+\*?0\*?( *+([^\w #?*]|to) *+\*?0(?![0-9])\*?)+")


class Games(NamedTuple):
    """A file that is not a sheet."""

    held: Game | Iterator[Reading]  # a saved game, or what is read from each record
    notes: tuple[str, ...]  # on how it was decoded


def read_records(
    file: Source,
    *,
    encoding: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Yield the records of a file, one at a time.

    >>> import io
    >>> from cribbage.notation import read_records
    >>> file = io.StringIO("round: 1\\n0-0* resign\\n\\nround: 2\\n0*-0 resign 1\\n")
    >>> [record.tags["round"] for record in read_records(file)]
    ['1', '2']

    Args:
        file: A path, or an open file. One that is open as text is read a line at a time, so it
            needs little memory and has no :ref:`limit on its size <files>`.
        encoding: For a path or a binary file that is not in UTF-8, UTF-16 or cp1252.
        on_error: If given, it is called with the first error of each game that cannot be read, and
            the games after it are still read.

    Raises:
        RecordError: A game cannot be read. Lines are numbered as in the file.
        OSError: The file cannot be opened.
    """
    if isinstance(file, io.TextIOBase):
        lines: Iterable[str] = file
    elif isinstance(whole := read_file(file, encoding), Text):
        lines = lines_in(whole.text)
    else:
        raise RecordError("this is a workbook or a zip file, not a file of records")
    for game in _read_each(lines):
        if game.record and not game.errors:
            yield game.record
        elif on_error is None:
            raise game.errors[0]
        else:
            on_error(game.errors[0])


def games_or_sheet(source: Source, encoding: str | None) -> Games | Text | Workbook:
    """Return the games in a file, whatever its name; or the file itself, if it is a sheet."""
    file = read_file(source, encoding)
    if isinstance(file, Workbook):
        return file
    if not file.text:
        raise RecordError("the file has no games and no usable header: it is empty")
    if _A_SAVE.match(file.text):
        return Games(loads(file.text, Game), file.notes)
    if _is_a_sheet(islice(lines_in(file.text), _LINES_TO_TELL_BY)):
        return file
    return Games(_read_each(lines_in(file.text)), file.notes)


def _is_a_sheet(head: Iterable[str]) -> bool:
    """Say whether a file's first lines are those of a sheet, and not of records.

    Before its first deal or result, a record has no line of cells but perhaps its title. A sheet
    has its header, and then its rows.
    """
    lines_of_cells = 0
    for line in head:
        text = line[:MAX_LENGTH].removeprefix("\ufeff").strip()
        kind, has_cells = kind_of(text), re.search("[,;\t]", text)
        # Not the row "2468,9,4", nor the title "2025-26".
        could_be_a_result = not (has_cells and lines_of_cells) and not re.match("[0-9]{4}", text)
        if kind == "cut" or has_starred_scores(text):
            return False
        if could_be_a_result and is_scores_alone(text):
            return False
        if has_cells and kind in ("deal", "words"):
            lines_of_cells += 1
        if lines_of_cells > 1:
            break
    return lines_of_cells > 0


def _read_each(lines: Iterable[str]) -> Iterator[Reading]:
    """Yield what is read from each game in a file's lines."""
    for game in split_games(lines):
        yield Reading(None, (game,)) if isinstance(game, LineError) else read_game(game)


def split_games(lines: Iterable[str]) -> Iterator[list[RecordLine] | LineError]:
    """Yield the lines of each game in a file, or an error for a game that passes a limit."""
    game = _GameLines()
    for number, line in enumerate(lines, 1):
        text = line.removeprefix("\ufeff").rstrip("\r\n")[: MAX_LENGTH + 1]  # enough to refuse it
        kind = kind_of(text)
        if following := game.next_game_at(text, kind):
            yield from game.finished()
            game = following
        yield from game.add(number, text, kind)
    yield from game.finished()


class _GameLines:
    """The lines of one game, gathered until the next game begins."""

    def __init__(self, notes: Iterable[RecordLine] = ()) -> None:
        self._lines = list(notes)
        self._keys: set[str] = set()  # the header's, in lower case
        self._size = 0  # in characters
        self._has_a_deal = False
        self._has_a_cut = False  # for deal
        self._after_a_gap = False  # the last line, apart from comments and plain words, was blank
        self._refused = False  # the game passed a limit, so the rest of its lines are dropped

    def next_game_at(self, text: str, kind: LineKind) -> "_GameLines | None":
        """If this line begins another game, return that game, with the lines that belong to it."""
        if self._ends_before(text, kind):
            return _GameLines(self._take_the_notes_after_a_gap())
        if self._after_a_gap and kind == "deal" and is_scores_alone(text):
            notes = self._take_the_notes_after_a_gap()
            if self._has_its_result():  # so this is another result, between the same players
                shared = [line for line in self._lines if _is_rules_or_players(line)]
                return _GameLines([*notes, *shared])
            self._lines += notes
        return None

    def _has_its_result(self) -> bool:
        if self._refused or not self._has_a_deal:
            return False
        contents, _ = read_contents(self._lines)
        return any(line and line.is_result for line in contents.deals[-1:])

    def _ends_before(self, text: str, kind: LineKind) -> bool:
        """Say whether this line begins another game.

        A game begins with a header line; or, after a blank line, with a cut for deal or at 0-0.
        """
        if kind == "tag":
            key = split_tag(text)[0].lower()
            has_begun = self._has_a_deal or self._has_a_cut
            if self._after_a_gap:
                return has_begun or key in self._keys
            # With no blank line, a new key may be only a note, which must not split the game.
            return has_begun and (key == "rules" or key in self._keys)
        if not (self._has_a_deal and self._after_a_gap):
            return False
        text = plain(text)
        return kind == "cut" or bool(_SCORES_AT_ZERO.match(text, end_of_label(text)))

    def add(self, number: int, text: str, kind: LineKind) -> Iterator[LineError]:
        """Keep a line. If that would pass a limit, yield the game's error at once instead."""
        if kind not in ("comment", "words"):
            self._after_a_gap = kind == "blank"
        self._has_a_deal |= kind == "deal"
        self._has_a_cut |= kind == "cut"
        if kind == "tag" and not (self._refused or self._has_a_deal):
            self._keys.add(split_tag(text)[0].lower())
        if self._refused:
            return
        self._size += len(text) + 1
        if len(text) > MAX_LENGTH:
            self._refused = True
            yield too_long(number)
        elif len(self._lines) >= MAX_LINES or self._size > MAX_CHARACTERS:
            self._refused = True
            yield too_big(number)
        else:
            self._lines.append(RecordLine(number, text, kind))

    def _take_the_notes_after_a_gap(self) -> list[RecordLine]:
        """Remove and return any comments or title that end these lines and follow a blank one.

        They belong to the next game.
        """
        gap = len(self._lines)
        for place in reversed(range(len(self._lines))):
            kind = self._lines[place].kind
            if kind == "blank":
                gap = place
            elif kind not in ("comment", "words"):
                break
        self._lines, notes = self._lines[:gap], self._lines[gap:]
        return notes

    def finished(self) -> Iterator[list[RecordLine]]:
        """Yield the game's lines, unless it was refused or has only comments and blank lines."""
        if not self._refused and any(line.kind not in ("blank", "comment") for line in self._lines):
            yield self._lines


def _is_rules_or_players(line: RecordLine) -> bool:
    return line.kind == "tag" and split_tag(line.text)[0].lower() in ("rules", "players")

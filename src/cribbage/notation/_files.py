"""Split a file into its games, holding one at a time."""

import re
from collections.abc import Callable, Iterable, Iterator

from cribbage._files import Line, Source, numbered_lines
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

# The scores of a first deal: "0-0*", "*0 to 0" or "0*-0-0"
_SCORES_AT_ZERO = re.compile(r"(?i) *+\*?0\*?( *+([^\w #?*]|to) *+\*?0(?![0-9])\*?)+")


def read_records(
    file: Source,
    *,
    encoding: str = "utf-8",
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Yield the records of a file, one at a time, so that a long file needs little memory.

    >>> import io
    >>> from cribbage.notation import read_records
    >>> file = io.StringIO("round: 1\\n0-0* resign\\n\\nround: 2\\n0*-0 resign 1\\n")
    >>> [record.tags["round"] for record in read_records(file)]
    ['1', '2']

    Args:
        file: A path, or an open file.
        encoding: The text encoding, for a path or a binary file.
        on_error: If given, it is called with the first error of each game that cannot be read, and
            the games after it are still read.

    Raises:
        RecordError: A game cannot be read. Lines are numbered as in the file.
        OSError: The file cannot be opened.
    """
    with numbered_lines(file, encoding) as lines:
        for game in read_games(lines):
            if game.record and not game.errors:
                yield game.record
            elif on_error is None:
                raise game.errors[0]
            else:
                on_error(game.errors[0])


def is_a_sheet(head: Iterable[Line]) -> bool:
    """Say whether a file's first lines are those of a sheet, and not of records.

    Before its first deal or result, a record has no line of cells but perhaps its title. A sheet
    has its header, and then its rows.
    """
    lines_of_cells = 0
    for _, text in head:
        text = (text or "")[:MAX_LENGTH].strip()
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


def read_games(lines: Iterable[Line]) -> Iterator[Reading]:
    """Yield what is read from each game in a file's numbered lines."""
    for game in split_games(lines):
        yield Reading(None, (game,)) if isinstance(game, LineError) else read_game(game)


def split_games(lines: Iterable[Line]) -> Iterator[list[RecordLine] | LineError]:
    """Yield the lines of each game in a file, or an error for a game that passes a limit."""
    game = _GameLines()
    for number, text in lines:
        text = text and text.rstrip("\r\n")
        # A line that is too long to hold counts as a deal, so that the next header begins a game.
        kind: LineKind = "deal" if text is None else kind_of(text)
        if text is not None and (following := game.next_game_at(text, kind)):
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

    def add(self, number: int, text: str | None, kind: LineKind) -> Iterator[LineError]:
        """Keep a line. If that would pass a limit, yield the game's error at once instead.

        ``text`` is None for a line that was too long to hold.
        """
        if kind not in ("comment", "words"):
            self._after_a_gap = kind == "blank"
        self._has_a_deal |= kind == "deal"
        self._has_a_cut |= kind == "cut"
        if text and kind == "tag" and not (self._refused or self._has_a_deal):
            self._keys.add(split_tag(text)[0].lower())
        if self._refused:
            return
        self._size += len(text or "") + 1
        if text is None or len(text) > MAX_LENGTH:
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

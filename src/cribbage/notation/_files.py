"""Split a file into its games, holding one at a time."""

import re
from collections.abc import Callable, Iterable, Iterator

from cribbage._text import Line, Source, numbered_lines
from cribbage.errors import RecordError
from cribbage.notation._header import Kind, is_surely_a_deal, kind_of, split_tag
from cribbage.notation._parser import LABEL, MAX_LENGTH, plain, too_long
from cribbage.notation._record import MAX_CHARACTERS, MAX_LINES, Reading, Record, read_game, too_big

_LEVEL_SCORES = re.compile(r"(?i) *+\*?0\*?( *+([^\w #?*]|to) *+\*?0(?![0-9])\*?)+")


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
        encoding: That of a path or a binary file.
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


def is_a_record(head: Iterable[Line]) -> bool:
    """Say whether a file's first lines have a deal, or the players and their result."""
    lines = [plain(text or "").strip() for _, text in head]
    has_players = any(line.lower().startswith("players:") for line in lines)
    has_result = any(re.fullmatch("[0-9]+( *+- *+[0-9]+)+", line) for line in lines)
    return (has_players and has_result) or any(map(is_surely_a_deal, lines))


def read_games(lines: Iterable[Line]) -> Iterator[Reading]:
    game = _Game()
    for number, text in lines:
        text = text and text.rstrip("\r\n")
        # A line that is too long to hold counts as a deal, so that the next header begins a game.
        kind: Kind = "deal" if text is None else kind_of(text)
        if text is not None and game.ends_before(text, kind):
            following = _Game(game.take_the_notes_after_a_gap())
            yield from game.read()
            game = following
        yield from game.add(number, text, kind)
    yield from game.read()


class _Game:
    """The lines of one game, so far."""

    def __init__(self, notes: Iterable[tuple[int, str, Kind]] = ()) -> None:
        self._lines = list(notes)
        self._keys: set[str] = set()
        self._size = 0
        self._dealt = self._cut = self._gap = self._refused = False

    def ends_before(self, text: str, kind: Kind) -> bool:
        """A game begins with a header; or after a blank line, with a cut for deal or at 0-0."""
        if kind == "tag":
            key, begun = split_tag(text)[0].lower(), self._dealt or self._cut
            if self._gap:
                return begun or key in self._keys
            # With no blank line, a new key may be only a note, which must not split the game.
            return begun and (key == "rules" or key in self._keys)
        if not (self._dealt and self._gap):
            return False
        label = LABEL.match(text := plain(text))
        return kind == "cut" or bool(_LEVEL_SCORES.match(text, label.end() if label else 0))

    def add(self, number: int, text: str | None, kind: Kind) -> Iterator[Reading]:
        """Keep a line, or refuse the game at once if that would pass a limit."""
        if kind not in ("comment", "words"):
            self._gap = kind == "blank"
        self._dealt |= kind == "deal"
        self._cut |= kind == "cut"
        if text and kind == "tag" and not (self._refused or self._dealt):
            self._keys.add(split_tag(text)[0].lower())
        if self._refused:
            return
        self._size += len(text or "") + 1
        if text is None or len(text) > MAX_LENGTH:
            self._refused = True
            yield Reading(None, (too_long(number),))
        elif len(self._lines) >= MAX_LINES or self._size > MAX_CHARACTERS:
            self._refused = True
            yield Reading(None, (too_big(number),))
        else:
            self._lines.append((number, text, kind))

    def take_the_notes_after_a_gap(self) -> list[tuple[int, str, Kind]]:
        """Comments or a title between a blank line and the next game belong to that game."""
        end = gap = len(self._lines)
        while end and (kind := self._lines[end - 1][2]) in ("blank", "comment", "words"):
            end -= 1
            gap = end if kind == "blank" else gap
        self._lines, notes = self._lines[:gap], self._lines[gap:]
        return notes

    def read(self) -> Iterator[Reading]:
        if not self._refused and any(kind not in ("blank", "comment") for *_, kind in self._lines):
            yield read_game([(number, text) for number, text, _ in self._lines])

"""Split a file into its games, holding one at a time."""

import re
from collections.abc import Callable, Iterable, Iterator

from cribbage._text import Line, Source, numbered_lines
from cribbage.errors import LineError, RecordError
from cribbage.notation._header import is_cut_for_deal, split_tag
from cribbage.notation._parser import MAX_LENGTH, looks_like_a_deal, too_long
from cribbage.notation._record import (
    MAX_CHARACTERS,
    MAX_LINES,
    Record,
    is_blank,
    record_of_lines,
    too_big,
)

_LEVEL_SCORES = re.compile(r"\s*\*?0\*?(\s*[^\w\s#?*]\s*\*?0(?![0-9])\*?)+")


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
        on_error: If given, it is called with the error of each game that cannot be read, and the
            games after it are still read.

    Raises:
        RecordError: A game cannot be read. Lines are numbered as in the file.
        OSError: The file cannot be opened.
    """
    with numbered_lines(file, encoding) as lines:
        for found in records_or_errors(lines):
            if isinstance(found, Record):
                yield found
            elif on_error is None:
                raise found
            else:
                on_error(found)


def records_or_errors(lines: Iterable[Line]) -> Iterator[Record | LineError]:
    game = _Game()
    for number, text in lines:
        text = text and text.rstrip("\r\n")
        if text is not None and game.ends_before(text):
            following = _Game(game.take_the_notes_after_a_gap())
            yield from game.read()
            game = following
        yield from game.add(number, text)
    yield from game.read()


class _Game:
    """The lines of one game, so far."""

    def __init__(self, notes: Iterable[tuple[int, str]] = ()) -> None:
        self._lines = list(notes)
        self._keys: set[str] = set()
        self._size = 0
        self._dealt = self._cut = self._gap = self._refused = False

    def ends_before(self, text: str) -> bool:
        """A game begins with a header; or after a blank line, with a cut for deal or at 0-0."""
        if tag := split_tag(text):
            key, begun = tag[0].lower(), self._dealt or self._cut
            if self._gap:
                return begun or key in self._keys
            # With no blank line, a new key may be only a note, which must not split the game.
            return begun and (key == "rules" or key in self._keys)
        return (
            self._dealt and self._gap and bool(_LEVEL_SCORES.match(text) or is_cut_for_deal(text))
        )

    def add(self, number: int, text: str | None) -> Iterator[LineError]:
        """Keep a line, or yield an error at once if that would pass a limit."""
        if text is None:  # too long to hold, so the next header begins a game whatever it was
            self._dealt = True
        elif is_blank(text):
            self._gap = True
        elif not text.lstrip().startswith("#"):
            self._gap = False
            self._dealt |= looks_like_a_deal(text)
            self._cut |= bool(is_cut_for_deal(text))
            if (tag := split_tag(text)) and not (self._refused or self._dealt):
                self._keys.add(tag[0].lower())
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
            self._lines.append((number, text))

    def take_the_notes_after_a_gap(self) -> list[tuple[int, str]]:
        """Comments between a blank line and the next game belong to that game."""
        end = gap = len(self._lines)
        while end and (is_blank(text := self._lines[end - 1][1]) or text.lstrip().startswith("#")):
            end -= 1
            gap = end if is_blank(text) else gap
        self._lines, notes = self._lines[:gap], self._lines[gap:]
        return notes

    def read(self) -> Iterator[Record | LineError]:
        has_text = any(not (is_blank(t) or t.lstrip().startswith("#")) for _, t in self._lines)
        if has_text and not self._refused:
            try:
                record = record_of_lines(self._lines)
            except LineError as error:
                yield error
            else:
                yield record

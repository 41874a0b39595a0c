"""Open a command's input, and tell by its contents whether it is a save, a record or a sheet."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, NamedTuple, TypeAlias

from cribbage._files import Line, first_lines, numbered_lines
from cribbage.cli._common import open_input
from cribbage.errors import RecordError
from cribbage.notation._files import is_a_sheet, read_games
from cribbage.notation._record import Reading
from cribbage.records import MAX_BYTES, Game, loads

_LINES_TO_TELL_BY = 200  # more than a sheet's title and header may take
# The start of a JSON object, after any byte-order mark, in any of the encodings that JSON allows.
_A_SAVE = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*+\{[\s\0]*+(["}]|$)')


class SheetLines(NamedTuple):
    lines: Iterator[Line]


Records: TypeAlias = Iterator[Reading]  # what is read from each game of a file in the notation


@contextmanager
def opened(path: str, encoding: str) -> Iterator[Game | SheetLines | Records]:
    """Give what a file holds, whatever its name. The path ``-`` is standard input."""
    with open_input(path) as source:
        file = _peekable(source)
        if not (beginning := file.peek()):
            raise RecordError("the file has no games and no usable header: it is empty")
        if _A_SAVE.match(beginning):
            yield loads(file.read(MAX_BYTES + 1), Game)
            return
        with numbered_lines(file, encoding) as lines:
            head = first_lines(lines, _LINES_TO_TELL_BY)
            every_line = chain(head, lines)
            yield SheetLines(every_line) if is_a_sheet(head) else read_games(every_line)


@contextmanager
def opened_games(path: str, encoding: str) -> Iterator[Game | Records]:
    """Give a file's saved game, or its records. Refuse a sheet, which has no moves."""
    with opened(path, encoding) as held:
        if isinstance(held, SheetLines):
            raise RecordError(
                f"{path} cannot be read as games: it looks like a sheet, since it has rows of "
                "cells before any deal, such as 76-61* 2-3-3-5"
            )
        yield held


def _peekable(file: IO[bytes]) -> io.BufferedReader:
    """Return a file as it is, or a copy if it is a stream that was put in place of the input."""
    if isinstance(file, io.BufferedReader):
        return file
    return io.BufferedReader(io.BytesIO(file.read()))

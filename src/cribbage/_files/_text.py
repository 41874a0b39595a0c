"""Read a text file a line at a time, never holding a line that is too long."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from typing import IO, Any, TypeAlias

from cribbage._checks import quoted
from cribbage.errors import RecordError

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
Line: TypeAlias = tuple[int, str | None]  # its number, and its text unless that is too long

MAX_LINE = 100_000
ENCODING_HINT = "name its encoding, as in --encoding utf-16 or --encoding cp1252"


@contextmanager
def numbered_lines(source: Source, encoding: str) -> Iterator[Iterator[Line]]:
    """Yield an iterator of the numbered lines of a path or a file. An open file is left open."""
    file: Any = source
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            file = stack.enter_context(open(file, "rb"))
        if not hasattr(file, "readline"):
            raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
        if isinstance(file.read(0), bytes):
            try:
                # Bytes that don't decode are refused only where their text matters.
                file = io.TextIOWrapper(file, encoding=encoding, errors="replace")
            except LookupError:
                raise RecordError(f"there is no text encoding {quoted(encoding)}") from None
            stack.callback(_leave_open, file)
        yield _lines(file)


def first_lines(lines: Iterator[Line], most: int) -> list[Line]:
    """Return up to ``most`` lines. Stop at one that is too long, since it may never end."""
    head = []
    for line in islice(lines, most):
        head.append(line)
        if line[1] is None:
            break
    return head


def is_garbled(text: str) -> bool:
    """Say whether the text shows signs of having been decoded with the wrong encoding."""
    return "\ufffd" in text or "\0" in text


def _lines(file: IO[str]) -> Iterator[Line]:
    """Yield each line with its number. A line that is too long has None for its text."""
    try:
        for number in count(1):
            text = file.readline(MAX_LINE + 1)
            if not text:
                return
            if len(text) <= MAX_LINE or text.endswith("\n"):
                yield number, text.removeprefix("\ufeff")
                continue
            yield number, None
            while text and not text.endswith("\n"):
                text = file.readline(MAX_LINE)
    except UnicodeError as error:
        raise RecordError(f"the file does not decode ({error}); {ENCODING_HINT}") from None


def _leave_open(wrapper: io.TextIOWrapper) -> None:
    if not wrapper.closed:
        wrapper.detach()

"""Text for people: quoted, counted, laid out in columns, or shown as progress."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

_IN_NAMES = "\u00a0\u200c\u200d\u3000"  # spaces and joiners that Python calls unprintable
_SECONDS = 0.25  # between updates, and before the first


def quoted(text: str) -> str:
    """Quote a user's text for a one-line message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")


def printable(text: str) -> str:
    """Escape line breaks and terminal codes in a user's text."""
    return "".join(c if c.isprintable() or c in _IN_NAMES else ascii(c)[1:-1] for c in text)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun: "1 card", or "2 cards"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def in_columns(rows: Sequence[Sequence[object]], align: str) -> Iterator[str]:
    """Yield each row as a line. ``align`` has a ``<`` or a ``>`` for each column."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, align, widths, strict=True)
        yield "  ".join(f"{cell!s:{side}{width}}" for cell, side, width in cells).rstrip()


@contextmanager
def counter(unit: str, *, wanted: bool = True) -> Iterator[Callable[[int | None], None]]:
    """Yield a function that shows how many ``unit`` are done. ``None`` wipes the line."""
    wanted = wanted and sys.stderr is not None and sys.stderr.isatty()
    due, width = monotonic() + _SECONDS, 0

    def show(done: int | None) -> None:
        nonlocal due, width
        if done is None and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
            width = 0
        elif done is not None and wanted and monotonic() >= due:
            line = f"{done:,} {unit}"
            print(line, end="\r", file=sys.stderr, flush=True)
            due, width = monotonic() + _SECONDS, len(line)

    try:
        yield show
    finally:
        show(None)

"""A counter on standard error, for long runs on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS = 0.25  # between updates, and before the first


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

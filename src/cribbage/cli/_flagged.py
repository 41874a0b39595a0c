"""The problems that ``cribbage check`` finds, in a sheet or a record alike."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cribbage._progress import counter


class Flagged(NamedTuple):
    """A claim that is wrong or unsure, or a line that cannot be read."""

    data: dict[str, Any]  # for --json
    text: str  # for a person


def with_progress(groups: Iterable[Iterable[Flagged]], unit: str) -> Iterator[Flagged]:
    """Yield each problem as it is found, while a terminal shows how much has been checked.

    ``groups`` has the problems of each row or game, and ``unit`` is "rows" or "games".
    """
    with counter(unit) as show_progress:
        for done, problems in enumerate(groups, 1):
            for problem in problems:
                show_progress(None)  # which clears the line for the problem to be printed
                yield problem
            show_progress(done)

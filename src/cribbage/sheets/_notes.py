"""Notes on the lines of a sheet that were not plain rows."""

from collections import Counter
from enum import Enum

_LINES_NAMED = 10  # in one note


class Remark(Enum):
    """The base of each enum of things to say about a line. A value has {} for any detail."""


class Notes:
    """Gathers the lines that drew each remark, in memory that does not grow with the sheet."""

    def __init__(self) -> None:
        self._times = Counter[tuple[Remark, object]]()
        self._first_lines: dict[tuple[Remark, object], list[int]] = {}

    def add(self, line: int, remark: Remark, detail: object = None) -> None:
        self._times[remark, detail] += 1
        if self._times[remark, detail] <= _LINES_NAMED:
            self._first_lines.setdefault((remark, detail), []).append(line)

    def sentences(self) -> list[str]:
        """Return a sentence for each remark, such as "lines 4, 9: the header again"."""
        sentences = []
        for (remark, detail), lines in self._first_lines.items():
            where = ("lines " if len(lines) > 1 else "line ") + ", ".join(map(str, lines))
            if more := self._times[remark, detail] - len(lines):
                where += f" and {more:,} more"
            sentences.append(f"{where}: {remark.value.format(detail)}")
        return sentences

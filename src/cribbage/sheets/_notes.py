"""Notes on the lines of a sheet that were not plain rows."""

from collections import Counter
from enum import Enum

_LINES_NAMED = 10  # in one note


class Remark(Enum):
    """The base of each list of remarks. A value is the wording, with {} for any detail."""


class Notes:
    """Gathers the lines that drew each remark, in memory that does not grow with the sheet."""

    def __init__(self) -> None:
        self._counts = Counter[tuple[Remark, object]]()
        self._first_lines: dict[tuple[Remark, object], list[int]] = {}

    def add(self, line: int, remark: Remark, detail: object = None) -> None:
        self._counts[remark, detail] += 1
        if self._counts[remark, detail] <= _LINES_NAMED:
            self._first_lines.setdefault((remark, detail), []).append(line)

    def sentences(self) -> list[str]:
        sentences = []
        for (remark, detail), lines in self._first_lines.items():
            where = ("lines " if len(lines) > 1 else "line ") + ", ".join(map(str, lines))
            if more := self._counts[remark, detail] - len(lines):
                where += f" and {more:,} more"
            sentences.append(f"{where}: {remark.value.format(detail)}")
        return sentences

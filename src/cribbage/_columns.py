"""Lay out rows as plain text, in aligned columns."""

from collections.abc import Iterator, Sequence


def in_columns(rows: Sequence[Sequence[object]], align: str) -> Iterator[str]:
    """Yield each row as a line. ``align`` has a ``<`` or a ``>`` for each column."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, align, widths, strict=True)
        yield "  ".join(f"{cell!s:{side}{width}}" for cell, side, width in cells).rstrip()

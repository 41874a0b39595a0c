"""Read what is in one cell: a whole number, or a ditto mark."""

import re

DITTO = "\u3003"
DITTOS = frozenset([DITTO, '"', "''", "”", "“", "″", "ditto", "Ditto", "DITTO"])
_NUMBER = re.compile(r"\+?\d+([.,]\d*)?([eE][+-]?\d{1,3})?")


def whole_number(cell: str) -> str:
    """Return 4 for 4.0, 04 or 4E+00, as spreadsheets write it. Other text is left as it is."""
    if (cell.isascii() and cell.isdigit() and cell[0] != "0") or not _NUMBER.fullmatch(cell):
        return cell
    number = float(cell.replace(",", "."))
    return str(int(number)) if number.is_integer() and number < 10_000 else cell


def as_number(cell: str) -> int | None:
    """Return the whole number from 0 to 9,999 that a cell holds, or None."""
    digits = whole_number(cell)
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 4 else None

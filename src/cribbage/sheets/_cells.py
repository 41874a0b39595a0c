"""Read what is in one cell: a whole number, or a ditto mark."""

import re

DITTO = "\u3003"  # the ditto sign, which means "the same as the cell above"
DITTOS = frozenset([DITTO, '"', "''", "”", "“", "″", "ditto", "Ditto", "DITTO"])
_NUMBER = re.compile(r"\+?\d+([.,]\d*)?([eE][+-]?\d{1,3})?")  # "+4", "4.0", "4,0" or "4E+00"


def tidy_number(cell: str) -> str:
    """Return "4" for "4.0", "04" or "4E+00", as spreadsheets write it. Other text is unchanged."""
    is_plain = cell.isascii() and cell.isdigit() and cell[0] != "0"
    if is_plain or not _NUMBER.fullmatch(cell):
        return cell
    number = float(cell.replace(",", "."))
    return str(int(number)) if number.is_integer() and number < 10_000 else cell


def as_number(cell: str) -> int | None:
    """Return the whole number from 0 to 9,999 that a cell holds, or None."""
    digits = tidy_number(cell)
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 4 else None

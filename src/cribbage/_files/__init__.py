"""Text in from a file, and a file out. Nothing here knows of cribbage."""

from cribbage._files._saving import locked, replace_file
from cribbage._files._text import (
    ENCODING_HINT,
    MAX_LINE,
    Line,
    Source,
    first_lines,
    is_garbled,
    numbered_lines,
)

__all__ = [
    "ENCODING_HINT",
    "MAX_LINE",
    "Line",
    "Source",
    "first_lines",
    "is_garbled",
    "locked",
    "numbered_lines",
    "replace_file",
]

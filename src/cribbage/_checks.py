"""Checks of argument types, and wording that error messages share."""

from typing import TypeVar

T = TypeVar("T")


def expect(value: T, kind: type, name: str) -> T:
    """Return the value if it is of the kind. True and False don't pass as numbers."""
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TypeError(f"{name} must be {kind.__name__}, not {type(value).__name__}")
    return value


def quoted(text: str) -> str:
    """Quote a user's text for a one-line message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"

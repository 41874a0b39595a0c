"""Effort: a multiple of the number of hands that the expert samples for each card."""

from cribbage._checks import as_int
from cribbage.errors import RulesError

THOROUGH = 5  # the effort of a review, a quiz, a hint, and advice on the command line
MOST_EFFORT = 1_000


def as_effort(effort: int) -> int:
    """Return the effort as an int, or raise if it is out of range."""
    effort = as_int(effort, "effort")
    if not 1 <= effort <= MOST_EFFORT:
        raise RulesError(f"effort must be from 1 to {MOST_EFFORT:,}, not {effort}")
    return effort

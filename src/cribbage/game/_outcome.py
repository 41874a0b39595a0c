"""Who won, and who was skunked."""

from typing import final

import attrs

from cribbage.rules import Rules


@final
@attrs.frozen
class Outcome:
    """How a game ended."""

    winner: int
    """The winning side."""
    skunks: tuple[int, ...]
    """For each side: 1 if it was skunked, 2 if double skunked, or else 0."""


def outcome_of(rules: Rules, scores: tuple[int, ...]) -> Outcome | None:
    if rules.target not in scores:
        return None
    out = scores.index(rules.target)
    skunks = tuple(sum(score < line for line in rules.skunk_lines) for score in scores)
    return Outcome(1 - out if rules.lowball else out, skunks)

"""Who won, and who was skunked."""

from collections.abc import Iterable
from typing import SupportsIndex, final

import attrs

from cribbage._checks import as_int, as_ints
from cribbage.rules import Rules, holes_to_go, seats_after, skunk_lines_of


def as_seat(seat: SupportsIndex) -> int:
    return as_int(seat, "seat")


def _side(side: SupportsIndex) -> int:
    return as_int(side, "winner")


def _skunks(skunks: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return as_ints(skunks, "skunks", "a skunk")


@final
@attrs.frozen
class Outcome:
    """How a game ended."""

    winner: int = attrs.field(converter=_side)
    """The winning side."""
    skunks: tuple[int, ...] = attrs.field(converter=_skunks)
    """For each side: 1 if it was skunked, 2 if double skunked, or else 0."""
    resigned: int | None = attrs.field(default=None, converter=attrs.converters.optional(as_seat))
    """The seat that resigned, or ``None`` if a side reached its target."""


def sides_out(rules: Rules, scores: tuple[int, ...]) -> list[int]:
    """Return the sides that stand on their targets. A real game has one at most."""
    return [side for side, target in enumerate(rules.targets) if scores[side] == target]


def outcome_of(
    rules: Rules, scores: tuple[int, ...], resigned: int | None = None
) -> Outcome | None:
    """Return the result of a game that stops at these scores, or None if it would not stop."""
    if out := sides_out(rules, scores):
        skunks = [
            sum(score < line for line in skunk_lines_of(rules, side))
            for side, score in enumerate(scores)
        ]
        return Outcome(1 - out[0] if rules.lowball else out[0], skunks)
    if resigned is None:
        return None
    # The side nearest its target wins. Of equals, min takes the first in playing order.
    others = [rules.side_of(seat) for seat in seats_after(rules, resigned)]
    others = [side for side in others if side != rules.side_of(resigned)]
    winner = min(others, key=lambda side: holes_to_go(rules, scores)[side])
    return Outcome(winner, [0] * rules.sides, resigned)

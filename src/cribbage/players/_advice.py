"""One action with its value."""

from typing import Literal, final

import attrs

from cribbage.game import PlayerAction

PLACES = 6  # rounding hides the last digits of floating point, which differ between Pythons


@final
@attrs.frozen
class Advice:
    """A legal action, and what the expert thinks that it is worth. It comes from :func:`advise`."""

    action: PlayerAction
    """The action."""
    value: float
    """Its worth to the seat advised. More is better, in lowball too."""
    unit: Literal["points", "win chance"]
    """Net points in this deal; or, near the end, the chance of winning, from 0 to 1."""
    _parts: tuple[tuple[str, float], ...] = attrs.field(repr=False)

    @property
    def parts(self) -> dict[str, float]:
        """The parts that add up to the value, by name."""
        return dict(self._parts)


def advice_of(
    action: PlayerAction, unit: Literal["points", "win chance"] = "points", **parts: float
) -> Advice:
    rounded = tuple([(name, round(part, PLACES) + 0.0) for name, part in parts.items()])
    return Advice(action, round(sum([part for _, part in rounded]), PLACES), unit, rounded)

"""What the engine says of one action."""

from collections.abc import Callable
from typing import NamedTuple

from cribbage.known import KnownMove


class Choice(NamedTuple):
    action: KnownMove
    points: dict[str, float]  # the net points that it should bring in this deal, in parts
    # Near the end, what the moves are ranked by: a chance of winning, or a rough guide to one.
    prospects: float | None = None
    # The rest is worked out only when advice is wanted.
    chance: Callable[[], float] | None = None  # None where there is no table
    stages: Callable[[], dict[str, float]] | None = None  # the chance as each part is allowed for
    # Of the opponent's possible holdings: how many surely lose to it, surely beat it, and in all.
    against: Callable[[], tuple[int, int, int]] | None = None

    @property
    def net(self) -> float:
        return round(sum(self.points.values()), 9) + 0.0


def best_first(choices: list[Choice]) -> list[Choice]:
    """Points still choose between moves when the game is as good as won or lost."""
    return sorted(choices, key=lambda each: (each.prospects or 0, each.net), reverse=True)

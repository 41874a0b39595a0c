"""What the engine says of one action."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cribbage._partial import Move
from cribbage.engine._outlook import Forecast


class RatedMove(NamedTuple):
    """A move, with what it should bring.

    Attributes:
        points: Its mean net points, in named parts: "hand", "crib" and "pegging" for a discard,
            "now" and "later" for a card, and "now" for a show or a call.
        worth: The expected value, after it, of the stakes that are played for.
        forecast: What may follow. It is empty for a card in a game of three or more seats.
        play: For a card in a game for two, the ways that the play may end. It is ``forecast``,
            unless an exact endgame has replaced that with another card's.
        stages: For a discard, its forecast as each named part is allowed for in turn.
    """

    action: Move
    points: Mapping[str, float]
    worth: float
    forecast: Forecast = ()
    play: Forecast = ()
    stages: Sequence[tuple[str, Forecast]] = ()

    @property
    def net(self) -> float:
        """The mean net points in all."""
        # Rounding hides the last digits of floating point, which differ between Pythons. Adding
        # 0.0 turns -0.0 into 0.0.
        return round(sum(self.points.values()), 9) + 0.0


def best_first(moves: Iterable[RatedMove]) -> list[RatedMove]:
    """Return ``moves`` in order of worth, with net points to break ties."""
    return sorted(moves, key=lambda each: (round(each.worth, 12), each.net), reverse=True)

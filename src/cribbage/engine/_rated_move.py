"""What the engine says of one action."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cribbage.engine._outlook import Forecast
from cribbage.known import KnownMove


class RatedMove(NamedTuple):
    """A move, with what it should bring.

    Attributes:
        points: Its mean net points, in named parts: "hand", "crib" and "pegging" for a discard,
            "now" and "later" for a card, and "now" for a show or a call.
        worth: The expected value, after it, of the stakes that are played for.
        forecasts: What may follow, as each named part is allowed for in turn. So the last has
            them all. It is empty for a card in a game of three or more seats.
        play: For a card in a game for two, the ways that the play may end. It is the last of
            ``forecasts``, unless an exact endgame has replaced that with another card's.
    """

    action: KnownMove
    points: Mapping[str, float]
    worth: float
    forecasts: Mapping[str, Forecast]
    play: Forecast = ()

    @property
    def net(self) -> float:
        """The mean net points in all."""
        # Rounding hides the last digits of floating point, which differ between Pythons. Adding
        # 0.0 turns -0.0 into 0.0.
        return round(sum(self.points.values()), 9) + 0.0

    @property
    def forecast(self) -> Forecast:
        """What may follow, with every part allowed for."""
        return [*self.forecasts.values()][-1]


def best_first(moves: Iterable[RatedMove]) -> list[RatedMove]:
    """Return ``moves`` in order of worth, with net points to break ties."""
    return sorted(moves, key=lambda each: (round(each.worth, 12), each.net), reverse=True)

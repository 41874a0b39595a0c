"""What the engine says of one action."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cribbage.engine._objective import Forecast
from cribbage.known import KnownMove


class RatedMove(NamedTuple):
    action: KnownMove
    points: Mapping[str, float]  # the net points that it should bring, in parts
    worth: float  # under the stakes that are played for
    # What may follow, as each of its parts is allowed for in turn. Many seats' cards have none.
    forecasts: Mapping[str, Forecast]
    play: Forecast = ()  # for a card in a game for two: how the search expects the play to end

    @property
    def net(self) -> float:
        # Rounding hides the last digits of floating point, which differ between Pythons.
        return round(sum(self.points.values()), 9) + 0.0

    @property
    def forecast(self) -> Forecast:
        """What may follow, with every part allowed for."""
        return [*self.forecasts.values()][-1]


def best_first(choices: Iterable[RatedMove]) -> list[RatedMove]:
    return sorted(choices, key=lambda each: (round(each.worth, 12), each.net), reverse=True)

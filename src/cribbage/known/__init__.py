"""Games of which only part is known: views, deals and pegs. None of it is public."""

from cribbage.known._board import KnownBoard, Totals, Way
from cribbage.known._deal import KnownDeal
from cribbage.known._history import (
    Moment,
    PlayedGame,
    PointsMade,
    WrittenGame,
    moments_of,
    played_in,
)
from cribbage.known._running import DealRun, KnownStep, endless, real_actions, real_view, run
from cribbage.known._view import (
    KnownAction,
    KnownCards,
    KnownDiscard,
    KnownMove,
    KnownPlayCard,
    KnownPlayed,
    KnownView,
    WrittenView,
    cards_of,
    real_action,
)

__all__ = [
    "DealRun",
    "KnownAction",
    "KnownBoard",
    "KnownCards",
    "KnownDeal",
    "KnownDiscard",
    "KnownMove",
    "KnownPlayCard",
    "KnownPlayed",
    "KnownStep",
    "KnownView",
    "Moment",
    "PlayedGame",
    "PointsMade",
    "Totals",
    "Way",
    "WrittenGame",
    "WrittenView",
    "cards_of",
    "endless",
    "moments_of",
    "played_in",
    "real_action",
    "real_actions",
    "real_view",
    "run",
]

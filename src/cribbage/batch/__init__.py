"""Many hands or games at once, in NumPy arrays. It needs the ``numpy`` extra."""

# Inside this package, a card is its index from 0 to 51, and a set of cards is a bit mask with one
# bit for each index. Start at _games.py for Games, or at _totals.py for the scoring.

try:
    import numpy  # noqa: F401
except ImportError:
    raise ImportError(
        "cribbage.batch needs NumPy: install the extra, cribbage-rules[numpy]", name="numpy"
    ) from None

from cribbage.batch._discards import BestDiscards, best_discards
from cribbage.batch._games import Games
from cribbage.batch._totals import crib_points, hand_points

__all__ = ["BestDiscards", "Games", "best_discards", "crib_points", "hand_points"]

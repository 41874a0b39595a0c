"""Many hands or games at once, in NumPy arrays. It needs the ``numpy`` extra."""

try:
    import numpy  # noqa: F401
except ImportError:
    raise ImportError(
        "cribbage.batch needs NumPy: install the extra, cribbage-rules[numpy]", name="numpy"
    ) from None

from cribbage._public import publish
from cribbage.batch._discards import BestDiscards, best_discards
from cribbage.batch._games import Games
from cribbage.batch._points import crib_points, hand_points

__all__ = ["BestDiscards", "Games", "best_discards", "crib_points", "hand_points"]

publish(__name__)

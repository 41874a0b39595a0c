"""A quick way to build frozen values whose parts are already known to be valid."""

from collections.abc import Callable
from typing import Any


def unfrozen(frozen: Any) -> Callable[[], Any]:
    """Return a writable twin of a frozen attrs class that has ``weakref_slot=False``.

    Fill in an instance, then assign the frozen class to its ``__class__``. That costs a
    quarter of what a frozen ``__init__`` does, which matters only on the hot paths.
    """
    return type(f"Unfrozen{frozen.__name__}", (), {"__slots__": frozen.__slots__})

"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.players._advice import as_effort
from cribbage.players._simple import seat_to_act

__all__ = ["as_effort", "seat_to_act"]

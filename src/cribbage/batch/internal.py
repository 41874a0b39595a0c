"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.batch._games import check_rules, games_of_view
from cribbage.batch._observing import SIZE

__all__ = ["SIZE", "check_rules", "games_of_view"]

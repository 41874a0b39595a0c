"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.players._discarding import PeggingValues, weigh_discards
from cribbage.players._tally import Tally, report, tally_round

__all__ = ["PeggingValues", "Tally", "report", "tally_round", "weigh_discards"]

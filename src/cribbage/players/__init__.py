"""Computer players, advice and simulation. A player is any callable from a view to an action."""

from cribbage.players._advice import Advice
from cribbage.players._expert import ExpertPlayer, advise
from cribbage.players._simple import GreedyPlayer, Player, RandomPlayer
from cribbage.players._simulate import SimulationError, simulate
from cribbage.players._tally import Averages, PlayerResult, Simulation

__all__ = [
    "Advice",
    "Averages",
    "ExpertPlayer",
    "GreedyPlayer",
    "Player",
    "PlayerResult",
    "RandomPlayer",
    "Simulation",
    "SimulationError",
    "advise",
    "simulate",
]

"""Computer players, advice, reviews and simulation. A player is a callable from view to action."""

from cribbage._coaching import Advice, Review, ReviewedMove, advise, review, win_chance
from cribbage.players._players import ExpertPlayer, GreedyPlayer, LevelPlayer, Player, RandomPlayer
from cribbage.players._program import SECONDS_A_MOVE as SECONDS_A_MOVE, ProgramError, ProgramPlayer
from cribbage.players._results import (
    Averages,
    PlayerResult,
    Simulation,
    as_table as as_table,
    summarize,
)
from cribbage.players._simulate import SimulationError, simulate

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = [
    "Advice",
    "Averages",
    "ExpertPlayer",
    "GreedyPlayer",
    "LevelPlayer",
    "Player",
    "PlayerResult",
    "ProgramError",
    "ProgramPlayer",
    "RandomPlayer",
    "Review",
    "ReviewedMove",
    "Simulation",
    "SimulationError",
    "advise",
    "review",
    "simulate",
    "summarize",
    "win_chance",
]

"""Computer players, advice, reviews and simulation. A player is a callable from view to action."""

from cribbage._public import publish
from cribbage.players._advice import Advice, advise, win_chance
from cribbage.players._expert import ExpertPlayer, LevelPlayer
from cribbage.players._program import ProgramPlayer
from cribbage.players._results import Averages, PlayerResult, Simulation
from cribbage.players._review import Review, review
from cribbage.players._reviewed_move import ReviewedMove
from cribbage.players._running import ProgramError
from cribbage.players._schedule import SimulationError
from cribbage.players._simple import GreedyPlayer, Player, RandomPlayer
from cribbage.players._simulate import simulate
from cribbage.players._summary import summarize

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

publish(__name__)

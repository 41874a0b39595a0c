"""Computer players, advice, reviews and simulation. A player is a callable from view to action."""

from cribbage.players._advice import Advice, advise, win_chance
from cribbage.players._expert import ExpertPlayer, LevelPlayer
from cribbage.players._habits import Habit as Habit
from cribbage.players._habits import habits_in as habits_in
from cribbage.players._judging import judge as judge
from cribbage.players._program import SECONDS_A_MOVE as SECONDS_A_MOVE
from cribbage.players._program import ProgramPlayer
from cribbage.players._results import Averages, PlayerResult, Simulation
from cribbage.players._results import as_table as as_table
from cribbage.players._review import Review, review
from cribbage.players._reviewed_move import ERROR_GRADES as ERROR_GRADES
from cribbage.players._reviewed_move import ReviewedMove
from cribbage.players._running import ProgramError
from cribbage.players._schedule import SimulationError
from cribbage.players._seats import names_of as names_of
from cribbage.players._seats import seats_named as seats_named
from cribbage.players._simple import GreedyPlayer, Player, RandomPlayer
from cribbage.players._simulate import simulate
from cribbage.players._summary import summarize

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

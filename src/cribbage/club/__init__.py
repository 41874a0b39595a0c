"""Rank a club's players by game points, games won and spread."""

from cribbage.club._files import Books as Books
from cribbage.club._files import GamesRead, read_games
from cribbage.club._lines import Problem as Problem
from cribbage.club._standings import Result, Standing, standings

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = ["GamesRead", "Result", "Standing", "read_games", "standings"]

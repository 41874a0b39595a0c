"""Rank a club's players by game points, games won and spread."""

from cribbage.club._books import Books as Books, GamesRead, read_games
from cribbage.club._sheet_lines import Problem as Problem
from cribbage.club._standings import Result, Standing, standings

# Only the names in __all__ are public. The others are for the packages above this one.
__all__ = ["GamesRead", "Result", "Standing", "read_games", "standings"]

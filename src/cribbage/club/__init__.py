"""Rank a club's players by game points, games won and spread."""

from cribbage._public import publish
from cribbage.club._files import GamesRead, read_games
from cribbage.club._standings import Result, Standing, standings

__all__ = ["GamesRead", "Result", "Standing", "read_games", "standings"]

publish(__name__)

"""Rank a club's players by game points, games won and spread."""

from cribbage._public import publish
from cribbage.club._standings import Standing, standings

__all__ = ["Standing", "standings"]

publish(__name__)

"""Rank a club's players by game points, games won and spread."""

from cribbage.club._standings import Standing, standings

__all__ = ["Standing", "standings"]

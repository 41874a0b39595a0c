"""Solve the two-player play for net points, or for the game, as ``tools/solve*.py`` do."""

from tools.solver._solution import Line, Solution
from tools.solver._tree import A_WIN, DEALER, PONE, Race

__all__ = ["A_WIN", "DEALER", "PONE", "Line", "Race", "Solution"]

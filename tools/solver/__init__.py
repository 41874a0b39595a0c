"""Solve the two-player play for net points. ``python -m tools.solve`` runs it."""

from tools.solver._solution import Solution
from tools.solver._tree import DEALER, PONE

__all__ = ["DEALER", "PONE", "Solution"]

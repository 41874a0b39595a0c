"""Pictures of hands, scores and the board. Each paints its own ground, to suit any page."""

from cribbage.svg._board import board
from cribbage.svg._cards import hand, score
from cribbage.svg._drawing import Picture

__all__ = ["Picture", "board", "hand", "score"]

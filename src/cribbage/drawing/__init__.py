"""Draw SVG from values that are already checked. Users call ``cribbage.svg``."""

from cribbage.drawing._board import board_picture
from cribbage.drawing._cards import cards_picture, score_picture
from cribbage.drawing._chart import Point, chart
from cribbage.drawing._elements import Picture
from cribbage.drawing._view import view_picture

__all__ = [
    "Picture",
    "Point",
    "board_picture",
    "cards_picture",
    "chart",
    "score_picture",
    "view_picture",
]

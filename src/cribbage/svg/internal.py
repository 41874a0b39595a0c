"""What other packages may use beyond the public names. It is no promise to users."""

from cribbage.svg._cards import known_cards
from cribbage.svg._chart import Point, chart
from cribbage.svg._view import view_picture

__all__ = ["Point", "chart", "known_cards", "view_picture"]

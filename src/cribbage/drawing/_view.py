"""Draw what one seat can see."""

from collections.abc import Sequence

from cribbage.cards import Card, names
from cribbage.drawing._board import BOARD_WIDTH, board_height, board_picture
from cribbage.drawing._cards import BAIZE, CHALK, MARGIN, chip
from cribbage.drawing._elements import Picture, picture, text
from cribbage.game import View

_LEFT = 130  # where the cards begin, after their labels


def view_picture(view: View) -> Picture:
    """Draw the board, and below it a row for each group of cards that the seat can see."""
    who = "A spectator" if view.seat is None else f"Seat {view.seat}"
    heading = f"{who}; seat {view.dealer} deals; phase: {view.phase}"
    y = board_height(view.rules) + MARGIN
    parts = [board_picture(view), text(heading, MARGIN, y + 12, 15, CHALK, font_weight="bold")]
    y += 24
    width, words = BOARD_WIDTH, [heading]
    for label, cards in _groups(view).items():
        parts.append(text(label, MARGIN, y + 19, 15, CHALK))
        parts += [chip(card, _LEFT + 46 * place, y) for place, card in enumerate(cards)]
        words.append(f"{label}: {names(cards)}")
        width, y = max(width, _LEFT + 46 * len(cards) + MARGIN), y + 32
    return picture(width, y + MARGIN, ". ".join(words), BAIZE, parts)


def _groups(view: View) -> dict[str, Sequence[Card]]:
    """Return the cards to draw for a view, by their labels. Empty groups are left out."""
    groups: dict[str, Sequence[Card]] = {
        "Hand": view.hand.cards,
        "Thrown": view.discards.cards,
        "Starter": [] if view.starter is None else [view.starter],
        f"Count of {view.play.total}": view.play.cards,
    }
    for shown in view.shown:
        groups["Crib" if shown.is_crib else f"Seat {shown.seat} shows"] = shown.cards.cards
    return {label: cards for label, cards in groups.items() if cards}

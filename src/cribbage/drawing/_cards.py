"""Draw a hand, and a score."""

from collections.abc import Sequence

from cribbage.cards import (
    Card,
    KnownCard,
    Suit,
)
from cribbage.drawing._elements import Picture, picture, shape, text
from cribbage.scoring import Score, label

BAIZE, CHALK, _RED, _BLACK = "#1f6b47", "#ffffff", "#c0182b", "#1a1a1a"
MARGIN = 16

# Outlines 20 units across, since some fonts lack the symbols and others make emoji of them.
_SUITS = {
    Suit.CLUBS: "M-1 3A4.6 4.6 0 1 1-3.6-2.6A4.6 4.6 0 1 1 3.6-2.6A4.6 4.6 0 1 1 1 3L3 10H-3Z",
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.HEARTS: "M0 9C-3 5-10 1-10-4A5 5 0 0 1 0-5A5 5 0 0 1 10-4C10 1 3 5 0 9Z",
    Suit.SPADES: "M0-10C3-6 9-3 9 2A4 4 0 0 1 1 4L3 10H-3L-1 4A4 4 0 0 1-9 2C-9-3-3-6 0-10Z",
}


def cards_picture(
    cards: Sequence[KnownCard], starter: KnownCard | None = None, *, title: str
) -> Picture:
    """Draw cards in a row, with any starter set apart. A card may have only a rank."""
    parts = [_card(card, MARGIN + 68 * place) for place, card in enumerate(cards)]
    right = MARGIN + 68 * len(cards)
    if starter is None:
        return picture(right + 8, 116, title, BAIZE, parts)
    parts.append(_card(starter, right + 20))
    parts.append(text("starter", right + 50, 118, 13, CHALK, text_anchor="middle"))
    return picture(right + 96, 128, title, BAIZE, parts)


def score_picture(score: Score, title: str) -> Picture:
    """Draw a row for each item of a score, and then the total."""
    items = score.items
    left = MARGIN + 14 + 9 * max([len("total"), *(len(label(item)) for item in items)])
    right = left + 46 * max([0, *(len(item.cards) for item in items)]) + 32
    parts, y = [], MARGIN
    for item in items:
        parts.append(text(label(item).capitalize(), MARGIN, y + 19, 15, CHALK))
        parts += [chip(card, left + 46 * place, y) for place, card in enumerate(item.cards)]
        parts.append(text(item.points, right, y + 19, 15, CHALK, text_anchor="end"))
        y += 32
    if items:
        parts.append(shape("path", d=f"M{MARGIN} {y + 2}H{right}", stroke=CHALK))
        y += 6
    parts.append(text("Total", MARGIN, y + 17, 15, CHALK, font_weight="bold"))
    parts.append(text(score.total, right, y + 17, 15, CHALK, font_weight="bold", text_anchor="end"))
    return picture(right + MARGIN, y + 22 + MARGIN, title, BAIZE, parts)


def _card(card: KnownCard, x: int) -> str:
    return (
        shape("rect", x=x, y=MARGIN, width=60, height=84, rx=6, fill=CHALK)
        + text(_rank(card), x + 6, MARGIN + 23, 21, _ink(card), font_weight="bold")
        + _suit(card, x + 33, MARGIN + 54, 1.8)
    )


def chip(card: Card, x: int, y: int) -> str:
    """Draw a card small enough for a row of text."""
    return (
        shape("rect", x=x, y=y, width=42, height=27, rx=4, fill=CHALK)
        + text(
            _rank(card), x + 13, y + 19, 15, _ink(card), font_weight="bold", text_anchor="middle"
        )
        + _suit(card, x + 32, y + 13.5, 0.68)
    )


def _suit(card: Card | KnownCard, x: float, y: float, scale: float) -> str:
    if card.suit is None:
        return ""
    place = f"translate({x} {y}) scale({scale})"
    return shape("path", d=_SUITS[card.suit], fill=_ink(card), transform=place)


def _rank(card: Card | KnownCard) -> str:
    return str(card)[0].replace("T", "10")


def _ink(card: Card | KnownCard) -> str:
    return _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK

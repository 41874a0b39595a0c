"""Draw a hand, and a score."""

from collections.abc import Iterable, Sequence

from cribbage._checks import counted, expect
from cribbage.cards import (
    Card,
    CardLike,
    CardsLike,
    KnownCard,
    Suit,
    as_card,
    as_cards,
    names,
    refuse_repeats,
)
from cribbage.scoring import Score, label
from cribbage.svg._drawing import Picture, picture, shape, text

BAIZE, CHALK, _RED, _BLACK = "#1f6b47", "#ffffff", "#c0182b", "#1a1a1a"
MARGIN = 16

# Outlines 20 units across, since some fonts lack the symbols and others make emoji of them.
_SUITS = {
    Suit.CLUBS: "M-1 3A4.6 4.6 0 1 1-3.6-2.6A4.6 4.6 0 1 1 3.6-2.6A4.6 4.6 0 1 1 1 3L3 10H-3Z",
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.HEARTS: "M0 9C-3 5-10 1-10-4A5 5 0 0 1 0-5A5 5 0 0 1 10-4C10 1 3 5 0 9Z",
    Suit.SPADES: "M0-10C3-6 9-3 9 2A4 4 0 0 1 1 4L3 10H-3L-1 4A4 4 0 0 1-9 2C-9-3-3-6 0-10Z",
}


def hand(cards: CardsLike, starter: CardLike | None = None, *, title: str | None = None) -> Picture:
    """Draw cards in the order given, with the starter set apart.

    >>> from cribbage import svg
    >>> "<title>jack of clubs; starter five of clubs</title>" in svg.hand("JC", "5C")
    True

    Args:
        cards: The hand.
        starter: The starter, if it has been cut.
        title: For screen readers, in place of the cards' names.

    Raises:
        HandError: A card is given twice.
    """
    held = as_cards(cards)
    cut = [] if starter is None else [as_card(starter)]
    refuse_repeats(held + cut)
    parts = [_card(card, MARGIN + 68 * place) for place, card in enumerate(held)]
    width, words = MARGIN + 68 * len(held), _in_words(held) or "no cards"
    for card in cut:
        parts += [
            _card(card, width + 20),
            text("starter", width + 50, 118, 13, CHALK, text_anchor="middle"),
        ]
        width, words = width + 88, f"{words}; starter {_in_words(cut)}"
    return picture(width + 8, 128 if cut else 116, words if title is None else title, BAIZE, parts)


def known_cards(cards: Sequence[KnownCard]) -> Picture:
    """Draw cards of which some may have only a rank."""
    parts = [_card(card, MARGIN + 68 * place) for place, card in enumerate(cards)]
    return picture(MARGIN + 68 * len(cards) + 8, 116, names(cards), BAIZE, parts)


def score(score: Score, *, title: str | None = None) -> Picture:
    """Draw a score, with the cards of each combination.

    >>> from cribbage import svg
    >>> "<title>2 points: two for his heels</title>" in svg.score(heels("JH"))
    True

    Args:
        score: What any scorer returned.
        title: For screen readers, in place of the spoken count.
    """
    items = expect(score, Score, "score").items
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
    words = f"{counted(score.total, 'point')}: {score.spoken()}" if title is None else title
    return picture(right + MARGIN, y + 22 + MARGIN, words, BAIZE, parts)


def _card(card: Card | KnownCard, x: int) -> str:
    return (
        shape("rect", x=x, y=MARGIN, width=60, height=84, rx=6, fill=CHALK)
        + text(_rank(card), x + 6, MARGIN + 23, 21, _ink(card), font_weight="bold")
        + _suit(card, x + 33, MARGIN + 54, 1.8)
    )


def chip(card: Card, x: int, y: int) -> str:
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


def _in_words(cards: Iterable[Card]) -> str:
    return ", ".join(f"{card.rank.name} of {card.suit.name}".lower() for card in cards)

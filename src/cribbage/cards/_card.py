"""A card, the deck, and the ways to name cards in an argument."""

from __future__ import annotations

from collections.abc import Iterable
from functools import total_ordering
from itertools import islice
from typing import Protocol, TypeAlias, final

import attrs

from cribbage._wording import quoted
from cribbage.cards._spelling import (
    MAX_TEXT,
    RANK_LETTERS,
    SUIT_LETTERS,
    Rank,
    Suit,
    card_index,
    read_cards,
)
from cribbage.errors import HandError, NotationError


@final
@total_ordering
@attrs.frozen(init=False, repr=False, eq=False)
class Card:
    """One of the 52 cards, from text or from a rank and a suit.

    Cards sort by :attr:`index`, and never equal a string or a number.

    >>> Card("10♦️")
    Card('TD')
    >>> Card(Rank.JACK, Suit.CLUBS).pips
    10

    Raises:
        NotationError: The text is not exactly one card.
    """

    rank: Rank
    """Ace to king."""
    suit: Suit
    """Clubs, diamonds, hearts or spades."""
    pips: int = attrs.field(init=False)
    """What the card counts: 1 for an ace, 10 for a court card."""
    index: int = attrs.field(init=False)
    """``4 * (rank - 1) + suit``, from 0 to 51: the card's place in :data:`DECK`."""
    mask: int = attrs.field(init=False)  # 1 << index, so that a set of cards is one integer
    # A hand adds up each of these keys over its cards, and looks up its points by the two sums.
    rank_key: int = attrs.field(init=False)
    suit_key: int = attrs.field(init=False)

    def __new__(cls, rank: Rank | str | Card, suit: Suit | None = None) -> Card:
        # There are only 52 instances, so identity is equality.
        if isinstance(rank, Rank) or suit is not None:
            if not (isinstance(rank, Rank) and isinstance(suit, Suit)):
                raise TypeError('give one text, as in Card("5H"), or a Rank and a Suit')
            return DECK[card_index(rank, suit)]
        return as_card(rank)

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if type(other) is Card else NotImplemented

    def __hash__(self) -> int:
        return self.index

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __str__(self) -> str:
        return _NAMES[self.index]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"


class Ranked(Protocol):
    """All that fifteens, pairs, runs and pegging ask of a card."""

    @property
    def rank(self) -> int: ...
    @property
    def pips(self) -> int: ...


CardLike: TypeAlias = Card | str
CardsLike: TypeAlias = Card | str | Iterable[Card | str]


def _make(rank: Rank, suit: Suit) -> Card:
    """Build one card of the deck."""
    pips, index = min(int(rank), 10), card_index(rank, suit)
    rank_key = 5 ** (rank - 1)  # base 5, since a hand has at most four of a rank
    suit_key = 16**suit  # a hexadecimal digit for each suit
    if rank is Rank.JACK:
        suit_key += 1 << (16 + suit)  # and above those, a bit for each jack
    card, values = object.__new__(Card), (rank, suit, pips, index, 1 << index, rank_key, suit_key)
    for name, value in zip(attrs.fields_dict(Card), values, strict=True):
        object.__setattr__(card, name, value)
    return card


DECK: tuple[Card, ...] = tuple(_make(rank, suit) for rank in Rank for suit in Suit)

_NAMES = [rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS]

# The usual spellings skip the full reader.
BY_NAME = {
    spelling: card
    for card, name in zip(DECK, _NAMES, strict=True)
    for form in (name, name.replace("T", "10"))
    for spelling in (form, form.lower(), form.capitalize())
}


_by_name = BY_NAME.__getitem__


def as_card(value: CardsLike) -> Card:
    if type(value) is Card:
        return value
    if type(value) is str and value in BY_NAME:
        return BY_NAME[value]
    cards = as_cards(value)
    if len(cards) != 1:
        raise NotationError(f"expected one card, not {len(cards)}: {quoted(names(cards))}")
    return cards[0]


def as_cards(value: CardsLike) -> list[Card]:
    """Return the cards in the order given. The caller checks for repeats."""
    if isinstance(value, str):
        if len(value) <= MAX_TEXT:
            try:
                return list(map(_by_name, value.split()))
            except KeyError:
                pass
        return [DECK[index] for index in read_cards(value)]
    if type(value) is Card:
        return [value]
    if isinstance(value, bytes | bytearray) or not hasattr(value, "__iter__"):
        raise TypeError(f"expected cards or card text, not {type(value).__name__}")
    # A 53rd card must be a repeat, so an endless iterable is refused too.
    return [item if type(item) is Card else _one(item) for item in islice(value, len(DECK) + 1)]


def _one(item: object) -> Card:
    if not isinstance(item, str):
        raise TypeError(f"expected a card or its text, not {type(item).__name__}")
    return as_card(item)


def refuse_repeats(cards: Iterable[Card]) -> None:
    seen = 0
    for card in cards:
        if seen & card.mask:
            raise HandError(f"{card} is given twice")
        seen |= card.mask


def names(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def symbol_names(cards: Iterable[Card]) -> str:
    return " ".join(str(card)[0].replace("T", "10") + "♣♦♥♠"[card.suit] for card in cards)

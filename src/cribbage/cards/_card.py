"""A card, the deck, and the ways to name cards in an argument."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from functools import lru_cache, total_ordering
from itertools import islice
from typing import Protocol, SupportsIndex, TypeAlias, final, overload

import attrs

from cribbage._checks import as_int, class_of, in_order
from cribbage._wording import quoted
from cribbage.cards._spelling import (
    MAX_TEXT,
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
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

    >>> Card("10♦️"), Card("ace_of_spades"), Card(5, "H"), Card("Jack", "Clubs")
    (Card('TD'), Card('AS'), Card('5H'), Card('JC'))
    >>> Card(Rank.JACK, Suit.CLUBS).pips
    10

    Args:
        rank: The whole card as text. Or, with a suit: a :class:`Rank`, its text, or a number from
            1 (ace) to 13 (king).
        suit: A :class:`Suit` or its text. It is never a number, since programs number the suits
            differently.

    Raises:
        NotationError: The text is not exactly one card, or there is no such rank or suit.
    """

    rank: Rank
    """Ace to king."""
    suit: Suit
    """Clubs, diamonds, hearts or spades."""
    pips: int = attrs.field(init=False)
    """What the card counts: 1 for an ace, 10 for a court card."""
    index: int = attrs.field(init=False)
    """``4 * (rank - 1) + suit``, from 0 to 51: the card's place in :data:`DECK`. It goes rank by
    rank, where many programs :ref:`go suit by suit <card-numbers>`."""
    mask: int = attrs.field(init=False)  # 1 << index, so that a set of cards is one integer
    # A hand adds up each of these keys over its cards, and looks up its points by the two sums.
    rank_key: int = attrs.field(init=False)
    suit_key: int = attrs.field(init=False)

    @overload
    def __new__(cls, rank: str | Card) -> Card: ...
    @overload
    def __new__(cls, rank: Rank | SupportsIndex | str, suit: Suit | str) -> Card: ...
    def __new__(cls, rank: SupportsIndex | str | Card, suit: Suit | str | None = None) -> Card:
        # There are only 52 instances, so identity is equality.
        if suit is not None:
            return DECK[card_index(_as_rank(rank), _as_suit(suit))]
        if isinstance(rank, Rank):
            raise TypeError('a card needs a suit too, as in Card(5, "H")')
        return as_card(rank)  # type: ignore[arg-type]  # it refuses a number

    @property
    def name(self) -> str:
        """The card in words, such as ``"ten of hearts"``."""
        return f"{self.rank.name} of {self.suit.name}".lower()

    @property
    def symbol(self) -> str:
        """The card as it is printed, such as ``"10♥"``."""
        return RANK_LETTERS[self.rank - 1].replace("T", "10") + SUIT_SYMBOLS[self.suit]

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


# A program converts the same few spellings over and over.
_rank_of, _suit_of = lru_cache(Rank), lru_cache(Suit)


def _as_rank(rank: object) -> Rank:
    if isinstance(rank, Rank):
        return rank
    if isinstance(rank, Suit) or not isinstance(rank, str | SupportsIndex):
        raise TypeError(f"a rank is a Rank, its text or a number, not {class_of(rank)}")
    return _rank_of(rank if isinstance(rank, str) else as_int(rank, "rank"))


def _as_suit(suit: object) -> Suit:
    if isinstance(suit, Suit):
        return suit
    if not isinstance(suit, str):
        raise TypeError(
            f'a suit is a Suit or its text, such as "H", not {class_of(suit)}: '
            "programs number the suits differently"
        )
    return _suit_of(suit)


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
    if isinstance(value, tuple) and len(value) == 2:  # some program's rank and suit
        raise _not_a_card(value)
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
        raise _not_a_card(value)
    # A 53rd card must be a repeat, so an endless iterable is refused too.
    return [item if type(item) is Card else _one(item) for item in islice(value, len(DECK) + 1)]


def cards_in_order(value: CardsLike, name: str) -> list[Card]:
    """Return cards whose order matters, so that a set will not do."""
    return as_cards(in_order(value, name) if isinstance(value, Set | Mapping) else value)


def _one(item: object) -> Card:
    if not isinstance(item, str):
        raise _not_a_card(item)
    return as_card(item)


def _not_a_card(value: object) -> TypeError:
    # Its attributes are no guide: some programs count ranks from 0, and some put the ace at 14.
    how = 'pass text such as "5H", or cribbage.Card(rank, suit) as in Card(5, "H")'
    if isinstance(value, SupportsIndex):
        how += ", or DECK[n] if your numbers go rank by rank from the aces"
    return TypeError(f"expected a card or its text, not {class_of(value)}; {how}")


def refuse_repeats(cards: Iterable[Card]) -> None:
    seen = 0
    for card in cards:
        if seen & card.mask:
            raise HandError(f"{card} is given twice")
        seen |= card.mask


def names(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def symbol_names(cards: Iterable[Card]) -> str:
    return " ".join(card.symbol for card in cards)

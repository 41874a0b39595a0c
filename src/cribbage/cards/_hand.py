"""A hand: a set of cards, which is also a sequence of them."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from operator import attrgetter
from typing import TYPE_CHECKING, final, overload

import attrs

from cribbage._checks import class_of, expect
from cribbage._drawing import draw_cards
from cribbage._frozen import builder
from cribbage.cards._card import Card, CardLike, CardsLike, as_card, as_cards, names, refuse_repeats
from cribbage.cards._spelling import RANK_LETTERS, refuse_quantities, scan_cards
from cribbage.errors import HandError

by_index = attrgetter("index")


class CardSequence(Sequence[Card]):
    __slots__ = ()

    if TYPE_CHECKING:
        cards: tuple[Card, ...]

    @overload
    def __getitem__(self, place: int) -> Card: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, place: int | slice) -> Card | tuple[Card, ...]:
        return self.cards[place]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def index(self, value: CardLike, start: int = 0, stop: int = sys.maxsize) -> int:
        return self.cards.index(as_card(value), start, stop)

    def count(self, value: CardLike) -> int:
        return self.cards.count(as_card(value))

    def __str__(self) -> str:
        return names(self.cards)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@final
@attrs.frozen(init=False, repr=False, eq=False, weakref_slot=False)
class Hand(CardSequence):
    """A set of cards of any size, without the starter.

    It has ``|``, ``&``, ``-`` and ``<=``, with other hands. It is also a
    :class:`~collections.abc.Sequence`, in index order. A slice is a tuple.

    >>> hand = Hand("JC 5S 5H 5D")
    >>> hand
    Hand('5D 5H 5S JC')
    >>> len(hand), "5H" in hand
    (4, True)
    >>> hand - Hand("5S 5C"), Hand("JC 5H") <= hand
    (Hand('5D 5H JC'), True)

    Raises:
        NotationError: The text does not read as cards.
        HandError: A card is given twice.
    """

    cards: tuple[Card, ...]
    """The cards, in index order."""
    # The sums of the cards' own.
    mask: int = attrs.field(init=False)
    rank_key: int = attrs.field(init=False)
    suit_key: int = attrs.field(init=False)

    def __new__(cls, cards: CardsLike = ()) -> Hand:
        return as_hand(cards)

    def add(self, cards: CardsLike) -> Hand:
        """Return a hand that has these cards too.

        >>> Hand("5H JC").add("AS")
        Hand('AS 5H JC')

        Raises:
            HandError: A card is already in the hand.
        """
        return hand_of([*self.cards, *as_cards(cards)])

    def remove(self, cards: CardsLike) -> Hand:
        """Return the hand without these cards.

        >>> Hand("AS 5H JC").remove("JC AS")
        Hand('5H')

        Raises:
            HandError: A card is not in the hand.
        """
        hand = self
        for card in as_hand(cards).cards:
            if not hand.mask & card.mask:
                raise HandError(f"{card} is not in the hand")
            hand = without(hand, card)
        return hand

    def pick(self, text: str) -> Hand:
        """Return the cards of this hand that a person means, who may have left out the suits.

        >>> Hand("5H 5S 9C KD").pick("k 5h")
        Hand('5H KD')

        Raises:
            HandError: A card is not in the hand, or a rank could mean more than one.
        """
        refuse_quantities(expect(text, str, "text"), 1)
        written = [(rank, suit) for _, rank, suit in scan_cards(text, 1)]
        picked = Hand([Card(rank, suit) for rank, suit in written if suit is not None])
        rest = self.remove(picked)
        for rank, wanted in Counter(rank for rank, suit in written if suit is None).items():
            card, held = RANK_LETTERS[rank - 1], [each for each in rest if each.rank is rank]
            if len(held) < wanted:
                missing = f"other {card}" if held else card
                raise HandError(f"there is no {missing} in the hand")
            if len(held) > wanted:
                raise HandError(f"{card} could be {' or '.join(map(str, held))}: give its suit")
            picked = picked.add(held)
        return picked

    def __contains__(self, card: CardLike) -> bool:  # type: ignore[override]
        return bool(self.mask & as_card(card).mask)

    def __or__(self, other: Hand) -> Hand:
        return self.add(other - self) if type(other) is Hand else NotImplemented

    def __and__(self, other: Hand) -> Hand:
        return self._among(other.mask) if type(other) is Hand else NotImplemented

    def __sub__(self, other: Hand) -> Hand:
        return self._among(~other.mask) if type(other) is Hand else NotImplemented

    def __le__(self, other: Hand) -> bool:
        return not self.mask & ~other.mask if type(other) is Hand else NotImplemented

    def _among(self, mask: int) -> Hand:
        return hand_of([card for card in self.cards if card.mask & mask])

    def __eq__(self, other: object) -> bool:
        return self.mask == other.mask if type(other) is Hand else NotImplemented

    def __hash__(self) -> int:
        return hash(self.mask)

    def __reduce__(self) -> tuple[type[Hand], tuple[str]]:
        return Hand, (str(self),)

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def _repr_svg_(self) -> str:
        return hand_picture(self.cards)


_new_hand: Callable[[tuple[Card, ...], int, int, int], Hand] = builder(Hand)


def as_hand(cards: CardsLike) -> Hand:
    return cards if type(cards) is Hand else hand_of(as_cards(cards))


def hand_of(cards: Sequence[Card]) -> Hand:
    mask = rank_key = suit_key = 0
    for card in cards:
        mask |= card.mask
        rank_key += card.rank_key
        suit_key += card.suit_key
    if mask.bit_count() != len(cards):
        refuse_repeats(cards)
    return _new_hand(tuple(sorted(cards, key=by_index)), mask, rank_key, suit_key)


def without(hand: Hand, card: Card) -> Hand:
    """Return the hand without a card. The caller has checked that it is there."""
    cards = [*hand.cards]
    cards.remove(card)
    return _new_hand(
        tuple(cards),
        hand.mask ^ card.mask,
        hand.rank_key - card.rank_key,
        hand.suit_key - card.suit_key,
    )


NO_CARDS = Hand()


def as_hands(hands: Iterable[CardsLike]) -> tuple[Hand, ...]:
    """Read one hand for each seat."""
    if type(hands) is not list and isinstance(hands, str | Hand | Set | Mapping):
        raise TypeError(f"hands must be a sequence indexed by seat, not {class_of(hands)}")
    return tuple([as_hand(hand) for hand in hands])


def hand_picture(
    cards: Sequence[Card], starter: Card | None = None, title: str | None = None
) -> str:
    """Draw cards, with any starter set apart. The title defaults to their names."""
    if title is None:
        title = ", ".join(card.name for card in cards) or "no cards"
        if starter:
            title += f"; starter {starter.name}"
    return draw_cards(cards, starter, title=title)

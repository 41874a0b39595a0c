"""A play: the cards of one count."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import final

import attrs

from cribbage._frozen import builder
from cribbage.cards._card import (
    DECK,
    Card,
    CardLike,
    CardsLike,
    Ranked,
    as_card,
    cards_in_order,
    refuse_repeats,
)
from cribbage.cards._hand import CardSequence
from cribbage.errors import HandError

MAX_COUNT = 31

# The rule of 31: for each count, the bits of the cards that fit on it.
_FITTING = [
    sum([card.mask for card in DECK if total + card.pips <= MAX_COUNT])
    for total in range(MAX_COUNT + 1)
]


@final
@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Play(CardSequence):
    """The cards laid since the count was last zero, in the order given.

    It is a :class:`~collections.abc.Sequence`. A slice is a tuple.

    >>> Play("4H 6D").total
    10

    Raises:
        NotationError: The text does not read as cards.
        HandError: A card is given twice, or the count passes 31.
    """

    cards: tuple[Card, ...]
    """The cards, first laid first."""
    total: int = attrs.field(init=False, eq=False)
    """The count, from 0 to 31."""
    fitting: int = attrs.field(init=False, eq=False)  # a mask of the cards that could be laid next
    # The ranks in order, one hexadecimal digit each, and then a 0 for the next card's.
    rank_key: int = attrs.field(init=False, eq=False)

    def __new__(cls, cards: CardsLike = ()) -> Play:
        if type(cards) is Play:
            return cards
        play = NEW_COUNT
        for card in cards_in_order(cards, "a play"):
            play = play.add(card)
        return play

    def accepts(self, card: CardLike) -> bool:
        """Say whether the card can be laid: it fits under 31, and is not there already.

        >>> Play("KH QD 5S").accepts("7C")
        False
        """
        return bool(self.fitting & as_card(card).mask)

    def add(self, card: CardLike) -> Play:
        """Return the play with one more card.

        >>> Play("4H 6D").add("5S")
        Play('4H 6D 5S')

        Raises:
            HandError: The play does not accept the card.
        """
        if type(card) is not Card:
            card = as_card(card)
        total = self.total + card.pips
        if not self.fitting & card.mask:
            refuse_repeats([*self.cards, card])
            raise HandError(f"{card} would take the count from {self.total} to {total}, over 31")
        fitting = (self.fitting ^ card.mask) & _FITTING[total]
        return _new_play((*self.cards, card), total, fitting, (self.rank_key + card.rank) << 4)

    def __contains__(self, card: CardLike) -> bool:  # type: ignore[override]
        return as_card(card) in self.cards

    def __reduce__(self) -> tuple[type[Play], tuple[str]]:
        return Play, (str(self),)

    def __repr__(self) -> str:
        return f"Play('{self}')"


def cards_that_fit(total: int) -> int:
    """Return a bit mask of the cards that could be laid on a count of ``total``."""
    return _FITTING[total]


def began_a_count(card: Ranked, total: int) -> bool:
    """Say whether a card was the first of its count, given the total that it made."""
    return total == card.pips


def total_of(cards: Iterable[Ranked]) -> int:
    """Return the total that some cards make, without checking that it is 31 or less."""
    return sum([card.pips for card in cards])


_new_play: Callable[[tuple[Card, ...], int, int, int], Play] = builder(Play)


NEW_COUNT = _new_play((), 0, _FITTING[0], 0)

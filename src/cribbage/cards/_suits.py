"""Harmless suits for ranks that were written without any."""

from collections.abc import Iterable, Sequence
from itertools import islice

from cribbage._checks import expect
from cribbage.cards._card import DECK, Card, as_cards
from cribbage.cards._ranks import Rank, Suit, card_index
from cribbage.cards._spelling import MISSING_SUIT, is_ranks_alone, read_ranks, words_of
from cribbage.errors import HandError, NotationError


def with_suits(ranks: str | Iterable[Rank | str]) -> tuple[Card, ...]:
    """Return cards, in order, for ranks written without suits.

    With the last card as starter there is no flush, and no nobs unless the other cards
    include all four jacks.

    >>> *hand, starter = with_suits("5-5-J-K 4")
    >>> hand_points(hand, starter)
    10

    Raises:
        NotationError: The text does not read as ranks alone.
        HandError: A rank is given more than four times.
    """
    if isinstance(ranks, str):
        return cards_for(read_ranks(ranks))
    words = [
        rank.name if isinstance(rank, Rank) else expect(rank, str, "a rank")
        for rank in islice(ranks, len(DECK) + 1)
    ]
    return with_suits(" ".join(words))


def cards_or_ranks(text: str) -> tuple[tuple[Card, ...], bool]:
    """Read typed cards, and say whether they were ranks alone, whose suits are then invented."""
    try:
        return tuple(as_cards(text)), False
    except NotationError as error:
        if is_ranks_alone(text):
            return with_suits(text), True
        if MISSING_SUIT not in str(error):
            raise
        # Bare ranks are allowed here, so the fault is a later word, or else the mixture.
        as_cards(" ".join(word for word in words_of(text) if not is_ranks_alone(word)))
        word = str(error).partition(MISSING_SUIT)[0]
        raise NotationError(f"{word}{MISSING_SUIT}; give every card's suit, or none") from None


def cards_for(ranks: Sequence[int]) -> tuple[Card, ...]:
    if not ranks:
        return ()
    # The starter is a spade. The others go round the other three suits while those last.
    cards = [DECK[card_index(ranks[-1], Suit.SPADES)]]
    for place, rank in enumerate(ranks[:-1]):
        for suit in (place % 3, (place + 1) % 3, (place + 2) % 3, 3):
            card = DECK[card_index(rank, suit)]
            if card not in cards:
                cards.append(card)
                break
        else:
            raise HandError(f"the rank {str(card)[0]} is given more than four times")
    return (*cards[1:], cards[0])

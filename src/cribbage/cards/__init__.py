"""Cards, hands, plays and their spellings. Users import the public names from ``cribbage``."""

from cribbage.cards._card import (
    BY_NAME,
    DECK,
    Card,
    CardLike,
    CardsLike,
    as_card,
    as_cards,
    names,
    refuse_repeats,
    symbol_names,
)
from cribbage.cards._hand import NO_CARDS, Hand, as_hand, as_hands, by_index, hand_of, without
from cribbage.cards._pattern import ONE_CARD
from cribbage.cards._play import MAX_COUNT, NEW_COUNT, Play, cards_that_fit
from cribbage.cards._ranks import Rank, Suit, card_index
from cribbage.cards._spelling import MAX_TEXT
from cribbage.cards._written import (
    Pack,
    Typed,
    Written,
    as_written,
    cards_for,
    read_typed,
    read_with_starter,
    read_written,
    stand_ins,
    with_suits,
    writer,
)

__all__ = [
    "BY_NAME",
    "DECK",
    "MAX_COUNT",
    "MAX_TEXT",
    "NEW_COUNT",
    "NO_CARDS",
    "ONE_CARD",
    "Card",
    "CardLike",
    "CardsLike",
    "Hand",
    "Pack",
    "Play",
    "Rank",
    "Suit",
    "Typed",
    "Written",
    "as_card",
    "as_cards",
    "as_hand",
    "as_hands",
    "as_written",
    "by_index",
    "card_index",
    "cards_for",
    "cards_that_fit",
    "hand_of",
    "names",
    "read_typed",
    "read_with_starter",
    "read_written",
    "refuse_repeats",
    "stand_ins",
    "symbol_names",
    "with_suits",
    "without",
    "writer",
]

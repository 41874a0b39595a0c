"""Cards, hands, plays and their spellings. Users import the public names from ``cribbage``."""

from cribbage.cards._card import (
    BY_NAME as BY_NAME,
    DECK as DECK,
    Card as Card,
    CardLike as CardLike,
    CardsLike as CardsLike,
    Ranked as Ranked,
    as_card as as_card,
    as_cards as as_cards,
    cards_in_order as cards_in_order,
    names as names,
    refuse_repeats as refuse_repeats,
    symbol_names as symbol_names,
)
from cribbage.cards._hand import (
    NO_CARDS as NO_CARDS,
    Hand as Hand,
    as_hand as as_hand,
    as_hands as as_hands,
    by_index as by_index,
    hand_of as hand_of,
    hand_picture as hand_picture,
    without as without,
)
from cribbage.cards._play import (
    MAX_COUNT as MAX_COUNT,
    NEW_COUNT as NEW_COUNT,
    Play as Play,
    began_a_count as began_a_count,
    cards_that_fit as cards_that_fit,
    total_of as total_of,
)
from cribbage.cards._spelling import (
    GAP_SIGNS as GAP_SIGNS,
    MAX_TEXT as MAX_TEXT,
    ONE_CARD as ONE_CARD,
    RANK_LETTERS as RANK_LETTERS,
    SUIT_SIGNS as SUIT_SIGNS,
    Rank as Rank,
    Suit as Suit,
    card_index as card_index,
    refuse_long_text as refuse_long_text,
    refuse_quantities as refuse_quantities,
    scan_cards as scan_cards,
)

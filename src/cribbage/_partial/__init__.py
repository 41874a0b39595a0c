"""Cards, hands and views of which only part is known, as in books and forums.

What is not known is averaged over or left open. It is never made up, except by ``with_suits``.
"""

from cribbage._partial._cards import (
    UNKNOWN,
    AnyCard,
    AnyCards,
    all_have_suits,
    as_held,
    check_one_pack,
    counts_of,
    first_too_many,
    holding_each,
    left_after,
    named_in,
    peg_last,
    rank_alone,
    rest_of_the_pack,
    with_known_suits,
    without_each,
)
from cribbage._partial._hand import (
    PartHand,
    Verdict,
    items_as_dicts,
    verdict_on,
    verdicts_on_counts,
)
from cribbage._partial._hints import hint_from, slips_in_the_play
from cribbage._partial._reading import (
    TypedHand,
    number_of_cards,
    read_columns,
    read_hand,
    read_known,
    read_typed_hand,
    refuse_a_shared_suit,
    with_suits,
)
from cribbage._partial._suits import (
    HandScores,
    flush_chances,
    points_by_suit,
    scores_with_each,
    suit_chances,
)
from cribbage._partial._view import Choice, Move, PartView, action_of, cards_of, move_of

__all__ = [
    "UNKNOWN",
    "AnyCard",
    "AnyCards",
    "Choice",
    "HandScores",
    "Move",
    "PartHand",
    "PartView",
    "TypedHand",
    "Verdict",
    "action_of",
    "all_have_suits",
    "as_held",
    "cards_of",
    "check_one_pack",
    "counts_of",
    "first_too_many",
    "flush_chances",
    "hint_from",
    "holding_each",
    "items_as_dicts",
    "left_after",
    "move_of",
    "named_in",
    "number_of_cards",
    "peg_last",
    "points_by_suit",
    "rank_alone",
    "read_columns",
    "read_hand",
    "read_known",
    "read_typed_hand",
    "refuse_a_shared_suit",
    "rest_of_the_pack",
    "scores_with_each",
    "slips_in_the_play",
    "suit_chances",
    "verdict_on",
    "verdicts_on_counts",
    "with_known_suits",
    "with_suits",
    "without_each",
]

"""Cards, hands and views of which only part is known, as in books and forums.

What is not known is averaged over or left open. It is never made up, except by ``with_suits``.
"""

from cribbage._partial._cards import (
    UNKNOWN as UNKNOWN,
    AnyCard as AnyCard,
    AnyCards as AnyCards,
    all_have_suits as all_have_suits,
    as_held as as_held,
    check_one_pack as check_one_pack,
    counts_of as counts_of,
    first_too_many as first_too_many,
    holding_each as holding_each,
    left_after as left_after,
    named_in as named_in,
    peg_last as peg_last,
    rank_alone as rank_alone,
    rest_of_the_pack as rest_of_the_pack,
    with_known_suits as with_known_suits,
    without_each as without_each,
)
from cribbage._partial._claims import (
    PartHand as PartHand,
    Verdict as Verdict,
    hint_from as hint_from,
    items_as_dicts as items_as_dicts,
    slips_in_the_play as slips_in_the_play,
    verdict_on as verdict_on,
    verdicts_on_counts as verdicts_on_counts,
)
from cribbage._partial._reading import (
    TypedHand as TypedHand,
    number_of_cards as number_of_cards,
    read_columns as read_columns,
    read_hand as read_hand,
    read_hand_to_count as read_hand_to_count,
    read_known as read_known,
    read_typed_hand as read_typed_hand,
    refuse_a_shared_suit as refuse_a_shared_suit,
    with_suits as with_suits,
)
from cribbage._partial._suits import (
    HandScores as HandScores,
    flush_chances as flush_chances,
    points_by_suit as points_by_suit,
    scores_with_each as scores_with_each,
    suit_chances as suit_chances,
)
from cribbage._partial._view import (
    Choice as Choice,
    Move as Move,
    PartView as PartView,
    action_of as action_of,
    cards_of as cards_of,
    move_of as move_of,
)

"""Read cards as people write them, often without their suits."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from cribbage.cards._card import BY_NAME, DECK, names
from cribbage.cards._known import KnownCard, as_known, rank_alone
from cribbage.cards._ranks import Rank, card_index
from cribbage.cards._spelling import GAP_SIGNS, MAX_TEXT, SUIT_SIGNS, refuse_quantities, scan_cards
from cribbage.errors import fault_at

_SUIT_BY_ITSELF = rf"(?i)club|diamond|heart|spade|[{GAP_SIGNS}][{''.join(SUIT_SIGNS)}](?![a-z])"


@cache
def _usual() -> dict[str, KnownCard]:
    """Return the cards by their usual spellings, which need not go through the full reader."""
    suited = {name: as_known(card) for name, card in BY_NAME.items()}
    ranks = {name[:-1]: rank_alone(card.rank) for name, card in BY_NAME.items()}
    del ranks["a"]  # it may be the English word, as in "a five"
    return suited | ranks


def read_columns(text: str, start: int = 1) -> list[tuple[int, KnownCard]]:
    """Return each card with its column, when the text's first character is in column ``start``."""
    if len(text) <= MAX_TEXT:
        usual, words = _usual(), re.finditer("[^ ,()-]+", text)
        try:
            return [(start + word.start(), usual[word[0]]) for word in words]
        except KeyError:
            refuse_quantities(text, start)
    return [
        (column, rank_alone(rank) if suit is None else as_known(DECK[card_index(rank, suit)]))
        for column, rank, suit in scan_cards(text, start)
    ]


def read_known(text: str) -> list[KnownCard]:
    """Read cards, ranks alone, or a mixture."""
    return [card for _, card in read_columns(text)]


def read_hand(text: str) -> list[KnownCard]:
    """Read cards whose suits matter, and refuse them if one suit may be meant for several."""
    cards = read_columns(text)
    refuse_a_shared_suit(text, cards)
    return [card for _, card in cards]


def refuse_a_shared_suit(
    text: str, cards: Sequence[tuple[int, KnownCard]], others: Sequence[KnownCard] = ()
) -> None:
    """Refuse "2468h" and "2, 4, 6, 8 of hearts", where the suit may be one card's or every card's.

    ``cards`` has those of the ``text``, each with its column from 1. ``others`` may add cards that
    are written elsewhere, such as the starter.
    """
    is_bare = [bool(card.rank) and card.suit is None for _, card in cards]
    if all(is_bare) or not any(is_bare):
        return
    words = words_of(text, cards)
    touches_the_next = [word[-1].isalnum() for word in words[:-1]] + [False]
    suited = [card for card in (*(card for _, card in cards), *others) if card.suit is not None]
    for place, (column, card) in enumerate(cards):
        if card.suit is None:
            continue
        first = last = place
        if re.search(_SUIT_BY_ITSELF, words[place]):  # "2 4 6 8 of hearts"
            while first and is_bare[first - 1] and not _may_be_nobs(card, suited):
                first -= 1
        elif words[place][0].lower() in SUIT_SIGNS:  # "♥AKQJ"
            while touches_the_next[last] and is_bare[last + 1]:
                last += 1
        elif not (touches_the_next[place] and _may_be_nobs(card, suited)):  # "2468h", not "23JhK"
            while first and is_bare[first - 1] and touches_the_next[first - 1]:
                first -= 1
        group = [each for _, each in cards[first : last + 1]]
        if len({each.rank for each in group}) == len(group) > 1:  # a pair cannot share a suit
            all_of_it = names(DECK[card_index(each.rank, card.suit)] for each in group)
            raise fault_at(
                column,
                f"the suit of {card} may be meant for {len(group)} cards; "
                f"if so write {all_of_it}, and if not, {names(group)}",
            )


def _may_be_nobs(card: KnownCard, suited: Sequence[KnownCard]) -> bool:
    """Say whether a card is a jack whose suit is given for nobs, by the cards that have suits."""
    suits = {each.suit for each in suited if each is not card}
    return card.rank == Rank.JACK and (not suits or card.suit in suits)


def words_of(text: str, cards: Sequence[tuple[int, KnownCard]]) -> list[str]:
    """Return the text of each card, with whatever follows it up to the next."""
    starts = [column - 1 for column, _ in cards]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]

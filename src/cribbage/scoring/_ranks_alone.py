"""Count a hand whose suits are not all known. A card without a suit makes no flush and no nobs."""

from collections.abc import Sequence
from itertools import product

from cribbage.cards import DECK, Card, Hand, Suit, card_index, hand_of
from cribbage.errors import HandError
from cribbage.rules import Rules
from cribbage.scoring._combinations import find_by_rank, find_flush, find_nobs
from cribbage.scoring._score import Score, score_of
from cribbage.scoring._show import itemise, rank_points, suit_points


def count_typed(cards: Sequence[Card], bare: int, *, crib: bool, rules: Rules) -> Score:
    """Count cards with the starter last."""
    size = rules.crib_size if crib else rules.kept
    if len(cards) != size + 1:
        raise HandError(f"give {size} cards and the starter, not {len(cards)} in all")
    return count_known(hand_of(cards[:-1]), cards[-1], bare, crib=crib)


def count_known(hand: Hand, starter: Card | None, bare: int, *, crib: bool) -> Score:
    """Count what is certain, even before the cut."""
    if starter is not None and not bare & (hand.mask | starter.bit):
        return itemise(hand, starter, crib)
    items = find_by_rank(hand.add(starter or ()).cards)
    if starter is not None and starter.bit & bare:
        starter = None
    if not hand.mask & bare:
        items += find_flush(hand.cards, starter, crib=crib)
    if starter is not None:
        items += find_nobs([card for card in hand if not card.bit & bare], starter)
    return score_of(items)


def possible_totals(hand: Hand, starter: Card | None, bare: int, *, crib: bool) -> set[int]:
    """Return every total that some choice of the missing suits would give."""
    choices = [
        [DECK[card_index(card.rank, suit)] for suit in Suit] if card.bit & bare else [card]
        for card in ([*hand] if starter is None else [*hand, starter])
    ]
    suited = (cards for cards in product(*choices) if len(set(cards)) == len(cards))
    if starter is None:
        return {count_known(hand_of(cards), None, 0, crib=crib).total for cards in suited}
    by_rank = rank_points([cards[0].rank for cards in choices])
    return {by_rank + suit_points(hand_of(cards[:-1]), crib)[cards[-1].suit] for cards in suited}

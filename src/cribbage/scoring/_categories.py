"""Score one category at a time, for a hand of any size up to eight."""

from cribbage._checks import as_flag
from cribbage.cards import Card, CardLike, CardsLike, Hand, as_card, as_hand
from cribbage.errors import HandError
from cribbage.scoring._combinations import (
    find_fifteens,
    find_flush,
    find_heels,
    find_nobs,
    find_pairs,
    find_runs,
)
from cribbage.scoring._score import Score, score_of

LARGEST_HAND = 8


def fifteens(hand: CardsLike, starter: CardLike | None = None) -> Score:
    """Score 2 for each set of cards that adds to fifteen.

    >>> fifteens("5H 5D KS", "JC").total
    8

    Raises:
        HandError: A card is given twice, or the hand has more than eight.
    """
    return score_of(find_fifteens(_together(hand, starter)))


def pairs(hand: CardsLike, starter: CardLike | None = None) -> Score:
    """Score 2 for each pair, so 6 for three of a rank and 12 for four.

    >>> pairs("5H 5D 5S JC").total
    6

    Raises:
        HandError: A card is given twice, or the hand has more than eight.
    """
    return score_of(find_pairs(_together(hand, starter)))


def runs(hand: CardsLike, starter: CardLike | None = None) -> Score:
    """Score 1 a card for each run of three or more that is not part of a longer one.

    >>> runs("3C 3D 4H 4S", "5C").total
    12

    Raises:
        HandError: A card is given twice, or the hand has more than eight.
    """
    return score_of(find_runs(_together(hand, starter)))


def flush(hand: CardsLike, starter: CardLike | None = None, *, crib: bool = False) -> Score:
    """Score 1 a card for a hand of three or more in one suit, and 1 more if the starter matches.

    A crib scores only if the starter matches.

    >>> flush("2H 4H 6H 8H", "KS").total, flush("2H 4H 6H 8H", "KS", crib=True).total
    (4, 0)

    Raises:
        HandError: A card is given twice, or the hand has more than eight.
    """
    card = None if starter is None else as_card(starter)
    return score_of(find_flush(_checked(hand, card).cards, card, crib=as_flag(crib, "crib")))


def nobs(hand: CardsLike, starter: CardLike) -> Score:
    """Score 1 for holding the jack of the starter's suit.

    >>> nobs("2C 4D 6H JS", "9S").total
    1

    Raises:
        HandError: A card is given twice, or the hand has more than eight.
    """
    card = as_card(starter)
    return score_of(find_nobs(_checked(hand, card).cards, card))


def heels(starter: CardLike) -> Score:
    """Score the dealer's 2 for a jack as starter.

    >>> heels("JH").spoken()
    'two for his heels'

    Raises:
        NotationError: The text is not exactly one card.
    """
    return score_of(find_heels(as_card(starter)))


def check_starter(hand: Hand, starter: Card) -> None:
    if starter in hand:
        raise HandError(f"{starter} is given twice: the starter cannot be in the hand")


def _checked(cards: CardsLike, starter: Card | None) -> Hand:
    hand = as_hand(cards)
    if len(hand) > LARGEST_HAND:
        raise HandError(f"a hand has at most {LARGEST_HAND} cards, not {len(hand)}")
    if starter is not None:
        check_starter(hand, starter)
    return hand


def _together(hand: CardsLike, starter: CardLike | None) -> tuple[Card, ...]:
    if starter is None:
        return _checked(hand, None).cards
    card = as_card(starter)
    return _checked(hand, card).add(card).cards

"""Score a hand or crib, whole or by one category.

Fifteens, pairs and runs depend on ranks alone; flush and nobs on suits and jacks alone. So what
the rules gave for each shape of hand is kept in small tables, which are filled on demand.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from operator import itemgetter, ne
from typing import cast

import attrs

from cribbage._checks import as_flag, expect
from cribbage.cards import (
    DECK,
    Card,
    CardLike,
    CardsLike,
    Hand,
    Rank,
    Suit,
    as_card,
    as_cards,
    as_hand,
    by_index,
    hand_of,
)
from cribbage.errors import HandError
from cribbage.rules import STANDARD, Rules
from cribbage.scoring._combinations import (
    find_by_rank,
    find_by_suit,
    find_fifteens,
    find_flush,
    find_heels,
    find_nobs,
    find_pairs,
    find_runs,
)
from cribbage.scoring._score import Score, ScoreKind, item_of, new_score, score_of

# An item, with a way to pick its cards out of any sorted cards of the same ranks.
_Pattern = tuple[ScoreKind, Callable[[Sequence[Card]], tuple[Card, ...]], int]

_PATTERNS: dict[int, tuple[_Pattern, ...]] = {}
_RANK_POINTS: dict[int, int] = {}
# For each hand's suit key, the points with a starter of each suit, and last with none.
_HAND_SUIT_POINTS: dict[int, tuple[int, ...]] = {}
_CRIB_SUIT_POINTS: dict[int, tuple[int, ...]] = {}

_ONE_OF_EACH_SUIT = as_cards("AC AD AH AS")
_ONE_OF_EACH_RANK = {int(card.rank): card for card in DECK}

LARGEST_HAND = 8


@attrs.frozen
class _NoStarter:
    """What the tables are asked with before the cut, so that one lookup serves both cases."""

    mask: int = 0
    rank_key: int = 0
    suit: int = len(Suit)


_NO_STARTER = cast(Card, _NoStarter())


def score_hand(hand: CardsLike, starter: CardLike | None, *, rules: Rules = STANDARD) -> Score:
    """Count a hand with the starter, item by item. Before the cut, write ``None`` for the starter.

    >>> score_hand("4C 5D 6H JS", "2S").spoken()
    'fifteen two, fifteen four, a run of three is seven, and one for his nobs is eight'
    >>> score_hand("4C 5D 6H JS", None).total
    7

    Raises:
        NotationError: Text does not read as cards.
        HandError: A card is given twice, or the hand is not of the size that the rules give.
    """
    hand, cut = as_hand(hand), _NO_STARTER if starter is None else as_card(starter)
    if rules is not STANDARD or len(hand.cards) != 4 or hand.mask & cut.mask:
        _check(hand, cut, rules, False)
    return itemise(hand, cut, False)


def score_crib(hand: CardsLike, starter: CardLike | None, *, rules: Rules = STANDARD) -> Score:
    """Count a crib with the starter, item by item. Its flush must include the starter.

    Before the cut, write ``None`` for the starter. There is no flush then.

    >>> score_crib("2H 4H 6H 8H", "KS").total
    0

    Raises:
        NotationError: Text does not read as cards.
        HandError: A card is given twice, or the crib is not of the size that the rules give.
    """
    hand, cut = as_hand(hand), _NO_STARTER if starter is None else as_card(starter)
    _check(hand, cut, rules, True)
    return itemise(hand, cut, True)


def hand_points(hand: CardsLike, starter: CardLike | None, *, rules: Rules = STANDARD) -> int:
    """Return the total of :func:`score_hand`, faster.

    >>> hand_points("5H 5D 5S JC", "5C"), hand_points("5H 5D 5S JC", None)
    (29, 14)

    Raises:
        NotationError: Text does not read as cards.
        HandError: A card is given twice, or the hand is not of the size that the rules give.
    """
    # Written out, since each further call would add a quarter to the time.
    if type(starter) is not Card:
        starter = _NO_STARTER if starter is None else as_card(starter)
    if type(hand) is not Hand:
        if type(hand) is not str and (points := _four_cards(hand, starter, rules, False)) >= 0:
            return points
        hand = hand_of(as_cards(hand))
    if (
        len(hand.cards) != (4 if rules is STANDARD else _size(rules, False))
        or hand.mask & starter.mask
    ):
        _check(hand, starter, rules, False)
    try:
        return (
            _RANK_POINTS[hand.rank_key + starter.rank_key]
            + _HAND_SUIT_POINTS[hand.suit_key][starter.suit]
        )
    except KeyError:
        return _points(hand, starter, False)


def crib_points(hand: CardsLike, starter: CardLike | None, *, rules: Rules = STANDARD) -> int:
    """Return the total of :func:`score_crib`, faster.

    >>> crib_points("2H 4H 6H 8H", "KH")
    5

    Raises:
        NotationError: Text does not read as cards.
        HandError: A card is given twice, or the crib is not of the size that the rules give.
    """
    # As hand_points, and written out for the same reason.
    if type(starter) is not Card:
        starter = _NO_STARTER if starter is None else as_card(starter)
    if type(hand) is not Hand:
        if type(hand) is not str and (points := _four_cards(hand, starter, rules, True)) >= 0:
            return points
        hand = hand_of(as_cards(hand))
    if (
        len(hand.cards) != (4 if rules is STANDARD else _size(rules, True))
        or hand.mask & starter.mask
    ):
        _check(hand, starter, rules, True)
    try:
        return (
            _RANK_POINTS[hand.rank_key + starter.rank_key]
            + _CRIB_SUIT_POINTS[hand.suit_key][starter.suit]
        )
    except KeyError:
        return _points(hand, starter, True)


def _four_cards(cards: CardsLike, starter: Card, rules: Rules, crib: bool) -> int:
    """Look up a list of four different cards without building a Hand, or else return -1."""
    if type(cards) is not list and type(cards) is not tuple:
        return -1
    try:
        a, b, c, d = cards
        if (
            type(a) is type(b) is type(c) is type(d) is Card
            # These two chains compare each of the ten pairs of cards, faster than a set would.
            and a is not b is not c is not d is not starter is not a
            and a is not c is not starter is not b is not d is not a
            and (rules is STANDARD or _size(rules, crib) == 4)
        ):
            ranks = a.rank_key + b.rank_key + c.rank_key + d.rank_key + starter.rank_key
            suits = a.suit_key + b.suit_key + c.suit_key + d.suit_key
            table = _CRIB_SUIT_POINTS if crib else _HAND_SUIT_POINTS
            return _RANK_POINTS[ranks] + table[suits][starter.suit]
    except (KeyError, ValueError):  # a table is not filled yet, or there are not four
        pass
    return -1


def itemise(hand: Hand, starter: Card, crib: bool) -> Score:
    """Return the score of a hand or crib, without checking its cards."""
    cut = None if starter is _NO_STARTER else starter
    cards = sorted((*hand.cards, cut), key=by_index) if cut else hand.cards
    key = hand.rank_key + starter.rank_key
    patterns = _PATTERNS.get(key)
    if patterns is None:
        patterns = _PATTERNS[key] = tuple(
            (item.kind, itemgetter(*map(cards.index, item.cards)), item.points)
            for item in find_by_rank(cards)
        )
    items = []
    for kind, pick, points in patterns:  # a comprehension would cost a call
        items.append(item_of(kind, pick(cards), points))
    if _by_starter(hand, crib)[starter.suit]:
        items += find_by_suit(hand.cards, cut, crib=crib)
    return new_score(tuple(items))


@cache
def rank_sets(size: int) -> tuple[tuple[int, ...], ...]:
    """Return every combination of ranks that ``size`` cards can have, each in order."""
    ranks = range(Rank.ACE, Rank.KING + 1)
    return tuple(filter(in_one_pack, combinations_with_replacement(ranks, size)))


def in_one_pack(ranks: Sequence[int]) -> bool:
    """Say whether sorted ranks have no five alike."""
    return all(map(ne, ranks, ranks[len(Suit) :]))


def rank_points(ranks: Sequence[int]) -> int:
    """Return the points for the fifteens, pairs and runs of any cards of these ranks."""
    key = sum([_ONE_OF_EACH_RANK[rank].rank_key for rank in ranks])
    if key not in _RANK_POINTS:
        cards = [_ONE_OF_EACH_RANK[rank] for rank in sorted(ranks)]
        _RANK_POINTS[key] = score_of(find_by_rank(cards)).total
    return _RANK_POINTS[key]


@cache
def rank_row(ranks: tuple[int, ...], more: int) -> bytes:
    """Return the points for fifteens, pairs and runs of ``ranks`` with each set of ``more`` ranks.

    The entry is 0 where the two together would need a fifth card of one rank.
    """
    hands = (sorted(ranks + others) for others in rank_sets(more))
    return bytes([rank_points(hand) if in_one_pack(hand) else 0 for hand in hands])


def suit_points(hand: Hand, crib: bool) -> tuple[int, ...]:
    """Return the points for a flush and nobs, with a starter of each suit."""
    return _by_starter(hand, crib)[: len(Suit)]


def _by_starter(hand: Hand, crib: bool) -> tuple[int, ...]:
    table = _CRIB_SUIT_POINTS if crib else _HAND_SUIT_POINTS
    points = table.get(hand.suit_key)
    if points is None:
        points = table[hand.suit_key] = tuple(
            score_of(find_by_suit(hand.cards, starter, crib=crib)).total
            for starter in (*_ONE_OF_EACH_SUIT, None)
        )
    return points


def _points(hand: Hand, starter: Card, crib: bool) -> int:
    points = _RANK_POINTS.get(hand.rank_key + starter.rank_key)
    if points is None:
        cards = hand.cards if starter is _NO_STARTER else (*hand.cards, starter)
        points = rank_points([card.rank for card in cards])
    return points + _by_starter(hand, crib)[starter.suit]


def _size(rules: Rules, crib: bool) -> int:
    if type(rules) is not Rules:
        expect(rules, Rules, "rules")
    return rules.crib_size if crib else rules.kept


def _check(hand: Hand, starter: Card, rules: Rules, crib: bool) -> None:
    size = _size(rules, crib)
    if len(hand.cards) != size:
        what = "crib" if crib else "hand"
        raise HandError(f"a {what} has {size} cards besides the starter, not {len(hand)}")
    if hand.mask & starter.mask:
        check_starter(hand, starter)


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


def nobs(hand: CardsLike, starter: CardLike | None) -> Score:
    """Score 1 for holding the jack of the starter's suit.

    >>> nobs("2C 4D 6H JS", "9S").total
    1

    Raises:
        HandError: A card is given twice, or the hand has more than eight.
    """
    card = None if starter is None else as_card(starter)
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

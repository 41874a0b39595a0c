"""The rules of the show, one function for each thing that scores.

Cards arrive checked and in index order. Every other scorer derives from these.
"""

from collections.abc import Sequence
from itertools import combinations, product

from cribbage.cards import Card, Rank, by_index
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._score import ScoreItem, item_of

SHORTEST_RUN = 3
SMALLEST_FLUSH = 3


def find_fifteens(cards: Sequence[Card]) -> list[ScoreItem]:
    """Two for each set of cards that adds to fifteen."""
    sets: list[tuple[int, tuple[Card, ...]]] = [(0, ())]
    for card in cards:
        pips = card.pips
        sets += [(total + pips, (*chosen, card)) for total, chosen in sets if total + pips <= 15]
    found = [chosen for total, chosen in sets if total == 15]
    return [item_of(ScoreKind.FIFTEEN, chosen, 2) for chosen in sorted(found, key=len)]


def find_pairs(cards: Sequence[Card]) -> list[ScoreItem]:
    """Two for each two cards of one rank."""
    return [
        item_of(ScoreKind.PAIR, (a, b), 2) for a, b in combinations(cards, 2) if a.rank is b.rank
    ]


def find_runs(cards: Sequence[Card]) -> list[ScoreItem]:
    """One a card for each way to take a whole stretch of three or more ranks."""
    stretches: list[list[list[Card]]] = []
    previous = -1
    for card in cards:
        if card.rank == previous:
            stretches[-1][-1].append(card)
        elif card.rank == previous + 1:
            stretches[-1].append([card])
        else:
            stretches.append([[card]])
        previous = card.rank
    return [
        item_of(ScoreKind.RUN, run, len(run))
        for stretch in stretches
        if len(stretch) >= SHORTEST_RUN
        for run in product(*stretch)
    ]


def find_flush(hand: Sequence[Card], starter: Card | None, *, crib: bool) -> list[ScoreItem]:
    """One a card for a hand of one suit. The starter may join it, and in the crib it must."""
    if len(hand) < SMALLEST_FLUSH or len({card.suit for card in hand}) > 1:
        return []
    if starter is not None and starter.suit is hand[0].suit:
        hand = sorted([*hand, starter], key=by_index)
    elif crib:
        return []
    return [item_of(ScoreKind.FLUSH, tuple(hand), len(hand))]


def find_nobs(hand: Sequence[Card], starter: Card) -> list[ScoreItem]:
    """One for the jack of the starter's suit."""
    return [
        item_of(ScoreKind.NOBS, (card,), 1)
        for card in hand
        if card.suit is starter.suit and card.rank is Rank.JACK
    ]


def find_heels(starter: Card) -> list[ScoreItem]:
    """Two for a jack as starter."""
    return [item_of(ScoreKind.HEELS, (starter,), 2)] if starter.rank is Rank.JACK else []


def find_by_rank(cards: Sequence[Card]) -> list[ScoreItem]:
    return find_fifteens(cards) + find_pairs(cards) + find_runs(cards)


def find_by_suit(hand: Sequence[Card], starter: Card, *, crib: bool) -> list[ScoreItem]:
    return find_flush(hand, starter, crib=crib) + find_nobs(hand, starter)

"""The rules of the show, one function for each thing that scores.

Cards arrive checked and lowest first. Every other scorer derives from these.
"""

from collections.abc import Sequence
from itertools import combinations, product

from cribbage.cards import Card, Rank, Ranked, by_index
from cribbage.scoring._score import ScoreItem, ScoreKind, item_of

SHORTEST_RUN = 3
SMALLEST_FLUSH = 3
NOBS = 1


def find_fifteens(cards: Sequence[Ranked]) -> list[ScoreItem]:
    """Two for each set of cards that adds to fifteen."""
    sets: list[tuple[int, tuple[Ranked, ...]]] = [(0, ())]
    for card in cards:
        pips = card.pips
        sets += [(total + pips, (*chosen, card)) for total, chosen in sets if total + pips <= 15]
    found = [chosen for total, chosen in sets if total == 15]
    return [item_of(ScoreKind.FIFTEEN, chosen, 2) for chosen in sorted(found, key=len)]


def find_pairs(cards: Sequence[Ranked]) -> list[ScoreItem]:
    """Two for each two cards of one rank."""
    return [
        item_of(ScoreKind.PAIR, (a, b), 2) for a, b in combinations(cards, 2) if a.rank == b.rank
    ]


def find_runs(cards: Sequence[Ranked]) -> list[ScoreItem]:
    """One a card for each way to take a whole stretch of three or more ranks."""
    stretches: list[list[list[Ranked]]] = []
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
    """One a card for a hand of one suit."""
    if len({card.suit for card in hand}) != 1:
        return []
    with_starter = starter is not None and starter.suit is hand[0].suit
    points = flush_points(len(hand), with_starter=with_starter, crib=crib)
    cards = sorted([*hand, starter], key=by_index) if starter and with_starter else hand
    return [item_of(ScoreKind.FLUSH, tuple(cards), points)] if points else []


def flush_points(size: int, *, with_starter: bool, crib: bool) -> int:
    """The starter may join ``size`` cards of one suit, and in the crib it must."""
    if size < SMALLEST_FLUSH or (crib and not with_starter):
        return 0
    return size + 1 if with_starter else size


def find_nobs(hand: Sequence[Card], starter: Card | None) -> list[ScoreItem]:
    """One for the jack of the starter's suit."""
    return [
        item_of(ScoreKind.NOBS, (card,), NOBS)
        for card in hand
        if starter and card.suit is starter.suit and card.rank is Rank.JACK
    ]


def find_heels(starter: Ranked) -> list[ScoreItem]:
    """Two for a jack as starter."""
    return [item_of(ScoreKind.HEELS, (starter,), 2)] if starter.rank == Rank.JACK else []


def find_by_rank(cards: Sequence[Ranked]) -> list[ScoreItem]:
    return find_fifteens(cards) + find_pairs(cards) + find_runs(cards)


def find_by_suit(hand: Sequence[Card], starter: Card | None, *, crib: bool) -> list[ScoreItem]:
    return find_flush(hand, starter, crib=crib) + find_nobs(hand, starter)

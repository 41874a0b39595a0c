"""Every total that a hand could have, when some of its suits or cards are not known."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from cribbage.cards import DECK, UNKNOWN, Card, KnownCard, Rank, Suit, rank_alone, with_known_suits
from cribbage.rules import BEST_HAND, NO_HAND_MAKES
from cribbage.scoring._combinations import find_flush, find_nobs
from cribbage.scoring._known import score_known
from cribbage.scoring._show import rank_points, rank_sets

_MOST_TRIED = 3  # unknown cards. More of them could make nearly any total.


def every_total(size: int) -> set[int]:
    """Return the totals that some hand of ``size`` cards makes with a starter."""
    return set(range(BEST_HAND[size] + 1)).difference(NO_HAND_MAKES[size])


def possible_totals(
    hand: Sequence[KnownCard],
    starter: KnownCard | None,
    *,
    crib: bool,
    elsewhere: Sequence[KnownCard] = (),
) -> set[int]:
    """Return the totals that a hand could have, given the cards ``elsewhere`` in the deal.

    If only suits are missing, the set is exact. If whole cards are, it may have a few too many.
    """
    cards = [*hand, starter] if starter else [*hand]
    unknown, ranks = cards.count(UNKNOWN), [card.rank for card in cards if card.rank]
    if unknown > _MOST_TRIED:
        sure = score_known(hand, starter, crib=crib).total
        return {total for total in every_total(len(hand)) if total >= sure}
    seen = Counter([card.rank for card in (*cards, *elsewhere)])
    by_rank = {
        rank_points([*ranks, *drawn])
        for drawn in rank_sets(unknown)
        if all(seen[rank] + drawn.count(rank) <= len(Suit) for rank in drawn)
    }
    by_suit = set(map(sum, points_by_suit(hand, starter, crib, elsewhere)))
    return {points + more for points in by_rank for more in by_suit} & every_total(len(hand))


def points_by_suit(
    hand: Sequence[KnownCard], starter: KnownCard | None, crib: bool, elsewhere: Sequence[KnownCard]
) -> set[tuple[int, int]]:
    """Return the points for a flush and for nobs, in each way that they could go together."""
    # For these, an unknown card is either a jack or of some spare rank that is not in the hand.
    cards = [*hand, starter] if starter else [*hand]
    ranks = [card.rank for card in cards]
    spare = [rank_alone(rank) for rank in Rank if rank not in (*ranks, Rank.JACK)]
    taken = with_known_suits([*cards, *(c for c in elsewhere if rank_alone(c.rank) not in spare)])
    if starter is UNKNOWN:
        starter = spare.pop()
    known, unknown = [card for card in hand if card.rank], hand.count(UNKNOWN)
    hands = [known + spare[:unknown]]
    if unknown:
        hands.append([*known, rank_alone(Rank.JACK), *spare[: unknown - 1]])
    totals: set[tuple[int, int]] = set()
    for filled in hands:
        for cut in _could_be(starter, taken) if starter else [None]:
            totals |= _flushes_and_nobs(filled, cut, taken, crib)
    return totals


def _flushes_and_nobs(
    hand: Sequence[KnownCard], starter: Card | None, taken: list[Card], crib: bool
) -> set[tuple[int, int]]:
    """Return the points for a flush and for nobs, with each way to give the hand suits."""
    hands: list[tuple[Card, ...]] = [()]
    for known, copies in Counter(hand).items():
        ways = list(combinations([c for c in _could_be(known, taken) if c is not starter], copies))
        longer = (cards + more for cards in hands for more in ways)
        # Hands with the same suits and jacks score alike, so one of them is enough.
        hands = list({sum([card.suit_key for card in each]): each for each in longer}.values())
    totals = set()
    for cards in hands:
        flush = sum([item.points for item in find_flush(cards, starter, crib=crib)])
        nobs = sum([item.points for item in find_nobs(cards, starter)]) if starter else 0
        totals.add((flush, nobs))
    return totals


def _could_be(known: KnownCard, taken: list[Card]) -> list[Card]:
    """Return the real cards that a card could be, given that those ``taken`` are elsewhere."""
    if known.card:
        return [known.card]
    return [card for card in DECK if card.mask & known.mask and card not in taken]

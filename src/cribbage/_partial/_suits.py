"""What flush and nobs may come to, and with what chance, when some suits are not known.

A card without its suit is equally likely to be any card of its rank that is not *named*, which is
to say seen with its suit. ``named`` is a bit mask of those.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from cribbage._partial._cards import AnyCard, AnyCards, all_have_suits, with_known_suits
from cribbage.cards import DECK, Card, Rank, Suit, card_index, hand_of
from cribbage.scoring import NOBS, flush_points, rank_row, suit_points

# By the four bits of the suits that a card could be: its chance of being each.
_EQUALLY = [
    tuple([(suits >> suit & 1) / max(1, suits.bit_count()) for suit in Suit]) for suits in range(16)
]
_SUITS = len(Suit)  # which is slow to ask each time
_ROUNDING = 1e-12


def suit_chances(card: AnyCard, named: int) -> tuple[float, ...]:
    """Return the chance that a card, whose rank is known, is of each suit."""
    could_be = card.mask & ~named if card.suit is None else card.mask
    return _EQUALLY[could_be >> card_index(card.rank, 0)]


def flush_chances(cards: Sequence[AnyCard], named: int) -> list[float]:
    """Return the chance that the cards are all of each suit."""
    if len({card.rank for card in cards}) < len(cards):
        return [0.0] * _SUITS
    together = [1.0] * _SUITS
    for card in cards:
        together = list(map(mul, together, suit_chances(card, named)))
    return together


def points_by_suit(
    hand: Sequence[AnyCard], starter: AnyCard | None, named: int, *, crib: bool
) -> list[tuple[int, int, float]]:
    """Return (points for a flush, points for nobs, chance) for each way that the two may go.

    Every rank is known. ``starter`` is None before the cut.
    """
    longer = flush_points(len(hand), with_starter=True, crib=crib)
    shorter = flush_points(len(hand), with_starter=False, crib=crib)
    jacks = [card for card in hand if card.rank == Rank.JACK]
    ways: dict[tuple[int, int], float] = defaultdict(float)
    for cut, share in _could_be(starter, named):
        taken = named | cut.mask if cut else named
        flushes = flush_chances(hand, taken)
        with_the_cut = flushes[cut.suit] if cut else 0
        only_nobs = 0.0
        if cut and jacks:
            only_nobs = sum([suit_chances(jack, taken)[cut.suit] for jack in jacks]) - with_the_cut
        ways[longer, NOBS if jacks else 0] += share * with_the_cut
        ways[shorter, 0] += share * (sum(flushes) - with_the_cut)
        ways[0, NOBS] += share * only_nobs
        ways[0, 0] += share * (1 - sum(flushes) - only_nobs)
    return [(flush, nobs, chance) for (flush, nobs), chance in ways.items() if chance > _ROUNDING]


def _could_be(card: AnyCard | None, named: int) -> list[tuple[Card | None, float]]:
    """Return each real card that ``card`` could be, with its chance."""
    if card is None:
        return [(None, 1)]
    shares = enumerate(suit_chances(card, named))
    return [(DECK[card_index(card.rank, suit)], share) for suit, share in shares if share]


class HandScores(NamedTuple):
    """A hand's score with each card that could be cut.

    A starter comes more than once if the score depends on a suit that is not known.
    """

    starters: AnyCards
    points: tuple[int, ...]
    chances: tuple[float, ...]  # of those points, given that starter

    @property
    def distribution(self) -> dict[int, float]:
        """How many of the cuts give each number of points, on average; the lowest first."""
        cuts: dict[int, float] = defaultdict(int)
        for points, chance in zip(self.points, self.chances, strict=True):
            cuts[points] += chance
        return dict(sorted(cuts.items()))


def scores_with_each(hand: AnyCards, starters: AnyCards, named: int) -> HandScores:
    """Return the scores of our own sorted ``hand`` with each of the ``starters``.

    A hand that lacks a suit is taken to be no flush, since its holder would have said so.
    """
    by_rank = rank_row(tuple([int(card.rank) for card in hand]), 1)
    may_flush, real = all_have_suits(hand), with_known_suits(starters)
    if may_flush and len(real) == len(starters):
        by_suit = suit_points(hand_of(with_known_suits(hand)), False)
        points = [by_rank[card.rank - 1] + by_suit[card.suit] for card in real]
        return HandScores(starters, tuple(points), (1,) * len(real))
    ways = {each: points_by_suit(hand, each, named, crib=False) for each in set(starters)}
    scores = [
        (starter, by_rank[starter.rank - 1] + (flush + nobs if may_flush else nobs), chance)
        for starter in starters
        for flush, nobs, chance in ways[starter]
    ]
    return HandScores(*zip(*scores, strict=True))

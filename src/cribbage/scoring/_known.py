"""Score cards that are only partly known. A card without a suit makes no flush and no nobs."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import attrs

from cribbage.cards import (
    UNKNOWN,
    Card,
    KnownCard,
    by_index,
    cards_for,
    stand_ins,
    total_of,
    with_known_suits,
)
from cribbage.scoring._combinations import find_flush, find_heels, find_nobs
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._pegging import peg_last_laid
from cribbage.scoring._score import Score, ScoreItem, in_rows, item_of, score_of
from cribbage.scoring._show import items_by_rank, rank_points


class KnownItem(NamedTuple):
    """A :class:`ScoreItem` whose cards may lack their suits."""

    kind: ScoreKind
    cards: tuple[KnownCard, ...]
    points: int
    places: tuple[int, ...]  # its cards' indexes in the score's, which tell one bare 5 from another


@attrs.frozen
class KnownScore:
    """A :class:`Score` whose cards may lack their suits. ``str`` lists its items."""

    cards: tuple[KnownCard, ...] = ()
    items: tuple[KnownItem, ...] = ()

    @classmethod
    def of(
        cls, items: Iterable[ScoreItem], real: Sequence[Card] = (), known: Sequence[KnownCard] = ()
    ) -> Self:
        """Return a score of items that were scored on stand-ins: ``real[n]`` for ``known[n]``."""
        found = []
        for item in items:
            places = tuple(map(real.index, item.cards))
            cards = tuple([known[place] for place in places])
            found.append(KnownItem(item.kind, cards, item.points, places))
        return cls(tuple(known), tuple(found))

    @property
    def total(self) -> int:
        return sum([item.points for item in self.items])

    def and_then(self, more: "KnownScore") -> "KnownScore":
        """Add a further score of the same cards, such as the go after a card's own points."""
        return KnownScore(self.cards, self.items + more.items)

    def with_stand_ins(self) -> Score:
        """Return it as a public :class:`Score`, with a suit made up for each card that has none."""
        real = stand_ins(self.cards)
        return score_of(
            item_of(item.kind, tuple([real[place] for place in item.places]), item.points)
            for item in self.items
        )

    def as_list(self) -> list[dict[str, Any]]:
        return [
            {"kind": item.kind.value, "cards": list(map(str, item.cards)), "points": item.points}
            for item in self.items
        ]

    def __str__(self) -> str:
        return in_rows(self.items)


def score_known(hand: Sequence[KnownCard], starter: KnownCard | None, *, crib: bool) -> KnownScore:
    """Return the points that a hand is sure to score. ``starter`` is None before the cut."""
    known = [card for card in (*hand, starter) if card and card is not UNKNOWN]
    real = stand_ins(known)
    items = items_by_rank(sorted(real, key=by_index), sum([card.rank_key for card in real]))
    items += _flush(sorted(hand), starter, crib) + _nobs(hand, starter)
    return KnownScore.of(items, real, known)


def points_known(hand: Sequence[KnownCard], starter: KnownCard) -> int:
    """Return a hand's total from :func:`score_known`, faster. Every rank is known."""
    return rank_points([card.rank for card in (*hand, starter)]) + _by_suit(hand, starter)


def points_with_each(hand: Sequence[KnownCard], starters: Sequence[KnownCard]) -> tuple[int, ...]:
    """Return the hand's :func:`points_known` with each of the starters, faster than one by one."""
    ranks = [card.rank for card in hand]
    by_rank = {rank: rank_points([*ranks, rank]) for rank in {each.rank for each in starters}}
    one_of_each_suit = {each.suit: each for each in starters}
    by_suit = {suit: _by_suit(hand, starter) for suit, starter in one_of_each_suit.items()}
    return tuple([by_rank[each.rank] + by_suit[each.suit] for each in starters])


def flush_points(hand: Sequence[KnownCard], starter: KnownCard, *, crib: bool) -> int:
    return sum([item.points for item in _flush(hand, starter, crib)])


def nobs_points(hand: Sequence[KnownCard], starter: KnownCard) -> int:
    return sum([item.points for item in _nobs(hand, starter)])


def peg_known(play: Sequence[KnownCard]) -> KnownScore:
    """Return what the last card of a count pegs, without any go."""
    real = cards_for([card.rank for card in play])
    return KnownScore.of(peg_last_laid(real, total_of(real)).items, real, play)


def heels_known(starter: KnownCard) -> KnownScore:
    real = cards_for([starter.rank])
    return KnownScore.of(find_heels(real[0]), real, [starter])


def _by_suit(hand: Sequence[KnownCard], starter: KnownCard) -> int:
    return sum([item.points for item in _flush(hand, starter, False) + _nobs(hand, starter)])


def _flush(hand: Sequence[KnownCard], starter: KnownCard | None, crib: bool) -> list[ScoreItem]:
    suited = with_known_suits(hand)
    if len(suited) < len(hand):
        return []
    return find_flush(suited, starter.card if starter else None, crib=crib)


def _nobs(hand: Sequence[KnownCard], starter: KnownCard | None) -> list[ScoreItem]:
    return find_nobs(with_known_suits(hand), starter.card) if starter and starter.card else []

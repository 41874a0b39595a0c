"""What is known of a card: all of it, its rank alone, or nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import final

import attrs

from cribbage.cards._card import DECK, Card
from cribbage.cards._ranks import RANK_LETTERS, Rank, Suit
from cribbage.errors import HandError


@final
@attrs.frozen(eq=False, repr=False)
class KnownCard:
    """A card as far as it is known, which ``str`` writes as ``5H``, ``5`` or ``?``.

    There is one instance of each: see :func:`as_known`, :func:`rank_alone` and :data:`UNKNOWN`.
    They sort by rank, with unknown cards last.
    """

    rank: int  # 0 if it is not known
    suit: Suit | None
    card: Card | None  # the card itself, if all of it is known
    pips: int  # 0 if the rank is not known
    mask: int  # a bit mask of the real cards that it could be
    _name: str
    _place: int  # in sorted order

    def __lt__(self, other: KnownCard) -> bool:
        return self._place < other._place

    def __reduce__(self) -> tuple[object, ...]:
        return _at_place, (self._place,)

    def __repr__(self) -> str:
        return self._name


def _every_known_card() -> list[KnownCard]:
    """Return each rank alone followed by its four cards, and last of all the unknown card."""
    found: list[KnownCard] = []
    for rank, letter in zip(Rank, RANK_LETTERS, strict=True):
        cards = [card for card in DECK if card.rank is rank]
        mask = sum([card.mask for card in cards])
        found.append(KnownCard(rank, None, None, cards[0].pips, mask, letter, len(found)))
        for card in cards:
            found.append(
                KnownCard(rank, card.suit, card, card.pips, card.mask, str(card), len(found))
            )
    return [*found, KnownCard(0, None, None, 0, (1 << len(DECK)) - 1, "?", len(found))]


_ALL = _every_known_card()
_SUITED = [each for each in _ALL if each.card]
_RANKS_ALONE = {each.rank: each for each in _ALL if not each.card}

UNKNOWN = _ALL[-1]


def _at_place(place: int) -> KnownCard:
    return _ALL[place]


def as_known(card: Card) -> KnownCard:
    """Return a real card as a :class:`KnownCard` that is wholly known."""
    return _SUITED[card.index]


def all_known(cards: Iterable[Card]) -> tuple[KnownCard, ...]:
    return tuple([_SUITED[card.index] for card in cards])


def rank_alone(rank: int) -> KnownCard:
    """Return the :class:`KnownCard` that has this rank and no known suit."""
    return _RANKS_ALONE[rank]


def with_known_suits(cards: Iterable[KnownCard]) -> list[Card]:
    """Return the real cards for those that are wholly known, and leave out the others."""
    return [each.card for each in cards if each.card]


def all_have_suits(cards: Iterable[KnownCard]) -> bool:
    """Say whether every card is wholly known, with its rank and its suit."""
    return all(each.card for each in cards)


def first_too_many(cards: Sequence[KnownCard]) -> tuple[int, str] | None:
    """Return the index of the first card that one pack could not hold, and why; or else None."""
    seen, of_rank = 0, [0] * (len(Rank) + 1)
    for place, each in enumerate(cards):
        if each.card:
            if seen & each.mask:
                return place, f"{each} is given twice"
            seen |= each.mask
        of_rank[each.rank] += 1
        if each.rank and of_rank[each.rank] > len(Suit):
            return place, f"the rank {rank_alone(each.rank)} is given more than four times"
    return None


def check_one_pack(cards: Sequence[KnownCard]) -> None:
    if fault := first_too_many(cards):
        raise HandError(fault[1])


def rest_of_the_pack(seen: Sequence[KnownCard]) -> list[KnownCard]:
    """Return the cards of the pack that are not ``seen``, in order.

    Once a rank has been seen without its suit, the suits of the others of that rank are not known.
    """
    taken = set(seen)
    rest = [each for each in _SUITED if each not in taken]
    if vague := {each.rank for each in seen if each.rank and not each.card}:
        rest = [each for each in rest if each.rank not in vague]
        of_rank = Counter([each.rank for each in seen])
        for rank in vague:
            rest += [rank_alone(rank)] * (len(Suit) - of_rank[rank])
        rest.sort()
    return rest


def holding_each(hand: Sequence[KnownCard], named: Sequence[KnownCard]) -> list[KnownCard] | None:
    """Return ``hand`` with the ranks and suits that ``named``, some of its cards, reveal.

    So ``J ? 2`` becomes ``2 5 JH`` if ``JH`` and ``5`` are laid from it. Return None if the hand
    cannot hold those cards.
    """
    rest, found = sorted(hand), []
    # A card with a suit matches the fewest cards of the hand, so it is matched first.
    for card in sorted(named, key=lambda each: (not each.card, not each.rank)):
        fits = [held for held in rest if held.mask & card.mask]
        if not fits:
            return None
        held = card if card in fits else fits[0]
        rest.remove(held)
        found.append(min(held, card, key=lambda each: each.mask.bit_count()))
    return sorted(found + rest)


def without_each(hand: Sequence[KnownCard], cards: Iterable[KnownCard]) -> tuple[KnownCard, ...]:
    """Return ``hand`` without ``cards``. Each must match exactly: a ``5`` is not a ``5H``."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def as_held(hand: Sequence[KnownCard], named: Sequence[KnownCard]) -> list[KnownCard]:
    """Return ``named``, giving each bare rank its suit if ``hand`` has only one such card."""
    rest, found = without_each(hand, [card for card in named if card.card]), []
    for card in named:
        alike = [each for each in rest if each.rank == card.rank]
        found.append(alike[0] if len(alike) == 1 and not card.card else card)
    return found


def left_after(hand: Sequence[KnownCard], gone: Sequence[KnownCard]) -> tuple[KnownCard, ...]:
    """Return what is known to be left of ``hand`` once the cards in ``gone`` have left it.

    If a ``5`` goes from ``5H 5S``, what is left is a ``5`` of unknown suit. The hand must hold each
    of the cards: pass it through :func:`holding_each` first.
    """
    left = list(hand)
    for card in sorted(gone, key=lambda each: not each.card):
        if not card.card:
            left = [card if each.rank == card.rank else each for each in left]
        left.remove(card)
    return tuple(left)

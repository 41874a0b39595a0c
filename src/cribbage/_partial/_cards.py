"""A card that is known only by its rank, or not at all; and groups of cards that have some."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, final

import attrs

from cribbage.cards import DECK, RANK_LETTERS, Card, Rank, Suit, by_index, cards_that_fit, total_of
from cribbage.errors import HandError
from cribbage.scoring import Score, peg_last_laid


@final
@attrs.frozen(eq=False, repr=False)
class PartCard:
    """A card without its suit, which ``str`` writes as ``5``; or an unknown card, ``?``.

    There is one instance of each: see :func:`rank_alone` and :data:`UNKNOWN`. It sorts before the
    real cards of its rank, and an unknown card sorts last.
    """

    rank: int  # a Rank, or 0 if it is not known
    pips: int  # 0 if the rank is not known
    mask: int  # the real cards that it could be
    index: float  # for sorting among real cards
    suit: None = None

    def __lt__(self, other: "AnyCard") -> bool:
        return self.index < other.index

    def __gt__(self, other: "AnyCard") -> bool:
        return self.index > other.index

    def __reduce__(self) -> tuple[object, ...]:
        return rank_alone, (int(self.rank),)

    def __str__(self) -> str:
        return f"?{RANK_LETTERS}"[self.rank]

    def __repr__(self) -> str:
        return f"<{self}, of any suit>"


AnyCard: TypeAlias = Card | PartCard
AnyCards: TypeAlias = tuple[AnyCard, ...]

UNKNOWN = PartCard(0, 0, (1 << len(DECK)) - 1, len(DECK))
_BY_RANK = [
    UNKNOWN,
    *(PartCard(c.rank, c.pips, 0b1111 * c.mask, c.index - 0.5) for c in DECK[:: len(Suit)]),
]


def rank_alone(rank: int) -> PartCard:
    return _BY_RANK[rank]


def with_known_suits(cards: Iterable[AnyCard | None]) -> list[Card]:
    """Return the real cards, and leave out the others."""
    return [card for card in cards if type(card) is Card]


def all_have_suits(cards: Iterable[AnyCard]) -> bool:
    return PartCard not in map(type, cards)


def named_in(cards: Iterable[AnyCard | None]) -> int:
    """Return a bit mask of the real cards among these, which are all different."""
    return sum([card.mask for card in cards if type(card) is Card])


def rest_of_the_pack(seen: Sequence[AnyCard]) -> list[AnyCard]:
    """Return the cards of the pack that are not ``seen``, in order.

    Once a rank has been seen without its suit, the suits of the others of that rank are not known.
    """
    vague = [card for card in _BY_RANK[1:] if card in seen]
    gone = named_in(seen) | sum([card.mask for card in vague])
    rest: list[AnyCard] = [card for card in DECK if not card.mask & gone]
    for card in vague:
        rest += [card] * (len(Suit) - sum([each.rank == card.rank for each in seen]))
    return sorted(rest, key=by_index)


def first_too_many(cards: Sequence[AnyCard]) -> tuple[int, str] | None:
    """Return the index of the first card that one pack could not hold, and why; or else None."""
    seen, of_rank = 0, [0] * (len(Rank) + 1)
    for place, each in enumerate(cards):
        if each.suit is not None:
            if seen & each.mask:
                return place, f"{each} is given twice"
            seen |= each.mask
        of_rank[each.rank] += 1
        if each.rank and of_rank[each.rank] > len(Suit):
            return place, f"the rank {rank_alone(each.rank)} is given more than four times"
    return None


def check_one_pack(cards: Sequence[AnyCard]) -> None:
    if fault := first_too_many(cards):
        raise HandError(fault[1])


def holding_each(hand: Sequence[AnyCard], named: Sequence[AnyCard]) -> list[AnyCard] | None:
    """Return ``hand`` with the ranks and suits that ``named``, some of its cards, reveal.

    So ``J ? 2`` becomes ``2 5 JH`` if ``JH`` and ``5`` are laid from it. Return None if the hand
    cannot hold those cards.
    """
    rest, found = sorted(hand), []
    # A card with a suit matches the fewest cards of the hand, so it is matched first.
    for card in sorted(named, key=lambda each: (each.suit is None, not each.rank)):
        fits = [held for held in rest if held.mask & card.mask]
        if not fits:
            return None
        held = card if card in fits else fits[0]
        rest.remove(held)
        found.append(min(held, card, key=lambda each: each.mask.bit_count()))
    return sorted(found + rest)


def without_each(hand: Sequence[AnyCard], cards: Iterable[AnyCard]) -> AnyCards:
    """Return ``hand`` without ``cards``. Each must match exactly: a ``5`` is not a ``5H``."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def as_held(hand: Sequence[AnyCard], named: Sequence[AnyCard]) -> list[AnyCard]:
    """Return ``named``, giving each bare rank its suit if ``hand`` has only one such card."""
    rest, found = without_each(hand, [card for card in named if card.suit is not None]), []
    for card in named:
        alike = [each for each in rest if each.rank == card.rank]
        found.append(alike[0] if len(alike) == 1 and card.suit is None else card)
    return found


def left_after(hand: Sequence[AnyCard], gone: Sequence[AnyCard]) -> AnyCards:
    """Return what is known to be left of ``hand`` once the cards in ``gone`` have left it.

    If a ``5`` goes from ``5H 5S``, what is left is a ``5`` of unknown suit. The hand must hold each
    of the cards: pass it through :func:`holding_each` first.
    """
    left = list(hand)
    for card in sorted(gone, key=lambda each: each.suit is None):
        if card.suit is None:
            left = [card if each.rank == card.rank else each for each in left]
        left.remove(card)
    return tuple(left)


def counts_of(laid: Iterable[AnyCard]) -> list[AnyCards]:
    """Return, for each card of a play, the cards of its count as far as it.

    A count ends only when nobody can play, so a card begins another just if it would not fit.
    """
    counts: list[AnyCards] = []
    count: AnyCards = ()
    for card in laid:
        count = (*count, card) if card.mask & cards_that_fit(total_of(count)) else (card,)
        counts.append(count)
    return counts


def peg_last(count: Iterable[AnyCard]) -> Score:
    """Return what the last card of a count pegs, without any go."""
    cards = tuple(count)
    return peg_last_laid(cards, total_of(cards))

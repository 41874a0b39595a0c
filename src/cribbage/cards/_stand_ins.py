"""Real cards to stand in for those that are only partly known. None is made anywhere else.

The rules are written for real cards. A caller may run them on stand-ins where only ranks matter,
and must turn the result back into what is known. Apart from that, stand-ins fill only the public
fields whose type is ``Card``.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from cribbage._checks import expect
from cribbage.cards._card import DECK, Card
from cribbage.cards._known import (
    KnownCard,
    all_have_suits,
    check_one_pack,
    rank_alone,
    with_known_suits,
)
from cribbage.cards._ranks import Rank, Suit, card_index
from cribbage.cards._written import read_hand
from cribbage.errors import NotationError


def with_suits(ranks: str | Iterable[Rank | str]) -> tuple[Card, ...]:
    """Return cards, in order, for ranks written without suits. Some may have their suits.

    With the last card as starter, the suits that it chooses make no flush and no nobs, wherever
    that can be avoided.

    >>> *hand, starter = with_suits("5-5-J-K 4")
    >>> hand_points(hand, starter)
    10

    Raises:
        NotationError: The text does not read as ranks, or every card has its suit already.
        HandError: A card is given twice, or a rank more than four times.
    """
    if isinstance(ranks, str):
        known = read_hand(ranks)
    else:
        texts = (
            rank.name if isinstance(rank, Rank) else expect(rank, str, "a rank")
            for rank in islice(ranks, len(DECK) + 1)
        )
        known = [card for text in texts for card in read_hand(text)]
    check_one_pack(known)
    if known and all_have_suits(known):
        raise NotationError(f"{known[0]} is not a rank; give cards that all have suits to Hand")
    return stand_ins(known)


def stand_ins(known: Sequence[KnownCard]) -> tuple[Card, ...]:
    """Return a real card for each of the ``known`` cards, which must have ranks and fit one pack.

    With the last as starter, the suits make no flush and no nobs wherever that can be avoided.
    """
    suited = with_known_suits(known)
    if len(suited) == len(known):
        return tuple(suited)
    if not suited:
        return cards_for([each.rank for each in known])
    jacks = [card for card in suited if card.rank is Rank.JACK]
    starter = known[-1].card or _harmless(known[-1].rank, suited, jacks, None)
    cards: list[Card] = []
    for each in known[:-1]:
        beside = suited + cards
        cards.append(each.card or _harmless(each.rank, [*beside, starter], beside, starter))
    return (*cards, starter)


def _harmless(rank: int, taken: list[Card], beside: list[Card], starter: Card | None) -> Card:
    """Return a card of this rank that is not ``taken``, in the suit least likely to score.

    It avoids being nobs for ``starter``. Next it avoids a flush with the cards ``beside`` it.
    """
    nobs = starter.suit if starter and rank == Rank.JACK else None
    suits = [card.suit for card in beside]
    return min(
        (card for suit in Suit if (card := DECK[card_index(rank, suit)]) not in taken),
        key=lambda card: (card.suit is nobs, suits.count(card.suit), suits[-1:] == [card.suit]),
    )


def cards_for(ranks: Sequence[int]) -> tuple[Card, ...]:
    """Return a different card for each rank, in order. No rank may come more than four times."""
    # The starter is a spade. The others go round the other three suits while those last.
    cards = [DECK[card_index(ranks[-1], Suit.SPADES)]]
    for place, rank in enumerate(ranks[:-1]):
        for suit in (place % 3, (place + 1) % 3, (place + 2) % 3, 3):
            card = DECK[card_index(rank, suit)]
            if card not in cards:
                cards.append(card)
                break
    return (*cards[1:], cards[0])


def ranks_to_fit(limits: Sequence[int], rest: Sequence[KnownCard]) -> list[KnownCard] | None:
    """Choose a rank from the rest of the pack for each unknown card, or return None if none fit.

    ``limits`` has a bit mask for each unknown card, of the cards that it could be. A go rules out
    low cards, so the most limited card goes first, and each takes the highest rank that it can.
    """
    free, chosen = list(reversed(rest)), {}
    for place in sorted(range(len(limits)), key=lambda at: -_lowest_bit(limits[at])):
        card = next((each for each in free if each.mask & limits[place]), None)
        if card is None:
            return None
        free.remove(card)
        chosen[place] = rank_alone(card.rank)
    return [chosen[place] for place in range(len(limits))]


def _lowest_bit(mask: int) -> int:
    return mask & -mask

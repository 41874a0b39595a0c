"""Cards as people write them, often without suits, and the real cards that stand in for them.

A stand-in has the right rank and a harmless suit. The bits of the stand-ins are kept beside the
cards, always under the name ``bare``, so that no invented suit is ever counted or printed.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from cribbage._checks import expect
from cribbage.cards._card import BY_NAME, DECK, Card
from cribbage.cards._ranks import RANK_LETTERS, SUIT_LETTERS, Rank, Suit, card_index
from cribbage.cards._spelling import MAX_TEXT, scan_cards
from cribbage.errors import HandError, NotationError

_STARTER = r"(?i)\b(?:cut|starter|start|turn[- ]?up)(?:\s+card)?(?:\s+is)?\b\s*[:=]?"


class Written(NamedTuple):
    """A rank, with the suit if one was given."""

    rank: Rank
    suit: Suit | None

    @property
    def card(self) -> Card | None:
        return None if self.suit is None else DECK[card_index(self.rank, self.suit)]

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + ("" if self.suit is None else SUIT_LETTERS[self.suit])


class Typed(NamedTuple):
    """What a person typed, as real cards."""

    cards: tuple[Card, ...]
    bare: int


@cache
def _usual() -> dict[str, Written]:
    """The usual spellings, which skip the full reader."""
    suited = {name: as_written(card) for name, card in BY_NAME.items()}
    return suited | {name[:-1]: Written(card.rank, None) for name, card in BY_NAME.items()}


def read_written(text: str, start: int = 1) -> list[tuple[int, Written]]:
    """Return each card with its column, when the text's first character is in column ``start``."""
    if len(text) <= MAX_TEXT:
        usual = _usual()
        try:
            return [(start + word.start(), usual[word[0]]) for word in re.finditer("[^ ,-]+", text)]
        except KeyError:
            pass
    return [(column, Written(rank, suit)) for column, rank, suit in scan_cards(text, start)]


def as_written(card: Card, bare: int = 0) -> Written:
    return Written(card.rank, None if card.bit & bare else card.suit)


def writer(bare: int) -> Callable[[Iterable[Card]], str]:
    """Return a function that names cards, and gives stand-ins by rank alone."""
    return lambda cards: " ".join([str(as_written(card, bare)) for card in cards])


class Pack:
    """Hands out real cards for written ones. Enter every written card before taking any."""

    def __init__(self) -> None:
        self.used = self.bare = 0
        self._of_rank = [0] * (len(Rank) + 1)

    def enter(self, written: Written) -> None:
        if card := written.card:
            if self.used & card.bit:
                raise HandError(f"{card} is given twice")
            self.used |= card.bit
        self._of_rank[written.rank] += 1
        if self._of_rank[written.rank] > len(Suit):
            raise HandError(f"the rank {str(written)[0]} is given more than four times")

    def take(self, written: Written, beside: Sequence[Card], starter: Card | None) -> Card:
        """Choose a suit that is not nobs, and is rarest among the cards beside it."""
        if card := written.card:
            return card
        nobs = starter.suit if starter and written.rank is Rank.JACK else None
        suits = [other.suit for other in beside]
        card = min(
            (c for c in DECK[card_index(written.rank, 0) :][: len(Suit)] if not self.used & c.bit),
            key=lambda c: (c.suit is nobs, suits.count(c.suit), suits[-1:] == [c.suit]),
        )
        self.used |= card.bit
        self.bare |= card.bit
        return card


def read_typed(text: str) -> Typed:
    """Read cards, ranks alone, or a mixture."""
    return stand_ins([card for _, card in read_written(text)])


def read_with_starter(text: str) -> tuple[list[Written], list[Written]]:
    """Read a hand, and apart from it any card that is labelled as the starter."""
    first, *labelled = (
        [card for _, card in read_written(part)]
        for part in re.split(_STARTER, text[: MAX_TEXT + 1])
    )
    if not labelled:
        return first, []
    if len(labelled) > 1 or not labelled[0] or (first and len(labelled[0]) > 1):
        raise NotationError("label just one card as the starter, as in 4C 5D 6H JS, cut: 2S")
    return first + labelled[0][1:], labelled[0][:1]


def stand_ins(written: Sequence[Written]) -> Typed:
    """Give suits to the cards that lack them, taking the last card for the starter."""
    if all(card.suit is None for card in written):
        alone = cards_for([card.rank for card in written])
        return Typed(alone, sum([card.bit for card in alone]))
    pack = Pack()
    for card in written:
        pack.enter(card)
    suited = [card.card for card in written if card.card]
    if len(suited) == len(written):
        return Typed(tuple(suited), 0)
    starter = pack.take(written[-1], [card for card in suited if card.rank is Rank.JACK], None)
    cards: list[Card] = []
    for card in written[:-1]:
        cards.append(pack.take(card, suited + cards, starter))
    return Typed((*cards, starter), pack.bare)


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
    if not isinstance(ranks, str):
        ranks = " ".join(
            rank.name if isinstance(rank, Rank) else expect(rank, str, "a rank")
            for rank in islice(ranks, len(DECK) + 1)
        )
    cards, bare = read_typed(ranks)
    if cards and not bare:
        raise NotationError(f"{cards[0]} is not a rank; give cards that all have suits to Hand")
    return cards


def cards_for(ranks: Sequence[int]) -> tuple[Card, ...]:
    if not ranks:
        return ()
    # The starter is a spade. The others go round the other three suits while those last.
    cards = [DECK[card_index(ranks[-1], Suit.SPADES)]]
    for place, rank in enumerate(ranks[:-1]):
        for suit in (place % 3, (place + 1) % 3, (place + 2) % 3, 3):
            card = DECK[card_index(rank, suit)]
            if card not in cards:
                cards.append(card)
                break
        else:
            raise HandError(f"the rank {str(card)[0]} is given more than four times")
    return (*cards[1:], cards[0])

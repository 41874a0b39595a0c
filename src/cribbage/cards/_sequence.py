"""What a hand and a play have in common: each is a sequence of cards."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, overload

from cribbage.cards._card import Card, CardLike, as_card, names


class CardSequence(Sequence[Card]):
    __slots__ = ()

    if TYPE_CHECKING:
        cards: tuple[Card, ...]

    @overload
    def __getitem__(self, place: int) -> Card: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, place: int | slice) -> Card | tuple[Card, ...]:
        return self.cards[place]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def index(self, value: CardLike, start: int = 0, stop: int = sys.maxsize) -> int:
        return self.cards.index(as_card(value), start, stop)

    def count(self, value: CardLike) -> int:
        return self.cards.count(as_card(value))

    def __str__(self) -> str:
        return names(self.cards)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

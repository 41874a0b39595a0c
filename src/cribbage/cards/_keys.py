"""The private numbers that make cards, hands and plays quick to compare and to score.

They are slots of base classes, not attrs fields, so ``attrs.asdict`` leaves them out. So does
``dir``. Any of the library's packages may read them.
"""

from abc import ABCMeta

_KEYS = {"bit", "fitting", "mask", "rank_key", "suit_key"}


class _ClassWithKeys(ABCMeta):  # which a Sequence needs
    def __dir__(cls) -> list[str]:
        return [name for name in super().__dir__() if name not in _KEYS]


class _WithKeys(metaclass=_ClassWithKeys):
    __slots__ = ()

    def __dir__(self) -> list[str]:
        return dir(type(self))


class CardKeys(_WithKeys):
    __slots__ = ("bit", "rank_key", "suit_key")

    bit: int  # 1 << index, so that a set of cards is one integer
    rank_key: int  # summed over a hand, it says how many there are of each rank
    suit_key: int  # summed over a hand, it says how many there are of each suit, and which jacks


class HandKeys(_WithKeys):
    __slots__ = ("mask", "rank_key", "suit_key")

    mask: int  # the sum of the cards' bits
    rank_key: int  # the sum of their rank keys
    suit_key: int  # the sum of their suit keys


class PlayKeys(_WithKeys):
    __slots__ = ("fitting", "rank_key")

    fitting: int  # the bits of the cards that could be laid next
    rank_key: int  # the ranks in order, one hexadecimal digit each, then a 0 for the next card's

"""Read a hand that is typed for counting: which card is its starter, and whether it is a crib."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cribbage.cards._card import names
from cribbage.cards._known import KnownCard
from cribbage.cards._spelling import GAP_SIGNS, refuse_long_text
from cribbage.cards._written import read_columns, refuse_a_shared_suit, words_of
from cribbage.errors import NotationError

_STARTER = r"(?:with\s+)?(?:cut|starter|start|turn[- ]?up)(?:\s+card)?(?:\s+is)?"
_IS_CRIB = {"hand": False, "crib": True, "box": True}
_LABEL = rf"(?i)\b({_STARTER}|with|{'|'.join(_IS_CRIB)})\b\s*[:=]?"
_ARTICLE = r"^\s*an?\s+(?!of\b|club|diamond|heart|spade|[cdhs]\b)(?=\w)"
# The orders in which cards and labels may come. "c" is a card, "H" labels the hand, "S" labels the
# starter, and "W" is "with". The brackets pick out the starter.
_ORDERS = (
    "H?c*",  # Hand: 2H 4H 6H 8H KS
    "H?c+[SW](c)S?",  # 2H 4H 6H 8H with KS
    "[SW](c)H?c*",  # Starter: KS Hand: 2H 4H 6H 8H
    "H?c+(c)S",  # 2H 4H 6H 8H, KS cut
    "(c)SH?cc+",  # KS cut, 2H 4H 6H 8H
)

_DASH, _SIGN = r"[-\u2010-\u2015\u2212]", r"[;|/+()\[\]{}<>]"
# What may part two cards, weakest first.
_GAPS = ("", _DASH, r"\s", ",", rf"{_SIGN}|{_DASH}{{2}}", rf"{_SIGN}\s|\s{_SIGN}|\s{_DASH}")
_A_MARK = 4  # from here up, a gap is surely meant to set a card apart


class _Part(NamedTuple):
    """The text from one label to the next."""

    label: str  # in lower case, or empty for the text before the first
    text: str
    cards: list[tuple[int, KnownCard]]  # each with its column


class _Gap(NamedTuple):
    """What is written between two cards."""

    strength: int  # its place in _GAPS
    signs: str  # without any spaces or quotes


class TypedHand(NamedTuple):
    """A hand as a person typed it."""

    cards: list[KnownCard]  # in order, but without a starter that has a label
    starter: KnownCard | None  # the card that is labelled as the starter
    is_crib: bool | None  # None unless it is labelled "hand" or "crib"
    parts: Sequence[_Part]

    def with_the_starter_last(self) -> list[KnownCard]:
        """Return the cards, given that one is the starter: the one labelled, set apart, or last."""
        if self.starter:
            return [*self.cards, self.starter]
        words = [word for part in self.parts for word in words_of(part.text, part.cards)]
        gaps = [_gap_after(word) for word in words[:-1]]
        if len(set(gaps)) < 2:
            return self.cards
        strengths = [gap.strength for gap in gaps]
        for place, card in enumerate(self.cards[:-1]):
            start, rest = max(place - 1, 0), self.cards[:place] + self.cards[place + 1 :]
            around = min(strengths[start : place + 1])
            is_apart = around > max(strengths[:start] + strengths[place + 1 :], default=around)
            # Further in, only brackets will do: in "5 5 5 + J + 5", the last card is apart too.
            if is_apart and around >= _A_MARK and (place == 0 or _are_brackets(gaps, place)):
                return [*rest, card]
            is_the_odd_one = place == 0 and around > 0 and len(set(gaps[1:])) == 1  # "K 2/4/6/8"
            if is_apart or is_the_odd_one:
                raise NotationError(
                    f"{card} is set apart, but the starter comes last; "
                    f"if it is the starter, write {names(rest)} cut {card}"
                )
        return self.cards


def read_typed_hand(text: str) -> TypedHand:
    """Read a hand with any labels, such as "Starter: KS Hand: 2H 4H 6H 8H"."""
    parts = _parts_of(text)
    cards = [card for part in parts for _, card in part.cards]
    order, is_crib = "", None
    for part in parts:
        refuse_a_shared_suit(part.text, part.cards, cards)
        if part.label in _IS_CRIB:
            order, is_crib = order + "H", _IS_CRIB[part.label]
        elif part.label:
            order += "W" if part.label == "with" else "S"
        order += "c" * len(part.cards)
    for allowed in _ORDERS:
        if match := re.fullmatch(allowed, order):
            starter = cards.pop(order.count("c", 0, match.start(1))) if match.lastindex else None
            return TypedHand(cards, starter, is_crib, parts)
    raise NotationError("label just one card as the starter, as in 4C 5D 6H JS, cut: 2S")


def number_of_cards(text: str) -> int:
    """Return how many cards a typed hand has, even if its starter or a suit is in doubt."""
    return sum([len(part.cards) for part in _parts_of(text)])


def _parts_of(text: str) -> list[_Part]:
    refuse_long_text(text)
    first, *rest = re.split(_LABEL, text)
    parts = [_Part("", first, read_columns(first))]
    for label, after in zip(map(str.lower, rest[::2]), rest[1::2], strict=True):
        # After a hand there is room for only one card, so in "with a 5" the "a" is no ace.
        if label not in _IS_CRIB and len(parts[-1].cards) > 1:
            after = re.sub(_ARTICLE, "", after)
        parts.append(_Part(label, after, read_columns(after)))
    return parts


def _are_brackets(gaps: Sequence[_Gap], place: int) -> bool:
    """Say whether the gaps on either side of a card are one pair of brackets."""
    pair = gaps[place - 1].signs + gaps[place].signs
    return pair.replace(",", "") in ("()", "[]", "{}", "<>")


@lru_cache(maxsize=1024)  # a sheet has the same few words over and over
def _gap_after(word: str) -> _Gap:
    """Return the gap that ends the text of a card."""
    gap = re.split(f"[^{GAP_SIGNS}]", re.sub(r"(?i)\band\b|&", ",", word))[-1]
    strength = max([place for place, signs in enumerate(_GAPS) if re.search(signs, gap)])
    return _Gap(strength, "".join(sorted(set(re.findall(f"{_SIGN}|,", gap)))))

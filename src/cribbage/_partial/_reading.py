"""Read cards as people write them, often without their suits; and a hand typed for counting."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from cribbage._checks import expect
from cribbage._partial._cards import (
    AnyCard,
    all_have_suits,
    check_one_pack,
    rank_alone,
    with_known_suits,
)
from cribbage._partial._claims import PartHand
from cribbage.cards import (
    BY_NAME,
    DECK,
    GAP_SIGNS,
    MAX_TEXT,
    SUIT_SIGNS,
    Card,
    Rank,
    card_index,
    names,
    refuse_long_text,
    refuse_quantities,
    scan_cards,
)
from cribbage.errors import NotationError, fault_at
from cribbage.rules import Rules

_SUIT_BY_ITSELF = rf"(?i)club|diamond|heart|spade|[{GAP_SIGNS}][{''.join(SUIT_SIGNS)}](?![a-z])"


@cache
def _usual() -> dict[str, AnyCard]:
    """Return the cards by their usual spellings, which need not go through the full reader."""
    ranks = {name[:-1]: rank_alone(card.rank) for name, card in BY_NAME.items()}
    del ranks["a"]  # it may be the English word, as in "a five"
    return {**BY_NAME, **ranks}


def read_columns(text: str, start: int = 1) -> list[tuple[int, AnyCard]]:
    """Return each card with its column, when the text's first character is in column ``start``."""
    if len(text) <= MAX_TEXT:
        usual, words = _usual(), re.finditer("[^ ,()-]+", text)
        try:
            return [(start + word.start(), usual[word[0]]) for word in words]
        except KeyError:
            refuse_quantities(text, start)
    return [
        (column, rank_alone(rank) if suit is None else DECK[card_index(rank, suit)])
        for column, rank, suit in scan_cards(text, start)
    ]


def read_known(text: str) -> list[AnyCard]:
    """Read cards, ranks alone, or a mixture."""
    return [card for _, card in read_columns(text)]


def read_hand(text: str) -> list[AnyCard]:
    """Read cards whose suits matter, and refuse them if one suit may be meant for several."""
    cards = read_columns(text)
    refuse_a_shared_suit(text, cards)
    return [card for _, card in cards]


def refuse_a_shared_suit(
    text: str, cards: Sequence[tuple[int, AnyCard]], others: Sequence[AnyCard] = ()
) -> None:
    """Refuse "2468h" and "2, 4, 6, 8 of hearts", where the suit may be one card's or every card's.

    ``cards`` has those of the ``text``, each with its column from 1. ``others`` may add cards that
    are written elsewhere, such as the starter.
    """
    is_bare = [bool(card.rank) and card.suit is None for _, card in cards]
    if all(is_bare) or not any(is_bare):
        return
    words = words_of(text, cards)
    touches_the_next = [word[-1].isalnum() for word in words[:-1]] + [False]
    suited = [card for card in (*(card for _, card in cards), *others) if card.suit is not None]
    for place, (column, card) in enumerate(cards):
        if card.suit is None:
            continue
        first = last = place
        if re.search(_SUIT_BY_ITSELF, words[place]):  # "2 4 6 8 of hearts"
            while first and is_bare[first - 1] and not _may_be_nobs(card, suited):
                first -= 1
        elif words[place][0].lower() in SUIT_SIGNS:  # "♥AKQJ"
            while touches_the_next[last] and is_bare[last + 1]:
                last += 1
        elif not (touches_the_next[place] and _may_be_nobs(card, suited)):  # "2468h", not "23JhK"
            while first and is_bare[first - 1] and touches_the_next[first - 1]:
                first -= 1
        group = [each for _, each in cards[first : last + 1]]
        if len({each.rank for each in group}) == len(group) > 1:  # a pair cannot share a suit
            all_of_it = names(DECK[card_index(each.rank, card.suit)] for each in group)
            raise fault_at(
                column,
                f"the suit of {card} may be meant for {len(group)} cards; "
                f"if so write {all_of_it}, and if not, {names(group)}",
            )


def _may_be_nobs(card: AnyCard, suited: Sequence[AnyCard]) -> bool:
    """Say whether a card is a jack whose suit is given for nobs, by the cards that have suits."""
    suits = {each.suit for each in suited if each is not card}
    return card.rank == Rank.JACK and (not suits or card.suit in suits)


def words_of(text: str, cards: Sequence[tuple[int, AnyCard]]) -> list[str]:
    """Return the text of each card, with whatever follows it up to the next."""
    starts = [column - 1 for column, _ in cards]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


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
    cards: list[tuple[int, AnyCard]]  # each with its column


class _Gap(NamedTuple):
    """What is written between two cards."""

    strength: int  # its place in _GAPS
    signs: str  # without any spaces or quotes


class TypedHand(NamedTuple):
    """A hand as a person typed it."""

    cards: list[AnyCard]  # in order, but without a starter that has a label
    starter: AnyCard | None  # the card that is labelled as the starter
    is_crib: bool | None  # None unless it is labelled "hand" or "crib"
    parts: Sequence[_Part]

    def with_the_starter_last(self) -> list[AnyCard]:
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


def read_hand_to_count(text: str, rules: Rules, *, is_crib: bool) -> PartHand:
    """Read a hand, or a crib if ``is_crib`` or its label says so, with or without a starter."""
    typed = read_typed_hand(text)
    if is_crib and typed.is_crib is False:
        raise NotationError("the cards are labelled as a hand; leave out that label, or --crib")
    is_crib = is_crib or bool(typed.is_crib)
    if not typed.starter and len(typed.cards) == (rules.crib_size if is_crib else rules.kept):
        check_one_pack(typed.cards)
        return PartHand(tuple(typed.cards), None, is_crib)
    return PartHand.with_starter_last(typed.with_the_starter_last(), crib=is_crib, rules=rules)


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
    if not known:
        return ()
    named = with_known_suits(known)
    jacks = [card for card in named if card.rank is Rank.JACK]
    starter, cards = _harmless(known[-1], named, jacks, None), list[Card]()
    for card in known[:-1]:
        cards.append(_harmless(card, [*named, *cards, starter], named + cards, starter))
    return (*cards, starter)


def _harmless(card: AnyCard, taken: list[Card], beside: list[Card], starter: Card | None) -> Card:
    """Return ``card`` if it has a suit, or else one that is not ``taken``, in a harmless suit.

    It avoids being nobs for ``starter``. Next it avoids a flush with the cards ``beside`` it.
    """
    if isinstance(card, Card):
        return card
    nobs = starter.suit if starter and card.rank == Rank.JACK else None
    suits = [each.suit for each in beside]
    return min(
        (each for each in DECK if each.mask & card.mask and each not in taken),
        key=lambda each: (each.suit is nobs, suits.count(each.suit), suits[-1:] == [each.suit]),
    )

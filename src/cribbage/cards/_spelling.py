"""Ranks and suits, and every way to spell a card.

To add a spelling: a word for a rank goes in ``RANK_WORDS``, a sign for a suit in ``SUIT_SIGNS``,
and a new arrangement in ``_CARD``. If JSON is to take the arrangement too, add it to ``_one_card``.
The schema is made from those, so then run ``python -m tools.schema``. Labels such as "Starter:"
are read in ``_partial/_reading.py``. Test it in ``tests/cards/test_notation.py``.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING

from cribbage._wording import quoted
from cribbage.errors import NotationError, fault_at

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"


class Rank(IntEnum):
    """A rank, from ace (1) to king (13). The ace is always low.

    >>> Rank("J") is Rank("jack") is Rank(11) is Rank.JACK
    True

    Raises:
        NotationError: There is no such rank.
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> "Rank": ...

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        if isinstance(value, str):
            return _rank(_tidy(value)[0])
        raise NotationError(f"a rank is a number from 1 (ace) to 13 (king), not {value!r}")


class Suit(IntEnum):
    """A suit. The order only sorts cards: no suit outranks another.

    >>> Suit("H") is Suit("hearts") is Suit("♥") is Suit.HEARTS
    True

    Raises:
        NotationError: There is no such suit.
    """

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> "Suit": ...

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        found = isinstance(value, str) and re.fullmatch(_ONE_SUIT, _tidy(value)[0])
        if not found:
            given = quoted(value) if isinstance(value, str) else repr(value)
            raise NotationError(f"{given} is not a suit; write C, D, H or S")
        return SUIT_SIGNS[found[0][0].lower()]


def card_index(rank: int, suit: int) -> int:
    return 4 * (rank - 1) + suit


MAX_TEXT = 10_000

RANK_WORDS = {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO, "knave": Rank.JACK}
_RANKS = dict(zip(RANK_LETTERS.lower(), Rank, strict=True)) | RANK_WORDS
_RANKS |= {"10": Rank.TEN, "0": Rank.TEN}
SUIT_SIGNS = {
    sign: suit
    for signs in (SUIT_LETTERS.lower(), SUIT_SYMBOLS, "♧♢♡♤")
    for sign, suit in zip(signs, Suit, strict=True)
} | {"❤": Suit.HEARTS}

# The patterns stay text until first used: compiling them would slow the import.
GAP_SIGNS = (
    r"\t-\r\x1c- \x85\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff"  # spaces
    r""",;|/+()\[\]{}<>'"`\u2018-\u201f«»\-\u2010-\u2015\u2212"""
)
_GAPS = f"[{GAP_SIGNS}]+"
_AND = r"(?i)\band\b|&"
_EMOJI_STYLE = "\ufe0e\ufe0f"
_RANK = rf"{'|'.join(RANK_WORDS)}|[0-9]+|[atjqkx]"
_SUIT = f"[{''.join(SUIT_SIGNS)}]"
_SUIT_WORD = "club|diamond|heart|spade"
_IN_A_NAME = f"(?ai)_(?:of_)?(?:{_SUIT_WORD})"  # ace_of_spades; elsewhere _ may be a missing card
_ONE_SUIT = f"(?ai)(?:{_SUIT_WORD})s?|{_SUIT}"
_CARD = rf"""(?ix)
      (?P<named>{_RANK}) \ ? (?:of\ ?)? (?P<name>{_SUIT_WORD})s?
    | (?<!\S) (?P<spaced>{_RANK}) \ (?:of\ )? (?P<after>{_SUIT}) (?!\S)
    | (?P<rank>[0-9]+|[atjqkx]) (?P<suit>{_SUIT})
    | (?P<first>{_SUIT}) (?P<second>[0-9]+|[atjqkx])
    | (?P<picture>[\U0001f0a0-\U0001f0ff])
"""
_RANK_WORD = rf"(?i)({'|'.join(RANK_WORDS)})(?!\ ?(of\ ?)?({_SUIT_WORD})|\ (of\ )?{_SUIT}(?!\S))"
_BARE_RANK = rf"(?i){'|'.join(RANK_WORDS)}|10|1[1-3]?|[02-9atjqkx]"

# English words that also spell cards, and the shape of any run of letters that may be cards.
_WORDS = frozenset({"acts", "asks", "cask", "cast", "hack", "hast", "sack"})
_LETTER_CARDS = "(?i)([atjqk][cdhs])+|([cdhs][atjqk])+"

# Words that say how many cards there are, and so must not be read as cards themselves.
_WORD_RANK = f"(?:{'|'.join(RANK_WORDS)})"
_ANY_RANK = f"(?:{_WORD_RANK}|10|[2-9atjqk])"
_QUANTITY = rf"""(?ix)
      \b (?:two|three|four) \s+ {_ANY_RANK} ['\u2019]? e?s \b                        # three 5s
    | \b (?-i:a) \s+ {_WORD_RANK} \b | ^ \s* a \s+ (?-i:{_WORD_RANK}) \b          # a jack
    | \b and \s+ (?-i:a) \s+ {_ANY_RANK} [cdhs]? \b                              # and a 4
    | , \s* (?-i:a) \s+ {_ANY_RANK} [cdhs]? \s* (?: , | and\b | $ )               # 4, a 5
    | ^ \s* a \s+ {_ANY_RANK} [cdhs]? \s* , (?! \s* $ )                           # a 4, 5
"""


def read_cards(text: str) -> list[int]:
    """Return the index of each card in the text, in order."""
    text = _tidy(text)[0]
    card, indexes, position = re.compile(_CARD, re.ASCII), [], 0
    while position < len(text):
        match = card.match(text, position)
        if match is None:
            raise NotationError(_fault(text, position, wants_suits=True))
        indexes.append(_index(match))
        position = _after(match)
    for word in text.split():
        _refuse_ordinary_word(word)
    return indexes


def scan_cards(text: str, start: int = 0) -> Iterator[tuple[int, Rank, Suit | None]]:
    """Yield each card's column in the text, its rank, and its suit if it has one.

    The first column is ``start``. An error has that of the word at fault as its ``column``.
    """
    text, places = _tidy(text)
    position = 0
    try:
        while position < len(text):
            match, rank, suit = _card_or_rank(text, position)
            yield start + places[position], rank, suit
            position = _after(match)
        for word in re.finditer(r"\S+", text):
            position = word.start()
            if not is_ranks_alone(word[0]) and (word[0].islower() or word[0].istitle()):
                _refuse_ordinary_word(word[0], shortest=3)
    except NotationError as error:
        error.column = start + places[text.rfind(" ", 0, position) + 1]
        raise


def refuse_quantities(text: str, start: int) -> None:
    """Refuse "three 5s and a jack", which would read as a 3, the 5 of spades, an ace and a jack."""
    refuse_long_text(text)
    if found := re.search(_QUANTITY, text):
        raise fault_at(
            start + found.start(),
            f"{quoted(found[0].strip(' ,'))} could be a number of cards; "
            "write each card by itself, as in 5, 5, 5, J, with A for an ace",
        )


def refuse_long_text(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise NotationError(f"card text is limited to {MAX_TEXT:,} characters, not {len(text):,}")


def is_ranks_alone(word: str) -> bool:
    return not re.sub(_BARE_RANK, "", word)


def _card_or_rank(text: str, position: int) -> tuple[re.Match[str], Rank, Suit | None]:
    """Read the card or bare rank at ``position``. Return its match, its rank and any suit."""
    # "Ace" and "three" begin like the cards AC and TH, so whole words come first.
    match = re.compile(_RANK_WORD, re.ASCII).match(text, position)
    if match is None:
        match = re.compile(_CARD, re.ASCII).match(text, position)
        if match and not re.fullmatch("[02-9][0-9]+|10[0-9]+", match["rank"] or ""):
            rank, suit = divmod(_index(match), len(Suit))
            return match, Rank(rank + 1), Suit(suit)
        match = re.compile(_BARE_RANK, re.ASCII).match(text, position)
    if match is None or (match[0] in "xX" and position and text[position - 1] != " "):
        raise NotationError(_fault(text, position, wants_suits=False))
    return match, _rank(match[0]), None


def _tidy(text: str) -> tuple[str, list[int]]:
    """Return the text with one space between words, and each character's index in the original."""
    refuse_long_text(text)
    for gap in (_GAPS, _AND):
        text = re.sub(gap, lambda found: " " * len(found[0]), text)
    text = re.sub(_IN_A_NAME, lambda found: found[0].replace("_", " "), text)
    places: list[int] = []
    for place, sign in enumerate(text):
        if sign not in _EMOJI_STYLE and (sign != " " or (places and text[places[-1]] != " ")):
            places.append(place)
    return "".join([text[place] for place in places]).rstrip(), places


def _after(match: re.Match[str]) -> int:
    """Return where the next card begins: past the match, and past any space after it."""
    return match.end() + 1 if match.string.startswith(" ", match.end()) else match.end()


def _fault(text: str, position: int, *, wants_suits: bool) -> str:
    """Return the message for the unreadable word at ``position``."""
    word = text[text.rfind(" ", 0, position) + 1 :].partition(" ")[0]
    if word.lower() in ("joker", "jokers", "jk", "jkr"):
        return f"{quoted(word)}: cribbage has no jokers"
    bare = word if word.isalpha() else text[position:].partition(" ")[0]
    if wants_suits and is_ranks_alone(bare) and not re.search("(?i).x$", bare):
        return f"{quoted(word)} is missing a suit (C, D, H or S); with_suits reads ranks alone"
    example = "a rank and a suit, such as 5H or TD" if wants_suits else "cards such as 5, T or JH"
    return f"{quoted(word)} is not a card; write {example}"


def _refuse_ordinary_word(word: str, shortest: int = 4) -> None:
    """Refuse a word such as "task", whose letters happen to spell ranks and suits."""
    if re.fullmatch(f"(?i)(?!jack$)[atjqkcdhs]{{{shortest},}}", word) and (
        not re.fullmatch(_LETTER_CARDS, word) or (word.lower() in _WORDS and word[1:].islower())
    ):
        raise NotationError(
            f"{quoted(word)} looks like a word; if it is cards, put spaces between them"
        )


def _index(match: re.Match[str]) -> int:
    if match["picture"]:
        return _picture_index(match["picture"])
    rank = match["named"] or match["spaced"] or match["rank"] or match["second"]
    suit = match["name"] or match["after"] or match["suit"] or match["first"]
    return card_index(_rank(rank), SUIT_SIGNS[suit[0].lower()])


def _rank(text: str) -> Rank:
    if text.lower() in _RANKS:
        return _RANKS[text.lower()]
    if text.lower() == "x":
        raise NotationError("X stands for any ten-card, but pairs and runs need T, J, Q or K")
    raise NotationError(f"{quoted(text)} is not a rank; write A, 2 to 10, J, Q or K")


def _picture_index(picture: str) -> int:
    """Return the index of the card that one of Unicode's playing-card characters shows."""
    # Unicode gives each suit a row of 16, spades first, with a knight at 12 and a joker at 15.
    row, column = divmod(ord(picture) - 0x1F0A0, 16)
    if row > 3 or column == 0:
        raise NotationError(f"{picture!r} is not one of the 52 cards")
    if column == 15:
        raise NotationError(f"{picture!r}: cribbage has no jokers")
    if column == 12:
        raise NotationError(f"{picture!r} is a knight, which cribbage does not use")
    rank = column - 1 if column > 12 else column
    return card_index(rank, 3 - row)


def _any_case(*words: str) -> str:
    spelled = ("".join(f"[{c.upper()}{c}]" for c in word) for word in words)
    return f"(?:{'|'.join(spelled)})"


def _one_card() -> str:
    """Return a regular expression for one card, in the spellings that JSON Schema should accept.

    A schema has no flag to ignore case.
    """
    gap = f"[{GAP_SIGNS}\\ufe0e\\ufe0f]"
    rank = "(?:10|[02-9ATJQKatjqk])"
    any_rank = f"(?:{rank}|{_any_case(*RANK_WORDS)})"
    suit = f"[CDHS{''.join(SUIT_SIGNS)}][\\ufe0e\\ufe0f]*"
    suit_name = _any_case(*(each.name.lower().removesuffix("s") for each in Suit)) + "[Ss]?"
    space = f"[{GAP_SIGNS}]"
    # Each suit's row of playing cards, without its back, knight and joker.
    # They are not a [class]: without its u flag, JavaScript takes each for two characters.
    pictures = [
        chr(row + column)
        for row in range(0x1F0A0, 0x1F0E0, 16)
        for column in (*range(1, 12), 13, 14)
    ]
    forms = [
        rank + suit,
        suit + rank,
        f"{any_rank}{space}*(?:[Oo][Ff]{space}*)?{suit_name}",
        f"{any_rank}{space}+(?:[Oo][Ff]{space}+)?{suit}",
        *pictures,
    ]
    return f"^{gap}*(?:{'|'.join(forms)}){gap}*$"


ONE_CARD = _one_card()

"""Read text as card indexes, or as ranks alone."""

import re
from collections.abc import Iterator

from cribbage._checks import quoted
from cribbage.cards._ranks import RANK_LETTERS, SUIT_LETTERS, Rank, Suit, card_index
from cribbage.errors import NotationError

MAX_TEXT = 10_000
MISSING_SUIT = "is missing a suit"

RANK_WORDS = {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO, "knave": Rank.JACK}
_RANKS = dict(zip(RANK_LETTERS.lower(), Rank, strict=True)) | RANK_WORDS
_RANKS |= {"10": Rank.TEN, "0": Rank.TEN}
SUIT_SIGNS = {
    sign: suit
    for signs in (SUIT_LETTERS.lower(), "♣♦♥♠", "♧♢♡♤")
    for sign, suit in zip(signs, Suit, strict=True)
} | {"❤": Suit.HEARTS}

# The patterns stay text until first used: compiling them would slow the import.
GAP_SIGNS = (
    r"\t-\r\x1c- \x85\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff"  # spaces
    r""",;|/+()\[\]{}<>'"`\u2018-\u201f«»\-\u2010-\u2015\u2212"""
)
_GAPS = f"[{GAP_SIGNS}]+"
_EMOJI_STYLE = "[\ufe0e\ufe0f]"
_RANK = rf"{'|'.join(RANK_WORDS)}|[0-9]+|[atjqkx]"
_SUIT = f"[{''.join(SUIT_SIGNS)}]"
_CARD = rf"""(?ix)
      (?P<named>{_RANK}) \ ? (?:of\ ?)? (?P<name>club|diamond|heart|spade)s?
    | (?<!\S) (?P<spaced>{_RANK}) \ (?:of\ )? (?P<after>{_SUIT}) (?!\S)
    | (?P<rank>[0-9]+|[atjqkx]) (?P<suit>{_SUIT})
    | (?P<first>{_SUIT}) (?P<second>[0-9]+|[atjqkx])
    | (?P<picture>[\U0001f0a0-\U0001f0ff])
"""
_BARE_RANK = rf"(?i){'|'.join(RANK_WORDS)}|10|1[1-3]?|[02-9atjqkx]"

# English words that also spell cards, and the shape of any run of letters that may be cards.
_WORDS = frozenset({"acts", "asks", "cask", "cast", "hack", "hast", "sack"})
_LETTER_CARDS = "(?i)([atjqk][cdhs])+|([cdhs][atjqk])+"


def read_cards(text: str) -> list[int]:
    """Return the index of each card in the text, in order."""
    text = _tidy(text)
    indexes = [_index(match) for match in _scan(_CARD, text)]
    for word in text.split():
        _refuse_ordinary_word(word)
    return indexes


def read_ranks(text: str) -> list[Rank]:
    """Return each rank in text that has no suits, in order."""
    return [_rank(match[0]) for match in _scan(_BARE_RANK, _tidy(text))]


def is_ranks_alone(text: str) -> bool:
    return not re.sub(_BARE_RANK, "", _tidy(text)).strip()


def words_of(text: str) -> list[str]:
    return _tidy(text).split()


def _tidy(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise NotationError(f"card text is limited to {MAX_TEXT:,} characters, not {len(text):,}")
    return re.sub(_GAPS, " ", re.sub(_EMOJI_STYLE, "", text)).strip()


def _scan(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Yield matches that cover the whole text, so that nothing is skipped."""
    compiled = re.compile(pattern, re.ASCII)
    position = 0
    while position < len(text):
        match = compiled.match(text, position)
        if match is None:
            word = text[text.rfind(" ", 0, position) + 1 :].partition(" ")[0]
            rest = text[position:].partition(" ")[0]
            raise NotationError(_fault(word, rest, wants_suits=pattern is _CARD))
        yield match
        position = match.end() + text.startswith(" ", match.end())


def _fault(word: str, rest: str, *, wants_suits: bool) -> str:
    if word.lower() in ("joker", "jokers", "jk", "jkr"):
        return f"{quoted(word)}: cribbage has no jokers"
    if not wants_suits:
        return f"{quoted(word)} is not a rank; write ranks alone, such as 5 5 J K"
    bare = word if word.isalpha() else rest
    if is_ranks_alone(bare) and not re.search("(?i).x$", bare):
        return (
            f"{quoted(word)} {MISSING_SUIT} (C, D, H or S); in Python, with_suits reads ranks alone"
        )
    return f"{quoted(word)} is not a card; write a rank and a suit, such as 5H or TD"


def _refuse_ordinary_word(word: str) -> None:
    if re.fullmatch("(?i)(?!jack$)[atjqkcdhs]{4,}", word) and (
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
    # Unicode gives each suit a row of 16, spades first, with a knight at 12 and a joker at 15.
    row, column = divmod(ord(picture) - 0x1F0A0, 16)
    if row > 3 or column == 0:
        raise NotationError(f"{picture!r} is not one of the 52 cards")
    if column == 15:
        raise NotationError(f"{picture!r}: cribbage has no jokers")
    if column == 12:
        raise NotationError(f"{picture!r} is a knight, which cribbage does not use")
    return card_index(column - (column > 12), 3 - row)

"""Read cards as people write them, often without their suits."""

import re
from functools import cache

from cribbage.cards._card import BY_NAME, DECK
from cribbage.cards._known import KnownCard, as_known, rank_alone
from cribbage.cards._ranks import card_index
from cribbage.cards._spelling import MAX_TEXT, refuse_quantities, scan_cards
from cribbage.errors import NotationError

_STARTER = r"(?i)\b(?:(?:with\s+)?(?:cut|starter|start|turn[- ]?up)(?:\s+card)?(?:\s+is)?|with)\b"


@cache
def _usual() -> dict[str, KnownCard]:
    """Return the cards by their usual spellings, which need not go through the full reader."""
    suited = {name: as_known(card) for name, card in BY_NAME.items()}
    ranks = {name[:-1]: rank_alone(card.rank) for name, card in BY_NAME.items()}
    del ranks["a"]  # it may be the English word, as in "a five"
    return suited | ranks


def read_columns(text: str, start: int = 1) -> list[tuple[int, KnownCard]]:
    """Return each card with its column, when the text's first character is in column ``start``."""
    if len(text) <= MAX_TEXT:
        usual, words = _usual(), re.finditer("[^ ,()-]+", text)
        try:
            return [(start + word.start(), usual[word[0]]) for word in words]
        except KeyError:
            refuse_quantities(text, start)
    return [
        (column, rank_alone(rank) if suit is None else as_known(DECK[card_index(rank, suit)]))
        for column, rank, suit in scan_cards(text, start)
    ]


def read_known(text: str) -> list[KnownCard]:
    """Read cards, ranks alone, or a mixture."""
    return [card for _, card in read_columns(text)]


def read_with_starter(text: str) -> tuple[list[KnownCard], list[KnownCard]]:
    """Return a hand's cards, and apart from them the card labelled as the starter, if any."""
    first, *after = re.split(rf"{_STARTER}\s*[:=]?", text[: MAX_TEXT + 1])
    hand = read_known(first)
    if not after:
        return hand, []
    # After a hand there is room for only one card, so in "with a 5" the "a" is no ace.
    article = r"^\s*an?\s+(?!of\b|club|diamond|heart|spade|[cdhs]\b)(?=\w)"
    labelled = read_known(re.sub(article, "", after[0]) if hand else after[0])
    if len(after) > 1 or not labelled or (hand and len(labelled) > 1):
        raise NotationError("label just one card as the starter, as in 4C 5D 6H JS, cut: 2S")
    return hand + labelled[1:], labelled[:1]

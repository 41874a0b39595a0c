"""The spellings of one card as a pattern for JSON Schema, which has no flag to ignore case."""

from cribbage.cards._ranks import Suit
from cribbage.cards._spelling import GAP_SIGNS, RANK_WORDS, SUIT_SIGNS


def _any_case(*words: str) -> str:
    spelled = ("".join(f"[{c.upper()}{c}]" for c in word) for word in words)
    return f"(?:{'|'.join(spelled)})"


def _one_card() -> str:
    """Return a regular expression for one card, in the spellings that JSON Schema should accept."""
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

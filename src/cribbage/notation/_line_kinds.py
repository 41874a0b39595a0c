"""Tell a record's kinds of line apart, so that a mistyped deal never passes for anything else."""

import re
from contextlib import suppress
from typing import Literal

from cribbage._rule_words import read_rules
from cribbage.errors import RulesError
from cribbage.notation._parser import KEYWORD, MAX_LENGTH, OPENING, end_of_label, plain

# A "cut" is a cut for deal, a "tag" is a `key: value` line, and "words" are any other text.
LineKind = Literal["blank", "comment", "deal", "cut", "tag", "words"]

CUT_FOR_DEAL = re.compile(r"(?ai) *+cut +for +deal\b:?")
QUOTED = r'"(?:[^"\\]|\\.)*"'  # a JSON string
_TAG = re.compile(rf"\s*+({QUOTED}|[^\W\d][\w .'/-]*+)\s*+:(.*)", re.DOTALL)  # "date: 14 March"

_TO = " *+(?:-|to) *+"  # between two scores: "-" or " to "
_CARD = r"(?:10|[2-9atjqk])[cdhs♣♦♥♠]?(?![a-z0-9])"  # "5", "10H" or "J♣"

# Signs that a text is a deal, however it is mangled.
# "76*-61", "76-61*" or "*76-61"
_STARRED = rf"(?ai)[0-9] *+\*{_TO}[0-9]|[0-9]{_TO}[0-9]{{1,5}} *+\*|\* *+[0-9]{{1,5}}{_TO}[0-9]"
# "cut 5H" or "show 12", but not "play a game"
_AFTER_A_KEYWORD = rf"\b(cut|starter|play|show):? ++(?!(?-i:a) )([0-9]{{1,2}}\b|{_CARD})"
# One of those, or four cards with dashes after a space: " 2-3-3-5"
_PART_OF_A_DEAL = rf"(?ai){_AFTER_A_KEYWORD}| {_CARD}(-{_CARD}){{3}}"
# "2 3 3 5" or "2, 3, 3, 5"
_FOUR_CARDS = rf"(?ai)\b{_CARD}([ ,-]++{_CARD}){{3}}"


def kind_of(text: str) -> LineKind:
    """Return what kind of line this is meant to be, whether or not it can be read."""
    tidy = plain(text[: MAX_LENGTH + 1]).strip()
    if not tidy:
        return "blank"
    if tidy[0] == "#":
        return "comment"
    if _leading_scores(tidy):
        return "deal"
    label_end = end_of_label(tidy)
    if label_end and could_be_a_deal(tidy[label_end:].lstrip()):
        _, value = split_tag(text)
        if not is_quoted(value):  # quotes make it a tag whose key is "Deal 3"
            return "deal"
    if CUT_FOR_DEAL.match(tidy):
        return "cut"
    return "tag" if _TAG.match(text) else "words"


def could_be_a_deal(text: str) -> bool:
    """Say whether a text has starred scores, a part of a deal or four cards anywhere in it."""
    return any(re.search(sign, plain(text)) for sign in (_STARRED, _PART_OF_A_DEAL, _FOUR_CARDS))


def is_a_title(text: str) -> bool:
    """Say whether a line is plain words, and not a mistyped deal or header line."""
    with suppress(RulesError):
        read_rules(text)
        return False  # such as "five-card", with "rules:" left out
    has_a_letter = re.search(r"[^\W\d]", text) is not None
    is_mistyped = re.search(r"(?i)[*=]|^\W*(rules|players)", text)  # "target=61" or "players Jo"
    return has_a_letter and not is_mistyped and not could_be_a_deal(text)


def is_surely_a_deal(text: str) -> bool:
    """Say whether a line is a deal that has starred scores, as no row of a sheet would."""
    return kind_of(text) == "deal" and re.search(_STARRED, plain(text)) is not None


def hides_a_deal(key: str, value: str) -> bool:
    """Say whether a header line is probably a deal after a label, as in "First: 0-0* cut 5"."""
    if is_quoted(value):  # which is how we write a value that looks like a deal
        return False
    value = plain(value)
    if "*" in _leading_scores(value):
        return could_be_a_deal(value)
    if re.match(rf"\W*+[0-9]+{_TO}[0-9]+\W* ", value):  # scores with no star: "76-61 "
        return re.search(_PART_OF_A_DEAL, value) is not None
    return "deal" in key.lower() and re.search(_STARRED, value) is not None


def split_tag(text: str) -> tuple[str, str]:
    """Return a header line's key and value as they are written. For other lines both are empty."""
    found = _TAG.match(text)
    return (found[1].strip(), found[2].strip()) if found else ("", "")


def is_part_of_a_deal(key: str) -> bool:
    """Say whether a header's key is a keyword of a deal, such as "play"."""
    return KEYWORD.fullmatch(key) is not None and key.lower() != "with"  # "with: Jo" is a tag


def is_quoted(text: str) -> bool:
    return re.fullmatch(QUOTED, text) is not None


def _leading_scores(text: str) -> str:
    """Return whatever looks like scores at the start of a text, such as "now 76-61*", or ""."""
    found = re.match(rf"{OPENING.pattern}[0-9*](?:[0-9* ,-]|to)*", text)
    return found[0] if found else ""

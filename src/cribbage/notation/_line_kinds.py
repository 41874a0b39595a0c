"""Tell a record's kinds of line apart, so that a mistyped deal never passes for anything else."""

import re
from contextlib import suppress
from typing import Literal

from cribbage.errors import RulesError
from cribbage.notation._lines import QUOTED
from cribbage.notation._parser import (
    KEYWORD,
    MAX_LENGTH,
    OPENING,
    end_of_label,
    plain,
    split_comment,
)
from cribbage.rules import read_rules

# A "cut" is a cut for deal, a "tag" is a `key: value` line, and "words" are any other text.
LineKind = Literal["blank", "comment", "deal", "cut", "tag", "words"]

CUT_FOR_DEAL = re.compile(r"(?ai) *+cut +for +deal\b:?")
_TAG = re.compile(rf"\s*+({QUOTED}|[^\W\d][\w .'/-]*+)\s*+:(.*)", re.DOTALL)  # "date: 14 March"

_TO = "[ ]*+(?:-|to)[ ]*+"  # between two scores: "-" or " to "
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

# Looser signs, for the first lines of a record. By itself, "AA68" could be a word or a number.
_SCORE = r"\*?[0-9]{1,5}(?![0-9])\*?"
_ANY_CARD = r"(?:(?:10|[2-9atjqk?])[cdhs♣♦♥♠]?[ ,()-]*)"
_END = r"(?<![a-z0-9](?=[a-z0-9]))"  # of a word
_LOOSE_DEAL = rf"""(?aix) (?<![\w/.:-]) (?:
      {_SCORE} (?:{_TO}{_SCORE}){{1,4}} \)?:?\ ++ (?:{_ANY_CARD}{{4,9}}{_END} | \?)   # 0-0 AA68
    | {_SCORE} {_TO}{_SCORE} \)?:?\ ++ (?:cut|starter|play|show)\b:?\ ++{_CARD}       # 0-0 cut 7
    | (?=[0-9, ]{{0,9}}\*) {_SCORE} [, ]++ {_SCORE} \ ++ {_ANY_CARD}{{4,9}}{_END}     # 0,0* AA68
    | {_ANY_CARD}{{3,9}}{_END} (?:v|vs|versus)[. ]++ {_ANY_CARD}{{3,9}}{_END}         # AA68 v 25JK
)"""
# A label that is not in figures: "Hand one", "Deal B" or "second hand"
_NUMBER_WORD = "[a-z]|[ivx]+|[0-9]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_LABEL_IN_WORDS = (
    rf"(?ai)(deal|hand) *(no\.? *)?({_NUMBER_WORD}|[a-z]+teen)"
    r"|(first|second|third|[a-z]+th) +(deal|hand)"
)

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = rf"""(?aix)
      (19|20)[0-9]{{2}} ([-/.][0-9]{{1,2}}){{2}} (?![0-9*])           # 2026-03-14
    | ([0-9]{{1,2}}[-/.]){{2}} (19|20)[0-9]{{2}} (?![0-9*])           # 14-3-2026
    | ([0-9]{{1,2}}[/.]){{2}} [0-9]{{2}} (?![0-9*-])                  # 14/3/26
    | [0-9]{{1,2}} (st|nd|rd|th)? [ ./-]*+ (of\ +)? {_MONTH}          # 14th of March
"""


def kind_of(text: str) -> LineKind:
    """Return what kind of line this is meant to be, whether or not it can be read."""
    tidy = plain(text[: MAX_LENGTH + 1]).strip()
    if not tidy:
        return "blank"
    if tidy[0] == "#":
        return "comment"
    if re.match(_DATE, tidy):
        return "words"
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
    """Say whether a line is plain words or a date, and not a mistyped deal or header line."""
    with suppress(RulesError):
        read_rules(text)
        return False  # such as "five-card", with "rules:" left out
    text = plain(text).strip()
    says_something = re.search(r"[^\W\d]", text) or re.match(_DATE, text)
    is_mistyped = re.search(r"(?i)[*=]|^\W*(rules|players)", text)  # "target=61" or "players Jo"
    is_a_deal = could_be_a_deal(text) or re.search(_LOOSE_DEAL, text)
    return bool(says_something and not is_mistyped and not is_a_deal)


def has_starred_scores(text: str) -> bool:
    """Say whether a line begins with scores that have a star, after any label."""
    text = plain(text)
    scores = _leading_scores(text[end_of_label(text) :].lstrip())
    return "*" in scores and re.search("[0-9][^0-9]+[0-9]", scores) is not None


def is_scores_alone(text: str) -> bool:
    """Say whether a line has scores and no cards, as a result does."""
    text, _ = split_comment(text)
    scores = rf"(?ai)\(?{_SCORE}(([ ,-]|to)++{_SCORE}){{1,4}}\)?"
    return re.fullmatch(scores, text[end_of_label(text) :].strip()) is not None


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


def may_hide_a_deal(key: str, value: str) -> bool:
    """Say whether a header line could be a deal at all, as in "Hand one: 0-0 AA68 v 25JK".

    Releases up to 0.3 quoted only the values that :func:`hides_a_deal` finds.
    """
    if is_quoted(value):
        return False
    value = plain(value)
    if hides_a_deal(key, value) or re.match(_LOOSE_DEAL, re.sub(r"(?i)^(now)?[ (]*", "", value)):
        return True
    has_a_sign = is_scores_alone(value) or could_be_a_deal(value) or re.search(_LOOSE_DEAL, value)
    return bool(has_a_sign and re.fullmatch(_LABEL_IN_WORDS, key))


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

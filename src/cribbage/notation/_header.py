"""Tell a record's kinds of line apart, and read and write the ``key: value`` lines at its head."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from cribbage._rule_words import read_rules
from cribbage._text import is_garbled
from cribbage.errors import RulesError
from cribbage.notation._parser import KEYWORD, LABEL, MAX_LENGTH, OPENING, plain
from cribbage.records import names_in

Kind = Literal["blank", "comment", "deal", "cut", "tag", "words"]

CUT_FOR_DEAL = re.compile(r"(?ai) *+cut +for +deal\b:?")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_TAG = re.compile(rf"\s*+({_QUOTED}|[^\W\d][\w .'/-]*+)\s*+:(.*)", re.DOTALL)

# Signs that a text is a deal, however it is mangled.
_TO, _CARD = " *+(?:-|to) *+", r"(?:10|[2-9atjqk])[cdhs♣♦♥♠]?(?![a-z0-9])"
_STARRED = rf"(?ai)[0-9] *+\*{_TO}[0-9]|[0-9]{_TO}[0-9]{{1,5}} *+\*|\* *+[0-9]{{1,5}}{_TO}[0-9]"
_KEYWORD = rf"\b(cut|starter|play|show):? ++(?!(?-i:a) )([0-9]{{1,2}}\b|{_CARD})"
_PART = rf"(?ai){_KEYWORD}| {_CARD}(-{_CARD}){{3}}"
_HAND = rf"(?ai)\b{_CARD}([ ,-]++{_CARD}){{3}}"


def kind_of(text: str) -> Kind:
    tidy = plain(text[: MAX_LENGTH + 1]).strip()
    if not tidy or tidy[0] == "#":
        return "comment" if tidy else "blank"
    rest = tidy[label.end() :].lstrip() if (label := LABEL.match(tidy)) else ""
    if _leading_scores(tidy) or (could_be_a_deal(rest) and not _is_quoted(split_tag(text)[1])):
        return "deal"
    return "cut" if CUT_FOR_DEAL.match(tidy) else "tag" if _TAG.match(text) else "words"


def could_be_a_deal(text: str) -> bool:
    return any(re.search(sign, plain(text)) for sign in (_STARRED, _PART, _HAND))


def is_a_title(text: str) -> bool:
    """Say whether a line is plain words, and no deal or header line with a slip in it."""
    is_plain = re.search(r"[^\W\d]", text) and not re.search(r"(?i)[*=]|^\W*(rules|players)", text)
    with suppress(RulesError):
        read_rules(text)
        return False
    return bool(is_plain) and not could_be_a_deal(text)


def is_surely_a_deal(text: str) -> bool:
    """Say whether a line begins as only a deal would."""
    return kind_of(text) == "deal" and re.search(_STARRED, plain(text)) is not None


def hides_a_deal(key: str, value: str) -> bool:
    """Say whether a header line is likelier to be a deal with a label before it."""
    if _is_quoted(value):  # which is how we write a value that looks like one
        return False
    scores, value = _leading_scores(plain(value)), plain(value)
    if "*" in scores:
        return could_be_a_deal(value)
    if re.match(rf"\W*+[0-9]+{_TO}[0-9]+\W* ", value):
        return re.search(_PART, value) is not None
    return "deal" in key.lower() and re.search(_STARRED, value) is not None


def _leading_scores(text: str) -> str:
    found = re.match(rf"{OPENING.pattern}[0-9*](?:[0-9* ,-]|to)*", text)
    return found[0] if found else ""


def split_tag(text: str) -> tuple[str, str]:
    """Return a header line's key and value as they are written. Other lines have no key."""
    found = _TAG.match(text)
    return (found[1].strip(), found[2].strip()) if found else ("", "")


def is_part_of_a_deal(key: str) -> bool:
    return KEYWORD.fullmatch(key) is not None and key.lower() != "with"  # "with: Jo" is a tag


def unquoted(text: str) -> str:
    if _is_quoted(text):
        with suppress(ValueError):
            return str(json.loads(text))
    return text


def write_tag(key: str, value: str) -> str:
    """Quote whatever would not read back as it is, so that no text can leave its line."""
    is_a_key = kind_of(f"{key}:") == "tag" and split_tag(f"{key}:") == (key, "") and key[0] != '"'
    if not (is_a_key and _is_plain(key)) or key.lower() == "rules" or is_part_of_a_deal(key):
        key = json.dumps(key)
    if not _is_plain(value) or hides_a_deal(key, value) or kind_of(f"{key}: {value}") != "tag":
        value = json.dumps(value)
    return f"{key}: {value}".rstrip()


def tags_of(metadata: Mapping[str, object], players: int) -> dict[str, str]:
    """Write a game's metadata as text, with its names under "players"."""
    tags = {}
    for key, value in metadata.items():
        if key == "names" and "players" not in metadata and (names := names_in(metadata, players)):
            tags["players"] = ", ".join(
                name if name and _is_plain(name) and not set(name) & set(',"') else json.dumps(name)
                for name in names
            )
        else:
            tags[key] = value if isinstance(value, str) else json.dumps(value)
    return tags


def metadata_of(tags: Mapping[str, str], players: int) -> dict[str, object]:
    metadata: dict[str, object] = dict(tags)
    for key, value in tags.items():
        if key.lower() == "players" and "names" not in metadata:
            names = re.findall(rf"\s*+{_QUOTED}\s*+(?=,|$)|[^,]+", value)
            if len(names) == players:
                del metadata[key]
                metadata["names"] = [unquoted(name.strip()) for name in names]
    return metadata


def _is_quoted(text: str) -> bool:
    return re.fullmatch(_QUOTED, text) is not None


def _is_plain(text: str) -> bool:
    return text.isprintable() and text == unquoted(text.strip()) and not is_garbled(text)

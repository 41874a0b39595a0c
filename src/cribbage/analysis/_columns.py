"""Find a sheet's header, and work out which column holds what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from cribbage._checks import quoted
from cribbage._text import ENCODING_HINT, Line
from cribbage.analysis._csv import cards_in, rows
from cribbage.errors import RecordError

MAX_TITLE_LINES = 100
ROLES = ("hand", "starter", "points", "crib")

# Patterns for a header's words, run together. Where two columns fit, the earlier pattern wins,
# so that "points" beats a running "total".
_CRIB = "(crib|box|kitty)"
_PATTERNS = {
    "hand": [
        "hand",
        "(the|my|your|players?)?(hands?|cards|holding|held|kept|keep)(cards)?(held|kept|inhand)?",
    ],
    "starter": [
        "starter|cut",
        "(the)?(starter|start|starting|cut|turn(ed)?up|turn|flip(ped)?)(card)?|(up|top)card"
        "|cardcut|cutstarter|startercut",
    ],
    "points": [
        "points|score",
        "(hand)?(claimed)?(points?|pts|scored?|count(ed)?|claim(ed)?)(claimed|scored|pegged)?",
        "(hand)?total(points|pts|score)?|(points|pts|score)total|pegged",
    ],
    "crib": [
        "(is|in)?crib",
        f"(is|was|in)?(it)?(a|the)?{_CRIB}(hand|flag)?(y(es)?(or)?no?|t(rue)?f(alse)?|01|10)?"
        f"|hand(or|vs?)?{_CRIB}|{_CRIB}(or|vs?)?hand|(hand)?(type|kind)ofhand|handtype",
    ],
}
_ONE_CARD = "(hand|c|(hand)?card)[1-6]|(first|second|third|fourth|fifth|[1-6](st|nd|rd|th))card"


class Header(NamedTuple):
    line: int
    last_line: int
    delimiter: str
    names: list[str]
    places: dict[str, list[int]]  # by role; only the hand may have several columns


def find_header(head: Sequence[Line], named: Mapping[str, str], size: int) -> Header:
    """Search a sheet's first lines. ``size`` is the number of cards in a hand with its starter."""
    nearest: Header | None = None
    for first, (number, text) in enumerate(head[: MAX_TITLE_LINES + 1]):
        if text is None or "\0" in text:
            break
        for delimiter in ",;\t":
            _, last, names = next(rows(head[first:], delimiter))
            header = Header(
                number, last, delimiter, names or [], _places(names or [], named, number)
            )
            if not _missing(header, named):
                return header
            if any(header.names) and (nearest is None or _nearness(header) > _nearness(nearest)):
                nearest = header
    if nearest and _missing(nearest, named) == ["starter"] and "starter" not in named:
        # No column for the starter will do, if the hands have it.
        below = rows(head[nearest.last_line :], nearest.delimiter, len(nearest.names))
        for cells in (row.cells or [] for row in islice(below, 20)):
            if sum(cards_in(cells[at]) for at in nearest.places["hand"] if at < len(cells)) == size:
                return nearest
    raise RecordError(_no_header(nearest, named))


def _places(names: list[str], named: Mapping[str, str], line: int) -> dict[str, list[int]]:
    words = [_words(name) for name in names]
    places = {}
    for role, name in named.items():
        exact = [at for at, each in enumerate(names) if each == name.strip()]
        if found := exact or [
            at for at, each in enumerate(words) if each[0] == _words(name)[0] != ""
        ]:
            places[role] = found
    for role in ("crib", "starter", "points", "hand"):
        taken = {at for found in places.values() for at in found}
        for spelling in (0, 1):
            for pattern in _PATTERNS[role]:
                fits = [
                    at for at, each in enumerate(words) if re.fullmatch(pattern, each[spelling])
                ]
                if role not in named and (found := [at for at in fits if at not in taken]):
                    places.setdefault(role, found)
    one_each = [at for at, each in enumerate(words) if re.fullmatch(_ONE_CARD, each[0])]
    if "hand" not in places and "hand" not in named:
        if len(one_each) > 2:
            return _only_one_each(places, line) | {"hand": one_each}
        # Alone, a column such as "Hand/Crib" must be the one with the cards.
        if "crib" not in named and any("hand" in words[at][0] for at in places.get("crib", [])):
            places["hand"] = places.pop("crib")
    elif "hand" not in named and len(one_each) > 3:  # then "Hand" only numbers the rows
        return _only_one_each(places | {"hand": []}, line) | {"hand": one_each}
    return _only_one_each(places, line) if "hand" in places else places


def _only_one_each(places: dict[str, list[int]], line: int) -> dict[str, list[int]]:
    if "points" in places:  # or else the line is not a header at all
        for role, found in places.items():
            if len(found) > 1:
                raise RecordError(
                    f"line {line}: more than one column gives the {role}; "
                    f"rename one, or choose with --column {role}=NAME"
                )
    return places


def _words(name: str) -> tuple[str, str]:
    """Run a header's words together: all of them, and without any remark in brackets."""
    name = unicodedata.normalize("NFKC", name[:200]).casefold().replace("#", "number")
    whole, plain = (
        re.sub(r"[\W_]", "", text) for text in (name, re.sub(r"[(\[].*", "", name, flags=re.S))
    )
    return whole, plain


def _missing(header: Header, named: Mapping[str, str]) -> list[str]:
    return [r for r in ROLES if r not in header.places and (r != "crib" or r in named)]


def _nearness(header: Header) -> tuple[int, int]:
    return len(header.places), len(header.names)


def _no_header(nearest: Header | None, named: Mapping[str, str]) -> str:
    seen = ""
    if nearest:
        missing = _missing(nearest, named)
        names = ", ".join(map(quoted, nearest.names[:20])) + ", ..." * (len(nearest.names) > 20)
        lacks = " or ".join(f"{r} ({quoted(named[r])})" if r in named else r for r in missing)
        seen = (
            f". Line {nearest.line} has the columns {names}, but none for the {lacks}; "
            f"name them, as in --column {missing[0]}=NAME"
        )
    return (
        "no usable header: a sheet needs the columns hand, starter (or cut) and points (or score)"
        f"{seen}. If it is not UTF-8 text, save it as UTF-8 CSV or {ENCODING_HINT}"
    )

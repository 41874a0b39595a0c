"""Find a sheet's header, and work out which column holds what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import NamedTuple

from cribbage._checks import quoted
from cribbage._text import ENCODING_HINT, Line
from cribbage.analysis._csv import cards_in, rows, whole_number
from cribbage.errors import RecordError

MAX_TITLE_LINES = 100
ROLES = ("hand", "starter", "points", "crib")

IS_CRIB = dict.fromkeys("yes y true t 1 crib c box kitty x ✓ ✔".split(), True)
IS_CRIB |= dict.fromkeys([*"no n false f 0 hand h -".split(), ""], False)

# Patterns for a header's words, run together. Where two columns fit, the earlier pattern wins,
# so that "points" beats a running "total".
_PATTERNS = {
    "starter": [
        "starter|cut",
        "(the)?(starter|start|starting|cut|turn(ed)?up|turn|flip(ped)?)(card)?|(up|top)card"
        "|cardcut|cutstarter|startercut",
    ],
    "points": [
        "points|score",
        "(hand)?(claimed)?(points?|pts|scored?|count(ed)?|claim(ed)?)(claimed|scored)?",
        "(hand)?total(points|pts|score)?|(points|pts|score)total",
    ],
    "hand": [
        "hand",
        "(the|my|your|players?)?(hands?|cards|holding|held|kept|keep)(cards)?(held|kept|inhand)?",
        "hand(or)?crib|crib(or)?hand|cribcards",
    ],
}
_ONE_CARD = "(hand|c|(hand)?card)[1-6]|(first|second|third|fourth|fifth|[1-6](st|nd|rd|th))card"
_PLAINLY_CRIB = "(is|in)?crib"
_MAYBE_CRIB = (
    "(?!.*(point|pts|score|total)).*(crib|box|kitty).*|h(or)?c|c(or)?h|(hand)?type(ofhand)?"
)


class Header(NamedTuple):
    line: int
    last_line: int
    delimiter: str
    names: list[str]
    places: dict[str, list[int]]  # by role; only the hand may have several columns


def find_header(head: Sequence[Line], named: Mapping[str, str], size: int) -> Header:
    """Search a sheet's first lines. ``size`` is the number of cards in a hand with its starter."""
    nearest: _Candidate | None = None
    for first, (_, text) in enumerate(head[: MAX_TITLE_LINES + 1]):
        if text is None or "\0" in text:
            break
        for delimiter in ",;\t":
            found = _Candidate(head[first:], delimiter, named)
            if not _missing(found.header, named):
                return found.checked()
            if any(found.header.names) and (nearest is None or found.nearness > nearest.nearness):
                nearest = found
    # No column for the starter will do, if the hands have it.
    lacks_starter = (
        nearest and _missing(nearest.header, named) == ["starter"] and "starter" not in named
    )
    if nearest and lacks_starter and size in nearest.cards_in(nearest.header.places["hand"]):
        return nearest.checked()
    raise RecordError(_no_header(nearest.header if nearest else None, named))


class _Candidate:
    """A line that may be the header. The rows below it settle what its words leave open."""

    def __init__(self, lines: Sequence[Line], delimiter: str, named: Mapping[str, str]) -> None:
        number, last, cells = next(rows(lines, delimiter))
        names = cells or []
        self._below = rows(lines[1 + last - number :], delimiter, len(names))
        self._words, self._named = [_words(name) for name in names], named
        self._one_each: list[int] = []
        self.header = Header(number, last, delimiter, names, {})
        for role, name in named.items():
            exact = [at for at, each in enumerate(names) if each == name.strip()]
            self._give(role, exact or self._fitting(re.escape(_words(name)[0]) or "(?!)")[0])
        for role in ("starter", "points"):
            if role not in named:
                self._give(role, next(filter(None, self._fitting(*_PATTERNS[role])), []))
        if "hand" not in named:
            self._find_the_hand()
        if "crib" not in named and "points" in self.header.places:
            self._find_the_crib()
        self.nearness = len(self.header.places), len(names)

    def checked(self) -> Header:
        for role, found in self.header.places.items():
            if len(found) > 1 and found is not self._one_each:
                names = " and ".join(quoted(self.header.names[at]) for at in found)
                raise RecordError(
                    f"line {self.header.line}: more than one column gives the {role}, {names}; "
                    f"rename one, or choose with --column {role}=NAME"
                )
        return self.header

    def cards_in(self, places: Sequence[int]) -> list[int]:
        """Count the cards that each of the first rows has in these columns."""
        return [sum(cards_in(cells[at]) for at in places) for cells in self._sample]

    @cached_property
    def _sample(self) -> list[list[str]]:
        padding = [""] * len(self.header.names)
        return [
            row.cells + padding for row in islice(self._below, 25) if row.cells and any(row.cells)
        ]

    def _fitting(self, *patterns: str) -> list[list[int]]:
        """List the free columns that fit each pattern: by all their words, then without remarks."""
        taken = set(chain(*self.header.places.values()))
        return [
            [
                at
                for at, words in enumerate(self._words)
                if at not in taken and re.fullmatch(pattern, words[spelling])
            ]
            for spelling in (0, 1)
            for pattern in patterns
        ]

    def _give(self, role: str, places: list[int]) -> None:
        if places:
            self.header.places[role] = places

    def _find_the_hand(self) -> None:
        """Take the first that holds cards: a column headed "Hand" may only number the rows."""
        choices = list(filter(None, self._fitting(*_PATTERNS["hand"])))
        self._one_each = self._fitting(_ONE_CARD)[0]
        if choices and not self._one_each:  # a merged header leaves its other columns blank
            first, names = choices[0][0], self.header.names
            blank = takewhile(lambda at: not names[at], range(first + 1, len(names)))
            self._one_each = [first, *blank]
        if len(self._one_each) > 2:
            choices.append(self._one_each)
        for places in choices:
            parts = [places] if places is self._one_each else [[at] for at in places]
            if full := [part for part in parts if max(self.cards_in(part), default=0) > 2]:
                return self._give("hand", full[0] if len(full) == 1 else places)
        return self._give("hand", next(iter(choices), []))

    def _find_the_crib(self) -> None:
        plainly = [
            at for at in self._fitting(_PLAINLY_CRIB)[0] if max(self.cards_in([at]), default=0) < 3
        ]
        maybe = [at for at in self._fitting(_MAYBE_CRIB)[0] if self._is_yes_or_no(at)]
        self._give("crib", plainly or maybe)

    def _is_yes_or_no(self, place: int) -> bool:
        """Say whether most of a column's cells do say whether a hand is a crib."""
        cells = [whole_number(row[place]).casefold() for row in self._sample if row[place]]
        return 2 * sum(cell in IS_CRIB for cell in cells) > len(cells)


def _words(name: str) -> tuple[str, str]:
    """Run a header's words together: all of them, and without any remark in brackets."""
    name = unicodedata.normalize("NFKC", name[:200]).casefold().replace("#", "number")
    whole, plain = (
        re.sub(r"[\W_]", "", text) for text in (name, re.sub(r"[(\[].*", "", name, flags=re.S))
    )
    return whole, plain


def _missing(header: Header, named: Mapping[str, str]) -> list[str]:
    return [r for r in ROLES if r not in header.places and (r != "crib" or r in named)]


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

"""Work out, once, which column of a sheet of hands holds what."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from cribbage._checks import quoted
from cribbage._text import Line
from cribbage.cards import read_with_starter
from cribbage.errors import CribbageError
from cribbage.sheets import Layout, Places, no_header, possible_headers, whole_number, words

ROLES = ("hand", "starter", "points", "crib")

_IS_CRIB = dict.fromkeys("yes y true t 1 crib c box kitty x ✓ ✔".split(), True)
_IS_CRIB |= dict.fromkeys([*"no n false f 0 hand h -".split(), ""], False)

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
_NOTES = "(note|comment|remark)s?"
_PEOPLE = ".*(player|name|who|dealer|opponent|member|team).*"

_Sample = Sequence[Sequence[str]]


class Columns(NamedTuple):
    """All that is decided about a sheet of hands before its rows are read."""

    layout: Layout
    people: Places  # other columns that are headed as names, where Box is somebody
    marking: Places  # other columns, in which the word "crib" or "box" marks a crib
    all_cribs: bool | None  # by the hand's own header; None if that says "hand or crib"


def find_columns(head: Sequence[Line], named: Mapping[str, str], size: int) -> Columns:
    """Search a sheet's first lines. ``size`` is the number of cards in a hand with its starter."""
    tried = []
    for header in possible_headers(head):
        layout = _with_roles(header, head, named)
        if not _missing(layout, named):
            return _columns(layout, layout.sample(head))
        tried.append(layout)
    nearest = max(tried, key=lambda each: (len(each.places), len(each.names)), default=None)
    missing = _missing(nearest, named) if nearest else ["hand"]
    # No column for the starter will do, if the hands have it.
    if nearest and missing == ["starter"] and "starter" not in named:
        sample = nearest.sample(head)
        if size in _card_counts(sample, nearest.places["hand"]):
            return _columns(nearest, sample)
    lacks = " or ".join(f"{r} ({quoted(named[r])})" if r in named else r for r in missing)
    raise no_header(
        "hand, starter (or cut) and points (or score), unless it is one for cribbage standings",
        nearest,
        f"{lacks}; name them, as in --column {missing[0]}=NAME",
    )


def cards_in(cell: str) -> int:
    """Count the cards in a cell that holds nothing else."""
    with suppress(CribbageError):
        return sum(map(len, read_with_starter(cell)))
    return 0


def yes_or_no(cell: str) -> bool | None:
    """Read a cell of the crib column. Return None if it says neither."""
    return _IS_CRIB.get(whole_number(cell).casefold())


def _with_roles(layout: Layout, head: Sequence[Line], named: Mapping[str, str]) -> Layout:
    for role, name in named.items():
        exact = [at for at, each in enumerate(layout.names) if each == name.strip()]
        alike = [at for at in layout.unused if words(name) == layout.spellings[at][0] != ""]
        layout = layout.giving(role, exact or alike)
    for role in ("starter", "points"):
        if role not in named:
            layout = layout.giving(role, layout.best_fit(*_PATTERNS[role]))
    if "hand" not in named:
        layout = layout.giving("hand", _hand(layout, head))
    if "crib" not in named and "points" in layout.places:
        layout = layout.giving("crib", _crib(layout, layout.sample(head)))
    return layout


def _hand(layout: Layout, head: Sequence[Line]) -> Places:
    """Return the first choice that holds cards: a column headed "Hand" may only number the rows."""
    choices, spread = layout.fitting(*_PATTERNS["hand"]), layout.best_fit(_ONE_CARD)
    if choices and not spread:  # a merged header leaves its other columns blank
        first, names = choices[0][0], layout.names
        spread = (first, *takewhile(lambda at: not names[at], range(first + 1, len(names))))
    sample = layout.sample(head) if spread else []
    for places in choices:
        if full := tuple(at for at in places if _holds_hands(sample, [at])):
            return full
    if len(spread) > 2 and (not choices or _holds_hands(sample, spread)):
        return spread
    return choices[0] if choices else ()


def _crib(layout: Layout, sample: _Sample) -> list[int]:
    """Return the column headed "crib", or else one with a likely header and mostly yes or no."""

    def is_yes_or_no(at: int) -> bool:
        answers = [yes_or_no(row[at]) for row in sample if row[at]]
        return 2 * answers.count(None) < len(answers)

    plainly = [at for at in layout.best_fit(_PLAINLY_CRIB) if not _holds_hands(sample, [at])]
    return plainly or list(filter(is_yes_or_no, layout.best_fit(_MAYBE_CRIB)))


def _columns(layout: Layout, sample: _Sample) -> Columns:
    hand = layout.places["hand"]
    # Several columns are one hand if each has a card, or if they lie under one merged header.
    is_spread = not any(layout.names[at] for at in hand[1:]) or all(
        any(re.fullmatch(_ONE_CARD, spelling) for spelling in layout.spellings[at]) for at in hand
    )
    for role in layout.places:
        if role != "hand" or not is_spread:
            layout.refuse_rivals(role, f"rename one, or choose with --column {role}=NAME")
    notes, people = layout.best_fit(_NOTES), layout.best_fit(_PEOPLE)
    marking = tuple(
        at for at in layout.unused if at in notes or (at not in people and _marks_cribs(sample, at))
    )
    name = layout.names[hand[0]].lower()
    says_crib = "crib" in name and "crib" not in layout.places
    says_either = says_crib and re.search(r"/|\?|\bor\b", name)
    return Columns(layout, people, marking, all_cribs=None if says_either else says_crib)


def _marks_cribs(sample: _Sample, at: int) -> bool:
    """Say whether a column, whatever its header, sets cribs apart from hands."""
    said = {words(row[at]) for row in sample}
    return bool(said & {"crib", "cribs"}) or ("box" in said and {"box"} < said <= set(_IS_CRIB))


def _holds_hands(sample: _Sample, places: Sequence[int]) -> bool:
    return any(count > 2 for count in _card_counts(sample, places))


def _card_counts(sample: _Sample, places: Sequence[int]) -> list[int]:
    return [sum(cards_in(row[at]) for at in places) for row in sample]


def _missing(layout: Layout, named: Mapping[str, str]) -> list[str]:
    return [r for r in ROLES if r not in layout.places and (r != "crib" or r in named)]

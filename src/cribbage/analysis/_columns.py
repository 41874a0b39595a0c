"""Work out, once, which column of a sheet of hands holds what."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from cribbage._checks import quoted
from cribbage._files import Line
from cribbage.cards import number_of_cards
from cribbage.errors import CribbageError
from cribbage.sheets import Layout, Places, no_header, possible_headers, tidy_number, words

ROLES = ("hand", "starter", "points", "crib")
_FEWEST_IN_A_HAND = 3  # cards, as in the five-card game

# What a cell of the crib column may say.
_IS_CRIB = dict.fromkeys("yes y true t 1 crib c box kitty x ✓ ✔".split(), True)
_IS_CRIB |= dict.fromkeys([*"no n false f 0 hand h -".split(), ""], False)

# Patterns for a header's words, run together. Where two columns fit, the earlier pattern wins,
# so that "points" beats a running "total".
_PATTERNS = {
    "starter": [
        "starter|cut",
        # "Cut card", "The turn-up" or "Top card"
        "(the)?(starter|start|starting|cut|turn(ed)?up|turn|flip(ped)?)(card)?|(up|top)card"
        "|cardcut|cutstarter|startercut",
    ],
    "points": [
        "points|score",
        # "Pts", "Hand count" or "Points claimed"
        "(hand)?(claimed)?(points?|pts|scored?|count(ed)?|claim(ed)?)(claimed|scored)?",
        # "Total" or "Score total"
        "(hand)?total(points|pts|score)?|(points|pts|score)total",
    ],
    "hand": [
        "hand",
        # "Cards", "My hand" or "Cards kept"
        "(the|my|your|players?)?(hands?|cards|holding|held|kept|keep)(cards)?(held|kept|inhand)?",
        # "Hand/crib" or "Crib cards"
        "hand(or)?crib|crib(or)?hand|cribcards",
    ],
}
# "Card 1", "C2" or "3rd card"
_ONE_CARD = "(hand|c|(hand)?card)[1-6]|(first|second|third|fourth|fifth|[1-6](st|nd|rd|th))card"
_PLAINLY_CRIB = "(is|in)?crib"
# "In the box?", "H/C" or "Hand type", but not "Crib points"
_MAYBE_CRIB = (
    "(?!.*(point|pts|score|total)).*(crib|box|kitty).*|h(or)?c|c(or)?h|(hand)?type(ofhand)?"
)
_NOTES = "(note|comment|remark)s?"
_PEOPLE = ".*(player|name|who|dealer|opponent|member|team).*"

_Sample = Sequence[Sequence[str]]  # the cells of the first rows


class Columns(NamedTuple):
    """All that is decided about a sheet of hands before its rows are read."""

    layout: Layout
    people: Places  # unused columns of names, in which "Box" is somebody
    marking: Places  # unused columns in which the word "crib" or "box" marks a crib
    all_cribs: bool | None  # whether the hand's own header says "crib"; None for "hand or crib"


def find_columns(head: Sequence[Line], named: Mapping[str, str], size: int) -> Columns:
    """Find the header in ``head``, a sheet's first lines, or raise if there is none.

    ``named`` has the user's own header for any role. ``size`` is the number of cards in a hand with
    its starter.
    """
    tried = []
    for header in possible_headers(head):
        layout = _with_roles(header, head, named)
        if not _missing(layout, named):
            return _columns(layout, layout.sample(head))
        tried.append(layout)
    nearest = max(tried, key=lambda each: each.likeness, default=None)
    missing = _missing(nearest, named) if nearest else ["hand"]
    # The starter needs no column if it is written with the hand.
    if nearest and missing == ["starter"] and "starter" not in named:
        sample = nearest.sample(head)
        if size in _hand_sizes(sample, nearest.places["hand"]):
            return _columns(nearest, sample)
    lacks = " or ".join(f"{r} ({quoted(named[r])})" if r in named else r for r in missing)
    raise no_header(
        "hand, starter (or cut) and points (or score), unless it is one for cribbage standings",
        nearest,
        f"{lacks}; name them, as in --column {missing[0]}=NAME",
    )


def is_a_hand(cell: str) -> bool:
    """Say whether a cell holds enough cards for a hand, and nothing else."""
    return _number_of_cards_in(cell) >= _FEWEST_IN_A_HAND


def yes_or_no(cell: str) -> bool | None:
    """Return whether a cell of the crib column says yes, or None if it says neither yes nor no."""
    return _IS_CRIB.get(tidy_number(cell).casefold())


def _with_roles(layout: Layout, head: Sequence[Line], named: Mapping[str, str]) -> Layout:
    """Return ``layout`` with each role that can be found. Those ``named`` by the user go first."""
    for role, name in named.items():
        exact = [at for at, each in enumerate(layout.names) if each == name.strip()]
        spelling = words(name)
        alike = [at for at in layout.unused if spelling and layout.spellings[at].whole == spelling]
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
    """Return the column that holds the hand, or the columns if there is one for each card.

    The rows are sampled, because a column headed "Hand" may only number them.
    """
    candidates = layout.fitting(*_PATTERNS["hand"])
    spread = layout.best_fit(_ONE_CARD)
    if candidates and not spread:  # a merged header leaves its other columns blank
        first, names = candidates[0][0], layout.names
        spread = (first, *takewhile(lambda at: not names[at], range(first + 1, len(names))))
    sample = layout.sample(head) if spread else []
    for places in candidates:
        if full := tuple(at for at in places if _holds_hands(sample, [at])):
            return full
    if len(spread) >= _FEWEST_IN_A_HAND and (not candidates or _holds_hands(sample, spread)):
        return spread
    return candidates[0] if candidates else ()


def _crib(layout: Layout, sample: _Sample) -> list[int]:
    """Return the column headed "crib", or else one with a likely header and mostly yes or no."""

    def is_yes_or_no(at: int) -> bool:
        """Say whether most of the filled cells of the column at index ``at`` are yes or no."""
        answers = [yes_or_no(row[at]) for row in sample if row[at]]
        return 2 * answers.count(None) < len(answers)

    plainly = [at for at in layout.best_fit(_PLAINLY_CRIB) if not _holds_hands(sample, [at])]
    return plainly or list(filter(is_yes_or_no, layout.best_fit(_MAYBE_CRIB)))


def _columns(layout: Layout, sample: _Sample) -> Columns:
    """Decide how cribs are told from hands in ``layout``. Raise if two columns share a role."""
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
    says_either = says_crib and re.search(r"/|\?|\bor\b", name)  # "hand/crib" or "hand or crib"
    return Columns(layout, people, marking, all_cribs=None if says_either else says_crib)


def _marks_cribs(sample: _Sample, at: int) -> bool:
    """Say whether the column at index ``at``, whatever its header, sets cribs apart from hands."""
    said = {words(row[at]) for row in sample}
    if said & {"crib", "cribs"}:
        return True
    # "Box" may be a name, so it must be mixed with other words of a crib column, such as "hand".
    return "box" in said and len(said) > 1 and said <= set(_IS_CRIB)


def _holds_hands(sample: _Sample, places: Sequence[int]) -> bool:
    """Say whether these columns together hold a hand in any row of the sample."""
    return any(number >= _FEWEST_IN_A_HAND for number in _hand_sizes(sample, places))


def _hand_sizes(sample: _Sample, places: Sequence[int]) -> list[int]:
    """Return how many cards each row of the sample has in these columns."""
    return [sum(_number_of_cards_in(row[at]) for at in places) for row in sample]


def _number_of_cards_in(cell: str) -> int:
    """Return how many cards a cell holds, or 0 if it holds anything else."""
    with suppress(CribbageError):
        return number_of_cards(cell)
    return 0


def _missing(layout: Layout, named: Mapping[str, str]) -> list[str]:
    """Return the roles that have no column. "crib" needs one only if the user ``named`` it."""
    return [r for r in ROLES if r not in layout.places and (r != "crib" or r in named)]

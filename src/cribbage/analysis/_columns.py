"""Work out, once, which column of a sheet of hands holds what."""

from collections.abc import Mapping
from itertools import chain, takewhile

from cribbage._checks import quoted
from cribbage._files import (
    Header,
    Layout,
    Places,
    Text,
    Workbook,
    possible_headers,
    tidy_number,
    words,
)
from cribbage._partial import number_of_cards
from cribbage.errors import CribbageError, RecordError

ROLES = ("hand", "starter", "points", "crib")
_FEWEST_IN_A_HAND = 3  # cards, as in the five-card game

# What a cell of the crib column may say.
_IS_CRIB = dict.fromkeys("yes y true t 1 crib c box kitty x ✓ ✔".split(), True)
_IS_CRIB |= dict.fromkeys([*"no n false f 0 hand h -".split(), ""], False)

# Patterns for a header's words, run together. Where two columns fit, the earlier pattern wins,
# so that "points" beats a running "total".
_STARTER = [
    "starter|cut",
    "(the)?(starter|start|starting|cut|turn(ed)?up|turn|flip(ped)?)(card)?|(up|top)card"
    "|cardcut|cutstarter|startercut",
]
_POINTS = [
    "points|score|(hand)?claim(ed)?(points?|pts|score|count)?|(points?|pts|score|count)claimed",
    "(hand)?(points?|pts|scored?|count(ed)?)(claimed|scored)?",
    "(hand)?total(points|pts|score)?|(points|pts|score)total",
]
_HAND = [
    "hand",
    "(the|my|your|players?)?(hands?|cards|holding|held|kept|keep)(cards)?(held|kept|inhand)?",
    "hand(or)?crib|crib(or)?hand|cribcards",
]
_ONE_CARD = "(hand|c|(hand)?card)[1-6]|(first|second|third|fourth|fifth|[1-6](st|nd|rd|th))card"
# "In the box?", "H/C" or "Hand type", but not "Crib points"
_CRIB = "(?!.*(point|pts|score|total)).*(crib|box|kitty).*|h(or)?c|c(or)?h|(hand)?type(ofhand)?"
_NO_HEADER = "no usable header: a sheet of hands has hand, starter (or cut) and points (or score)"


def find_columns(
    file: Text | Workbook, named: Mapping[str, str], size: int
) -> tuple[Layout, dict[str, Places]]:
    """Return a sheet's layout, and the columns of each role that it has. Raise if it has no header.

    ``named`` has the user's own header for any role. ``size`` is the number of cards in a hand with
    its starter, which needs no column if it is written with the hand.
    """
    needed = [role for role in ROLES if role != "crib" or role in named]
    nearest, most = None, (0, 0)
    for header in possible_headers(file):
        found = _places(header, named, by_cells=False).keys() & needed
        if (len(found), len(header.names)) > most:
            nearest, most = header, (len(found), len(header.names))
        if len(found) == len(needed):
            break
    if nearest is None:
        raise RecordError(_NO_HEADER)
    places = _places(nearest, named, by_cells=True)
    missing = [role for role in needed if role not in places]
    if missing == ["starter"] and "starter" not in named:
        first, *others = places["hand"]
        if len(others) + 1 == size or size in map(_cards_in, nearest.columns[first]):
            missing = []
    if missing:
        lacks = " or ".join(f"{r} ({quoted(named[r])})" if r in named else r for r in missing)
        raise RecordError(
            f"{_NO_HEADER}. Line {nearest.line} has the columns {nearest}, but none for the "
            f"{lacks}; name them, as in --column {missing[0]}=NAME, or try cribbage standings"
        )
    return _layout(nearest, places), places


def yes_or_no(cell: str) -> bool | None:
    """Return whether a cell of the crib column says yes, or None if it says neither yes nor no."""
    return _IS_CRIB.get(tidy_number(cell).casefold())


def is_yes_or_no(cell: str) -> bool:
    return yes_or_no(cell) is not None


def is_a_hand(cell: str) -> bool:
    """Say whether a cell holds enough cards for a hand, and nothing else."""
    return _cards_in(cell) >= _FEWEST_IN_A_HAND


def _cards_in(cell: str) -> int:
    """Return how many cards a cell holds, or 0 if it holds anything else."""
    try:
        return number_of_cards(cell)
    except CribbageError:
        return 0


def _places(header: Header, named: Mapping[str, str], *, by_cells: bool) -> dict[str, Places]:
    """Return each role's columns, the ``named`` first. Going ``by_cells`` too is slow but sure."""
    places: dict[str, Places] = {}

    def fitting(*patterns: str) -> list[list[int]]:
        return header.fitting(*patterns, but=[*chain(*places.values())])

    def give(role: str, *choices: Places) -> None:
        places.setdefault(role, next(filter(None, choices), []))

    for role, name in named.items():
        exact = [at for at, each in enumerate(header.names) if each == name.strip()]
        give(role, exact, *(fitting(words(name)) if words(name) else []))
    give("starter", *fitting(*_STARTER))
    give("points", *fitting(*_POINTS))
    whole, by_the_card = fitting(*_HAND), fitting(_ONE_CARD)
    give("hand", *([_hand(header, whole, by_the_card)] if by_cells else whole + by_the_card))
    if by_cells:
        plainly, maybe = chain(*fitting("(is|in)?crib")[:1]), chain(*fitting(_CRIB)[:1])
        is_marks = [at for at in maybe if header.is_mostly(at, is_yes_or_no)]
        give("crib", [at for at in plainly if not header.is_mostly(at, is_a_hand)], is_marks)
    return {role: found for role, found in places.items() if found}


def _hand(header: Header, whole: list[list[int]], by_the_card: list[list[int]]) -> Places:
    """Return the hand's column, of those headed as ``whole`` hands; or its columns, a card in each.

    The cells decide, since a column headed "Hand" may only number the rows.
    """
    for places in whole:
        if full := [at for at in places if header.is_mostly(at, is_a_hand)]:
            return full
    spread = by_the_card[0] if by_the_card else []
    if whole and not spread:  # a merged header leaves its other columns blank
        names, first = header.names, whole[0][0]
        spread = [first, *takewhile(lambda at: not names[at], range(first + 1, len(names)))]
    if len(spread) >= _FEWEST_IN_A_HAND and (not whole or header.is_mostly(spread[1], _cards_in)):
        return spread
    return whole[0] if whole else []


def _layout(header: Header, places: Mapping[str, Places]) -> Layout:
    """Return the layout of a header that has every role. Raise if two columns have the same."""
    hand, single = places["hand"], [*chain(*header.fitting(_ONE_CARD, ""))]
    for role, rivals in places.items():
        if len(rivals) > 1 and not (role == "hand" and all(at in single for at in hand[1:])):
            raise RecordError(
                f"line {header.line}: more than one column gives the {role}, "
                f"{' and '.join(map(header.label, rivals[:2]))}; "
                f"rename one, or choose with --column {role}=NAME"
            )
    cards = [*hand, *places.get("starter", ())]
    return Layout(header, [*chain(*places.values())], [*cards, *places["points"]], cards)

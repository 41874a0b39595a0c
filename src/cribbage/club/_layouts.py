"""The layouts of a club's sheets, and which of them a header has.

To add a layout: another word for a column that we know, such as "Red" for "Player 1", goes in the
patterns of ``_OF_A_SIDE`` or ``_HEADERS``. A new combination of those columns is a line of
``LAYOUTS``. A pattern is matched against a header in lower case, with its words run together. Test
it in ``tests/club/test_read_games.py``. The patterns for a sheet of hands are in
``analysis/_sheet.py``, and ``_files/_rows.py`` deals with titles, totals and dittos in every sheet.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from cribbage._files import Header, Layout, Places, Table, as_number, possible_headers
from cribbage.errors import RecordError
from cribbage.rules import MAX_PLAYERS, Rules

# Each layout is its usual headers, in any order. In results, a bar comes between the sides, and
# a side's score comes last. A header that is the players' own names is known by _players_in.
LAYOUTS = [
    "Player 1, Score 1 | Player 2, Score 2",
    "Player, Game, Opponent, Game points, Spread",
    "Player, Game, Opponent, Game points, Plus, Minus",
    "Player 1, Score 1 | Player 2, Score 2 | Player 3, Score 3",
    "Player 1, Score 1 | Player 2, Score 2 | Player 3, Score 3 | Player 4, Score 4",
    " | ".join(f"Player {side}, Score {side}" for side in range(1, 6)),
    "Player 1, Partner 1, Score 1 | Player 2, Partner 2, Score 2",
    "Player 1, Player 2, Score 1 | Player 3, Player 4, Score 2",
    "Player, Score | Opponent, Opponent's score",
    "Player, Partner, Score | Opponent, Opponent's partner, Opponent's score",
    "Winner, Winner's score | Loser, Loser's score",
    "Winner, Winner's partner, Winner's score | Loser, Loser's partner, Loser's score",
    "Winner | Loser, Loser's score",
    "Winner | Loser, Spread",
]
FORFEITS = ("forfeit", "forfeited", "f", "ff", "resigned")

# The patterns are for a header's words, run together. For each header, the first is the best.
_WHO, _SCORE = "(player|name|team|pair|p)", "(scores?|points|pts)"
_ANYONE = "(players?|member|team|pair)(names?)?|names?"
_NUMBER = "(number|no|num)?"  # the end of "Game no." or "Game #"
_OPPONENT = "(opponents?|opp|against|versus|vs?)"
_SPREAD = "((winning|points?)?(spread|margin|diff|difference)(points|pts)?|wonby)"


def _side(side: str, name: str, partner: str, score: str, or_else: str) -> dict[str, list[str]]:
    """Return the patterns for the three headers of a side, which are the keys."""
    whose = f"{_WHO}?({side})s?"
    return {
        name: [f"{whose}{_WHO}*", or_else],
        partner: [f"{whose}partner|partner({side})|({side})2", "partner(s?name)?"],
        score: [f"{whose}{_SCORE}|{_SCORE}{_WHO}?({side})", _SCORE],
    }


_OF_A_SIDE = {
    "Player": ["player", _ANYONE, f"player{_NUMBER}"],
    "Partner": ["(players?|my)?partner"],
    "Score": [f"(players?|my|own)?{_SCORE}"],
    **_side("1|one|a|home", "Player 1", "Partner 1", "Score 1", _ANYONE),
    **_side("2|two|b|away|visitor", "Player 2", "Partner 2", "Score 2", _ANYONE),
    **_side("3|three|c", "Player 3", "Partner 3", "Score 3", _ANYONE),
    **_side("4|four|d", "Player 4", "Partner 4", "Score 4", _ANYONE),
    **_side("5|five|e", "Player 5", "Partner 5", "Score 5", _ANYONE),
    **_side("winner|winning", "Winner", "Winner's partner", "Winner's score", "winner1"),
    **_side("loser|losing", "Loser", "Loser's partner", "Loser's score", "loser1"),
    **_side(
        _OPPONENT, "Opponent", "Opponent's partner", "Opponent's score", f"{_OPPONENT}(1|{_NUMBER})"
    ),
}
_HEADERS = _OF_A_SIDE | {
    "Game": [f"game{_NUMBER}", f"(round|gm|match){_NUMBER}"],
    "Game points": ["game(points?|pts?)|gp", "points|pts"],
    "Plus": [f"({_SPREAD})?plus({_SPREAD}|points)?"],
    "Minus": [f"({_SPREAD})?minus({_SPREAD}|points)?"],
    "Spread": [f"({_SPREAD})?plusminus|{_SPREAD}", "net(spread)?"],
    "Date": ["date", f"(night|week|event|day){_NUMBER}|timestamp"],
    "Result": ["result|outcome|wl|won|winloss"],
    "Skunk": ["skunk(ed|s)?"],
}
_CHECKS = ["Winner", "Loser", "Spread", "Result", "Skunk"]  # which must agree with any scores

# A column that its layout leaves over is not used. One with such a header could matter, though.
_CHANGES_A_GAME = (
    "partner|penalt|handicap|bonus|adjust|void|substitut|surname|lastname|^count(s|ed)$"
)
_CHANGES_A_RESULT = (
    rf"{_CHANGES_A_GAME}|forfeit|default|lowball|(player|score)\d|scores?$|third|fourth"
    "|^(games|wins)(won|played)?$"
)
_NO_PLAYER = r"forfeit|total|[\d#]|^(notes?|comments?|dealer|where|venue|table|time|year|no\.?|id)$"
_A_PLAYER = re.compile(r"Player( \d)?|Winner|Loser|Opponent")

_Fits: TypeAlias = Mapping[str, Places]  # the columns that fit each usual header, best first


class Side(NamedTuple):
    """The columns of one side of a result."""

    names: Places
    score: int | None  # a loser's may be a margin, and then the winner has none
    player: str = ""  # if it is the header that has the name


class Columns(NamedTuple):
    """What is where in a club's sheet."""

    layout: Layout
    places: Mapping[str, int]  # by their usual headers
    sides: Sequence[Side]  # score cards have none


def find_columns(tables: Iterable[Table], rules: Rules) -> Columns:
    """Find a sheet's header and its layout, or raise with the nearest layout that there is."""
    nearest, most = "", (0, 0)
    for header in possible_headers(tables):
        fits = {name: [*chain(*header.fitting(*_HEADERS[name]))] for name in _HEADERS}
        found = {layout: _matched(layout, fits) for layout in LAYOUTS}
        lacks = {layout: [n for n in _in(layout) if n not in found[layout]] for layout in LAYOUTS}
        begun = [layout for layout in LAYOUTS if found[layout]] or LAYOUTS[:1]
        best = max(begun, key=lambda one: (not lacks[one], len(found[one]), -len(lacks[one])))
        if not lacks[best]:
            return _columns(header, fits, found[best], _sides(best, found[best]), best)
        if players := _players_in(header, fits, rules):
            return _columns(header, fits, {}, players, "Date, North, South")
        if (len(found[best]), len(header.names)) > most:
            most = len(found[best]), len(header.names)
            nearest = (
                f". Line {header.line} has the columns {header}, but none for the "
                f"{' or '.join(lacks[best]).lower()}. The nearest layout that we read is "
                f"{', '.join(_in(best))}"
            )
    raise RecordError(f"no usable header of results, of players' names or of score cards{nearest}")


def _in(layout: str) -> list[str]:
    return re.split(r", | \| ", layout)


def _matched(layout: str, fits: _Fits) -> dict[str, int]:
    """Return a column for each of a layout's headers that has one."""
    sides = list(map(_in, layout.split(" | ")))
    found = _taking([name for name in _in(layout) if _A_PLAYER.fullmatch(name)], fits, {})
    # The first column that is headed just "Score" or "Partner" goes with the first name.
    found = _taking(chain(*sorted(sides, key=lambda side: found.get(side[0], 0))), fits, found)
    if "Player 2" in sides[0] and len(found) == len(_in(layout)):
        ours, theirs = ([found[name] for name in side] for side in sides)
        if max(ours) > min(theirs) and max(theirs) > min(ours):
            return {}  # only standing together tells which of four players are partners
    return found


def _taking(names: Iterable[str], fits: _Fits, found: dict[str, int]) -> dict[str, int]:
    """Add to ``found`` the best free column for each of the ``names``, and return it."""
    for name in names:
        if free := [at for at in fits[name] if at not in found.values()]:
            found.setdefault(name, free[0])
    return found


def _sides(layout: str, found: Mapping[str, int]) -> list[Side]:
    sides = [[found[name] for name in _in(side)] for side in layout.split(" | ") if "|" in layout]
    return [Side(side[:-1], side[-1]) if side[1:] else Side(side, None) for side in sides]


def _players_in(header: Header, fits: _Fits, rules: Rules) -> list[Side]:
    """Return a side for each player, if the header is their names above their scores."""
    names = [re.sub(rf"(?i)('s|\u2019s)?[ _(]+{_SCORE}\)?$", "", n[:200]) for n in header.names]
    known = {at for name in fits if not name[-1].isdigit() for at in fits[name]}
    named = [at for at, name in enumerate(names) if at not in known and _is_a_name(name)]
    head = header.table.head[header.line :]
    below = ([row[at] for at in named if at < len(row) and row[at]] for row in head)
    first = [as_number(c) or 0 for c in next((row for row in below if row[1:]), []) if c != "-"]
    if len(first) > MAX_PLAYERS + 1 or 2 * max(first, default=0) < rules.target:
        return []
    players = [at for at in named if any(map(_is_a_score, header.columns[at]))]
    # Other columns of text may be the players' names, under headers that we don't know.
    others = [at for at in named if at not in players and header.columns[at]]
    if len(players) < 2 or len(others) > 1 or fits["Player"] or fits["Opponent"]:
        return []
    return [Side((), at, names[at]) for at in players]


def _is_a_name(header: str) -> bool:
    return bool(header) and not re.search(f"(?i){_CHANGES_A_GAME}|{_NO_PLAYER}", header)


def _is_a_score(cell: str) -> bool:
    return as_number(cell) is not None or cell.lower() in FORFEITS


def _columns(
    header: Header, fits: _Fits, found: dict[str, int], sides: list[Side], shown: str
) -> Columns:
    """Return a sheet's columns, given those ``found`` for the layout ``shown``."""
    entered = [*found.values()] or [side.score for side in sides if side.score is not None]
    places = _taking(["Date", "Game", *(_CHECKS if sides else [])], fits, dict(found))
    used, names = [*places.values(), *entered], [at for side in sides for at in side.names]
    if sides:
        # Where nearly every row has its own name, one that has none is a slip.
        first, last = entered[0], entered[-1]
        firsts = [row[first] for row in header.table.rows if row[max(first, last) :] and row[last]]
        is_in_blocks = "Winner" not in found and 4 * firsts.count("") >= len(firsts) - 1
        layout = Layout(header, used, entered, names, names * is_in_blocks, places.get("Date"))
    else:
        entered = [found[name] for name in found if name not in ("Player", "Game")]
        not_summed = [found["Game"], found["Opponent"]]
        layout = Layout(header, used, entered, not_summed, [found["Player"]], places.get("Date"))
    for at in layout.unused:
        is_filled = header.columns[at].keys() - {"v", "vs", "-"}
        if is_filled and _could_matter(at, layout, fits if sides else None):
            raise header.fault(
                f"the column {header.label(at)} could change the standings, but is not in the "
                f"nearest layout that we read, {', '.join(_in(shown))}; use another layout or, if "
                "the column does not matter, head it Notes"
            )
    return Columns(layout, places, sides)


def _could_matter(at: int, layout: Layout, fits: _Fits | None) -> bool:
    """Say whether a column that is left over could change the standings. Cards have no ``fits``."""
    header, used, name = layout.header, layout.used, layout.header.words[at]
    if fits is None:
        return bool(re.search(_CHANGES_A_GAME, name)) or name in [header.words[n] for n in used]
    if not name:
        return at > min(used) and (at < max(used) or header.is_mostly(at, _is_a_score))
    return bool(re.search(_CHANGES_A_RESULT, name)) or any(at in fits[n] for n in _OF_A_SIDE)

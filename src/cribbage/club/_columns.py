"""Work out, once, whether a club's sheet holds results or score cards, and in which columns."""

import re
from collections.abc import Sequence

import attrs

from cribbage._files import Line
from cribbage.sheets import Layout, no_header, possible_headers, words

RESULT_ROLES = ("player 1", "score 1", "player 2", "score 2")
_CARD_ROLES = ("player", "game", "opponent", "game points", "spread")

# Patterns for a header's words, run together. Where two columns fit, the earlier pattern wins.
_NUMBER = "(number|no|num)?"  # the end of "Game no." or "Game #"
_OPPONENT = "(opponents?|opp|against|versus|vs?)"
_SPREAD = "(points?)?(spread|margin)(points|pts)?"  # "Point spread" or "Margin"
_CARD_PATTERNS = {
    "player": ["player", "(players?|member)?name|member", f"player{_NUMBER}"],
    "game": [f"game{_NUMBER}", f"(round|gm){_NUMBER}"],
    "opponent": [f"{_OPPONENT}(name)?", f"{_OPPONENT}{_NUMBER}"],
    "game points": ["game(points?|pts?)|gp", "points|pts"],
    "plus": [f"({_SPREAD})?plus({_SPREAD}|points)?"],
    "minus": [f"({_SPREAD})?minus({_SPREAD}|points)?"],
    "spread": [f"({_SPREAD})?plusminus|{_SPREAD}", "net(spread)?"],
    "date": ["date", "night|week|event"],
}
# How results may name their two sides: "Player 1" and "Player 2", "Winner" and "Loser", and so on.
_SIDES = [
    ("(1|one|a)", "(2|two|b)"),
    ("(winners?|winning)", "(losers?|losing)"),
    ("home", "(away|visitors?)"),
    ("(players?|name)", _OPPONENT),
]
_WHO, _SCORE = "(player|name|team|p)", "(score|points|pts)"


def find_layout(head: Sequence[Line]) -> Layout:
    """Find the header in ``head``, a sheet's first lines, or raise if there is none.

    The layout has the roles of either results or score cards.
    """
    tried = []
    for header in possible_headers(head):
        for layout, roles in _readings(header):
            missing = [role for role in roles if role not in layout.places]
            if not missing:
                for role in layout.places:
                    layout.refuse_rivals(role, "rename one")
                return layout
            tried.append((layout, missing))
    nearest, missing = max(tried, key=lambda each: each[0].likeness, default=(None, []))
    raise no_header(
        "Player 1, Score 1, Player 2, Score 2 for results, "
        "or Player, Game, Opponent, Game points, Spread for score cards",
        nearest,
        " or ".join(missing),
    )


def _readings(header: Layout) -> list[tuple[Layout, Sequence[str]]]:
    """Return each way to read a header, with the roles that it needs."""
    cards = _as_cards(header)
    is_split = not cards.places.keys().isdisjoint(("plus", "minus"))
    needed = (*_CARD_ROLES[:-1], "plus", "minus") if is_split else _CARD_ROLES
    return [(cards, needed), *((_as_results(header, sides), RESULT_ROLES) for sides in _SIDES)]


def _as_cards(header: Layout) -> Layout:
    """Return ``header`` with whatever roles of a score card its columns fit."""
    spelled = zip(header.names, header.spellings, strict=True)
    signed = tuple(each._replace(whole=words(_signs_as_words(name))) for name, each in spelled)
    layout = attrs.evolve(header, spellings=signed)
    for role, patterns in _CARD_PATTERNS.items():
        # Beside a plus and a minus column, a spread can only be worked out from them.
        if role != "spread" or not {"plus", "minus"} <= layout.places.keys():
            layout = layout.giving(role, layout.best_fit(*patterns))
    return layout


def _signs_as_words(name: str) -> str:
    """Spell out a plus or a minus sign, but not a hyphen between words."""
    name = re.sub(r"(?<!\w)[-\u2013\u2212]|[-\u2013\u2212](?!\w)", "minus", name)
    return name.replace("+", "plus")


def _as_results(layout: Layout, sides: tuple[str, str]) -> Layout:
    """Return ``layout`` with whatever roles of results it fits, given a pair from ``_SIDES``."""
    for number, side in enumerate(sides, 1):
        name = f"{_WHO}?{side}{_WHO}?"  # "Player 1" or "Home team"
        score = f"{_WHO}?{side}s?{_SCORE}|{_SCORE}{_WHO}?{side}"  # "Winner's score" or "Score 1"
        layout = layout.giving(f"player {number}", layout.best_fit(name))
        layout = layout.giving(f"score {number}", layout.best_fit(score))
    # Columns headed just "Score" are in the same order as the names that still lack one.
    lacking = sorted(
        (layout.places[f"player {number}"], f"score {number}")
        for number in (1, 2)
        if f"player {number}" in layout.places and f"score {number}" not in layout.places
    )
    if len(bare := layout.best_fit(_SCORE)) == len(lacking):
        for (_, role), at in zip(lacking, bare, strict=True):
            layout = layout.giving(role, [at])
    return layout


def names_the_winner(layout: Layout) -> bool:
    """Say whether the header of a sheet of results says that the first player won."""
    (at,) = layout.places["player 1"]
    return "winn" in layout.spellings[at].whole  # "winner" or "winning"

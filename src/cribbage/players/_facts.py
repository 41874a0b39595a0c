"""What reasons are made of: facts about a move, and the hole that a seat is playing for."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.engine import (
    WIN_CHANCE,
    RatedMove,
    Scheme,
    expected,
    holes_of,
    is_near_end,
    played_for,
)
from cribbage.known import KnownView
from cribbage.rules import skunk_lines_of

POINTS_A_WIN = 25  # in a level game, a point is worth about a twenty-fifth of the game


class Fact(NamedTuple):
    """One true thing about a move. It is compared with the same fact about another move."""

    words: str  # empty if there is nothing to say
    merit: float  # the figure in the words, signed so that more is better
    weight: float  # what it is worth, on one scale with the move's other facts
    always: bool = False  # whether it is said even if something else decides


class Goal(NamedTuple):
    holes: int
    aim: str  # such as "go out"


def goal_of(view: KnownView, choices: Sequence[RatedMove], scheme: Scheme) -> Goal | None:
    """Return the hole that these moves are trying to reach, if the end is near.

    It is a skunk line if the seat is behind, and the skunk parts the moves more than the win does.
    """
    if view.rules.lowball or not is_near_end(view):
        return None
    (ours, theirs), side = holes_of(view), view.rules.side_of(view.seat)
    lines = zip(skunk_lines_of(view.rules, side), ("skunk", "double skunk"), strict=False)
    ahead = [Goal(at - view.scores[side], f"pass the {name} line") for at, name in lines]
    ahead = [goal for goal in ahead if goal.holes > 0]
    if ahead and theirs < ours and choices[0].forecasts:
        won, lost, _ = played_for(scheme)
        wins = [expected(view, each.forecast, WIN_CHANCE) * (won[0] - lost[0]) for each in choices]
        if _spread(wins) < _spread([each.worth for each in choices]) / 2:
            return min(ahead)
    return Goal(ours, "go out")


def _spread(figures: Sequence[float]) -> float:
    return max(figures) - min(figures)

"""Add up several reviews, to show where a player loses most."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cribbage.players._judging import ReviewedMove, is_an_error, is_the_dealers


class Habit(NamedTuple):
    """The totals of one kind of move."""

    name: str  # such as "Throws as pone"
    choices: int
    errors: int  # slips, mistakes and blunders
    cost: float
    points_lost: float


def habits_in(moves: Iterable[ReviewedMove]) -> list[Habit]:
    """Return the totals of each kind of move that was made, the costliest first."""
    by_name = defaultdict(list)
    for move in moves:
        by_name[_name(move)].append(move)
    habits = [total_of(name, alike) for name, alike in by_name.items()]
    return sorted(habits, key=lambda habit: (-habit.cost, habit.name))


def total_of(name: str, moves: Sequence[ReviewedMove]) -> Habit:
    cost, points = sum([move.cost for move in moves]), sum([move.points_lost for move in moves])
    return Habit(name, len(moves), sum(map(is_an_error, moves)), cost, points)


def _name(move: ReviewedMove) -> str:
    role = "dealer" if is_the_dealers(move) else "pone"
    return {
        "discard": f"Throws as {role}",
        "lead": "Leads",
        "peg": f"Pegging as {role}",
        "call": "Muggins",
        "resign": "Resigning",
    }[move.kind]

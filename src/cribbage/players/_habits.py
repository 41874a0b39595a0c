"""Add up several reviews, to show where a player loses most."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from cribbage.players._reviewed_move import ERROR_GRADES, ReviewedMove


class Habit(NamedTuple):
    """The totals of one kind of move."""

    name: str  # such as "Throws as pone"
    decisions: int  # how many such moves were reviewed
    errors: int  # slips, mistakes and blunders
    cost: float
    points_lost: float

    @classmethod
    def of(cls, name: str, moves: Sequence[ReviewedMove]) -> Self:
        return cls(
            name=name,
            decisions=len(moves),
            errors=sum([move.grade in ERROR_GRADES for move in moves]),
            cost=sum([move.cost for move in moves]),
            points_lost=sum([move.points_lost for move in moves]),
        )


def habits_in(moves: Iterable[ReviewedMove]) -> list[Habit]:
    """Return the totals of each kind of move that was made, the costliest first."""
    by_name = defaultdict(list)
    for move in moves:
        by_name[_name_of_its_kind(move)].append(move)
    habits = [Habit.of(name, alike) for name, alike in by_name.items()]
    return sorted(habits, key=lambda habit: (-habit.cost, habit.name))


def _name_of_its_kind(move: ReviewedMove) -> str:
    role = "dealer" if move.as_dict()["dealer"] else "pone"
    return {
        "discard": f"Throws as {role}",
        "lead": "Leads",
        "peg": f"Pegging as {role}",
        "call": "Muggins",
        "resign": "Resigning",
    }[move.kind]

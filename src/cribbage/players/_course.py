"""The course of a reviewed game: how it stood at each point, for the picture."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cribbage.cards import UNKNOWN
from cribbage.drawing import Point
from cribbage.engine import Scheme
from cribbage.game import Phase
from cribbage.known import KnownView, Moment
from cribbage.players._judging import Judged, Prospects, ReviewedMove, is_an_error

_MOST_MARKED = 8


class Stop(NamedTuple):
    """One point in the course of a game."""

    deal: int
    prospects: Prospects
    move: ReviewedMove | None = None  # the move that led here


def course_of(
    history: Sequence[Moment],
    judged: Mapping[int, Judged],
    prospects: Callable[[KnownView], Prospects],
) -> Iterator[Stop]:
    """Yield how the game stood between deals, on each side of each move, and at the end."""
    for place, (deal, view, _) in enumerate(history):
        is_last = place == len(history) - 1
        if view.phase is Phase.DEAL or view.outcome or (is_last and UNKNOWN not in view.held):
            yield Stop(history[place - 1].deal if is_last else deal, prospects(view))
        if place in judged:
            move, before, after = judged[place]
            yield from (Stop(deal, before), Stop(deal, after, move))


def points_of(course: Sequence[Stop], scheme: Scheme) -> tuple[Point, ...]:
    """Return the points of the picture, with a note on each of the costliest errors."""
    errors = {n: stop.move for n, stop in enumerate(course) if stop.move and is_an_error(stop.move)}
    notes = {}
    for place, move in sorted(errors.items(), key=lambda each: -each[1].cost)[:_MOST_MARKED]:
        words = move.as_dict()
        cost = f"{move.cost:.2f} game points" if scheme else f"{move.cost:.1%}"
        better = f" (best: {words['best']})" if move.best else ""
        notes[place] = f"Deal {move.deal}: {words['played']} cost {cost}{better}"
    return tuple(
        [Point(s.deal, s.prospects.chance, notes.get(n, "")) for n, s in enumerate(course)]
    )

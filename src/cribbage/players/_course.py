"""The course of a reviewed game: how the seat's prospects rose and fell, for the chart."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cribbage.cards import UNKNOWN
from cribbage.drawing import Point
from cribbage.engine import Scheme
from cribbage.game import Phase
from cribbage.known import KnownView, Moment
from cribbage.players._judging import Judged, Prospects
from cribbage.players._reviewed_move import ERROR_GRADES, ReviewedMove, words_of

_MOST_MARKED = 8  # errors on one chart


class Snapshot(NamedTuple):
    """The seat's prospects at one moment of a game."""

    deal: int
    prospects: Prospects
    move: ReviewedMove | None = None  # the seat's move that led here, if one did


def course_of(
    history: Sequence[Moment],
    judged: Mapping[int, Judged],
    prospects_in: Callable[[KnownView], Prospects],
) -> Iterator[Snapshot]:
    """Yield a snapshot before each deal, before and after each judged move, and at the end.

    ``judged`` has the seat's moves, by their index in ``history``.
    """
    for index, moment in enumerate(history):
        view = moment.view
        is_last = index == len(history) - 1
        if view.phase is Phase.DEAL or view.outcome or (is_last and UNKNOWN not in view.held):
            # The end belongs to the deal that led to it, even if another deal is due.
            deal = history[index - 1].deal if is_last else moment.deal
            yield Snapshot(deal, prospects_in(view))
        if index in judged:
            yield Snapshot(moment.deal, judged[index].before)
            yield Snapshot(moment.deal, judged[index].after, judged[index].move)


def chart_points(course: Sequence[Snapshot], scheme: Scheme) -> tuple[Point, ...]:
    """Return a point of the chart for each snapshot, with notes on the costliest errors."""
    errors = {
        index: snapshot.move
        for index, snapshot in enumerate(course)
        if snapshot.move and snapshot.move.grade in ERROR_GRADES
    }
    costliest = sorted(errors, key=lambda index: -errors[index].cost)[:_MOST_MARKED]
    points = []
    for index, snapshot in enumerate(course):
        note = _note_on(errors[index], scheme) if index in costliest else ""
        points.append(Point(snapshot.deal, snapshot.prospects.chance, note))
    return tuple(points)


def _note_on(error: ReviewedMove, scheme: Scheme) -> str:
    """Return text such as ``Deal 3: Play 4 cost 6.0% (best: Play 5)``."""
    cost = f"{error.cost:.2f} game points" if scheme else f"{error.cost:.1%}"
    words = words_of(error)
    best = f" (best: {words.best})" if words.best else ""
    return f"Deal {error.deal}: {words.played} cost {cost}{best}"

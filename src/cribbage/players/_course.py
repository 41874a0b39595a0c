"""The course of a reviewed game: how the seat's prospects rose and fell, for the chart."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cribbage._drawing import picture, shape, text
from cribbage._partial import UNKNOWN, PartView
from cribbage.engine import Scheme
from cribbage.game import Phase
from cribbage.players._judging import Judged, Moment, Prospects
from cribbage.players._reviewed_move import ERROR_GRADES, ReviewedMove
from cribbage.svg import Picture

_MOST_MARKED = 8  # errors on one chart


class Point(NamedTuple):
    """The chance of winning at one moment of a game."""

    deal: int
    chance: float
    note: str = ""  # a costly move that led here


class Snapshot(NamedTuple):
    """The seat's prospects at one moment of a game."""

    deal: int
    prospects: Prospects
    move: ReviewedMove | None = None  # the seat's move that led here, if one did


def course_of(
    history: Sequence[Moment],
    judged: Mapping[int, Judged],
    prospects_in: Callable[[PartView], Prospects],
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
    said = error.as_dict()
    best = f" (best: {said['best']})" if said["best"] else ""
    return f"Deal {error.deal}: {said['played']} cost {cost}{best}"


_PAPER, _RULE, _INK, _LINE, _MARK = "#fbf7ee", "#d8cfbb", "#33210d", "#1456b8", "#c0182b"
_WIDTH, _LEFT, _RIGHT, _TOP, _HEIGHT = 480, 50, 464, 36, 170
_MOST_LABELS = 14  # of deals, along the foot


def chart(points: Sequence[Point], title: str) -> Picture:
    """Draw a line through the points. Each that has a note is numbered, and listed below."""
    step = (_RIGHT - _LEFT) / max(1, len(points) - 1)
    places = [(round(_LEFT + n * step, 1), _height(each.chance)) for n, each in enumerate(points)]
    parts = [text("Chance of winning, deal by deal", _LEFT, 22, 14, _INK, font_weight="bold")]
    parts += _grid(points, places)
    line = " ".join(f"{x},{y}" for x, y in places)
    parts.append(shape("polyline", points=line, fill="none", stroke=_LINE, stroke_width=2))
    foot = _TOP + _HEIGHT + 24
    marked = [(point, place) for point, place in zip(points, places, strict=True) if point.note]
    for number, (point, (x, y)) in enumerate(marked, 1):
        foot += 22
        parts += [_mark(number, x, y, "costly"), _mark(number, 24, foot - 4, "key")]
        parts.append(text(point.note, 40, foot, 13, _INK))
    return Picture(picture(_WIDTH, foot + 14, title, _PAPER, parts))


def _height(chance: float) -> float:
    return round(_TOP + _HEIGHT * (1 - chance), 1)


def _grid(points: Sequence[Point], places: Sequence[tuple[float, float]]) -> Iterator[str]:
    """Yield the SVG of the lines at 0%, 50% and 100%, and of those where deals begin."""
    for chance in (0, 0.5, 1):
        y = _height(chance)
        yield shape("path", d=f"M{_LEFT} {y}H{_RIGHT}", stroke=_RULE)
        yield text(f"{chance:.0%}", _LEFT - 10, y + 4, 12, _INK, text_anchor="end")
    firsts: dict[int, float] = {}  # where each deal begins
    for point, (x, _) in zip(points, places, strict=True):
        firsts.setdefault(point.deal, x)
    for deal, x in sorted(firsts.items())[:: len(firsts) // _MOST_LABELS + 1]:
        yield shape("path", d=f"M{x} {_TOP}v{_HEIGHT}", stroke=_RULE)
        yield text(deal, x + 3, _TOP + _HEIGHT + 20, 12, _INK)


def _mark(number: int, x: float, y: float, kind: str) -> str:
    dot = shape("circle", cx=x, cy=y, r=8, fill=_MARK, class_=kind)
    return dot + text(number, x, y + 4, 11, "#fff", font_weight="bold", text_anchor="middle")

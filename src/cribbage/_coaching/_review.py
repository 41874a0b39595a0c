"""Go over one seat's game: what each move cost, how much was luck, and a chart of its course."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import inf
from typing import Any, NamedTuple, final

import attrs

from cribbage._checks import class_of
from cribbage._coaching._advice import scheme_or_none
from cribbage._coaching._judging import (
    ERROR_GRADES,
    Judged,
    Moment,
    Prospects,
    ReviewedMove,
    judge,
    judge_a_miscount,
)
from cribbage._coaching._luck import split_luck, worth_of_awards
from cribbage._drawing import picture, shape, text
from cribbage._expert import THOROUGH, Scheme, as_effort, forecast_now, true_calls
from cribbage._partial import UNKNOWN, Choice, Move, PartView, move_of
from cribbage.errors import RecordError
from cribbage.game import Award, Challenge, Claim, Phase, Resign, check_seat, view_for
from cribbage.hosting import Game
from cribbage.notation import AuditedDeal, Record, audit_of, names_of, seat_of
from cribbage.rules import point_sign
from cribbage.svg import Picture

_MOST_MARKED = 8  # errors on one chart

_PAPER, _RULE, _INK, _LINE, _MARK = "#fbf7ee", "#d8cfbb", "#33210d", "#1456b8", "#c0182b"
_WIDTH, _LEFT, _RIGHT, _TOP, _HEIGHT = 480, 50, 464, 36, 170
_MOST_LABELS = 14  # of deals, along the foot


class Snapshot(NamedTuple):
    """The seat's prospects at one moment of a game."""

    deal: int
    prospects: Prospects
    move: ReviewedMove | None = None  # the seat's move that led here, if one did


@final
@attrs.frozen(kw_only=True)
class Review:
    """What :func:`review` found. Every figure is a chance of winning, from 0 to 1.

    With a scheme, each is in game points instead: ours less theirs, on average.
    ``start + luck - cost + awarded`` is ``end``. A notebook displays it as its :meth:`picture`.
    """

    seat: int
    """Whose game it is."""
    moves: tuple[ReviewedMove, ...]
    """Every throw and card that was not forced, and any resignation, wrong call in muggins, or
    miscount that cost the seat points."""
    start: float
    """The chance before the first deal."""
    end: float
    """The chance where the game stops: 1 or 0 if it is over."""
    skipped: int
    """How many moves could not be judged, because a record leaves out the seat's cards."""
    scheme: tuple[int, ...] | None = None
    """The game points for a win, a skunk and a double skunk, if it is reckoned in those."""
    awarded: float = 0.0
    """The change that the table made with its awards, which is neither luck nor skill."""
    _course: tuple[Snapshot, ...] = attrs.field(repr=False)
    _luck_parts: tuple[tuple[str, float], ...] = attrs.field(repr=False)

    @property
    def cost(self) -> float:
        """What the seat's own moves gave up, in all."""
        return sum([move.cost for move in self.moves], 0.0)

    @property
    def luck(self) -> float:
        """The change that was not the seat's doing: the cards, and the opponent's mistakes."""
        return self.end - self.start + self.cost - self.awarded

    @property
    def luck_parts(self) -> dict[str, float]:
        """The parts that add up to the luck, by name.

        They are the ``deal``, the ``cut``, the ``play``, and the ``show`` of the opponent's hand
        and the crib. ``other`` is for what a record leaves out, and the opponent's resigning.
        """
        return dict(self._luck_parts)

    def picture(self) -> Picture:
        """Draw the chance of winning through the game, with the costliest moves marked.

        >>> from cribbage.players import review
        >>> review(Game.start(seed=7), 0).picture()[:4]
        '<svg'
        """
        what = "Game points" if self.scheme else "The chance of winning"
        style = "z.2f" if self.scheme else "z.0%"
        title = (
            f"{what} went from {self.start:{style}} to {self.end:{style}}: "
            f"luck {self.luck:+{style}}, and mistakes cost {self.cost:{style}}"
        )
        if self.awarded:
            title += f"; awards {self.awarded:+{style}}"
        return _chart(self._course, self.scheme, title)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage review --json`` prints them for each game.

        >>> from cribbage.players import review
        >>> review(Game.start(seed=7), 0).as_dict()["moves"]
        []
        """
        return {
            "seat": self.seat,
            "start": self.start,
            "luck": self.luck,
            "cost": self.cost,
            "awarded": self.awarded,
            "end": self.end,
            "skipped": self.skipped,
            "luck_parts": self.luck_parts,
            "scheme": list(self.scheme) if self.scheme else None,
            "moves": [move.as_dict() for move in self.moves],
        }

    def _repr_svg_(self) -> str:
        return str(self.picture())


def review(
    game: Game | Record,
    seat: int | str,
    *,
    effort: int = THOROUGH,
    scheme: Iterable[int] | None = None,
) -> Review:
    """Return what each of one seat's moves cost, judged by what that seat could see at the time.

    >>> from cribbage.notation import Record
    >>> from cribbage.players import review
    >>> found = review(Record("114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6 4"), 0)
    >>> last = found.moves[-1].as_dict()
    >>> last["played"], last["best"], last["cost"] > 0.05
    ('Play 4', 'Play 5', True)

    Args:
        game: A game or a record, finished or not.
        seat: Whose moves to judge: a seat, or a name in any case and spacing. Names come from a
            record's ``players``, or from a list of ``names`` in a game's metadata.
        effort: As for :func:`advise`.
        scheme: As for :func:`advise`. With one, the review is reckoned in game points.

    Raises:
        RulesError: There is no table of chances for these rules; see :func:`win_chance`. Or the
            scheme is impossible.
        RecordError: The record has none of that seat's cards, or the name is not that of
            exactly one seat.
        IllegalActionError: There is no such seat.
    """
    if not isinstance(game, Game | Record):
        raise TypeError(f"expected a Game or a Record, not {class_of(game)}")
    seat = seat_of(game, seat) if isinstance(seat, str) else check_seat(game.rules.players, seat)
    effort, scheme = as_effort(effort), scheme_or_none(scheme)

    @cache
    def prospects(view: PartView) -> Prospects:
        return Prospects.of(view, forecast_now(view, effort, scheme), scheme)

    def worth(view: PartView) -> float:
        return prospects(view).worth

    history = moments_of(game, seat)
    judged: dict[int, Judged] = {}  # by index in the history
    skipped = 0
    for index, moment in enumerate(history):
        deal, view, action, missed = moment
        if action is None or isinstance(action, Award) or not _is_to_be_judged(view, action):
            continue
        if UNKNOWN in view.held:
            skipped += 1
        elif missed:
            judged[index] = judge_a_miscount(moment, history[index + 1].view, prospects, scheme)
        elif verdict := judge(deal, view, action, effort, scheme):
            judged[index] = verdict
    if skipped and not judged:
        raise _no_cards_error(game, seat)

    course = tuple(course_of(history, judged, prospects))
    start, end = course[0].prospects.worth, course[-1].prospects.worth
    awards = worth_of_awards(history, worth)
    luck = split_luck(history, judged, awards, worth, start=start, end=end)
    return Review(
        seat=seat,
        moves=tuple([each.move for each in judged.values()]),
        start=start,
        end=end,
        skipped=skipped,
        scheme=scheme,
        awarded=sum(awards.values(), 0.0),
        course=course,
        luck_parts=tuple(luck.items()),
    )


def moments_of(game: Game | Record, seat: int) -> list[Moment]:
    """Return each moment of a game as a seat saw it. The last is where the game stops."""
    if isinstance(game, Game):
        moves = [*map(move_of, game.actions), None]
        return [
            Moment(state.deal_number, PartView.of(view_for(state, seat)), move)
            for (state, _), move in zip(game.replay(), moves, strict=True)
        ]
    checked, moments = audit_of(game), []
    if not checked.deals or checked.end is None:
        raise RecordError("the record has no deal")
    for number, audited in checked.deals.items():
        following = checked.deals.get(number + 1)
        made_up = _made_up(
            audited, following.start.scores if following else checked.end.scores, seat
        )
        for view, move, miscounted in audited.history:
            has_passed = view.dealer != audited.deal.dealer  # for an award between two deals
            seen = audited.deal.seen_by(seat, view)
            moments.append(Moment(number + has_passed, seen, move))
            if miscounted and move and move.seat == seat:
                claimed, true = miscounted
                lost = point_sign(view.rules) * (true - claimed)
                if lost > made_up:
                    moments.append(Moment(number, seen, Claim(seat, claimed), true - claimed))
                elif lost > 0:
                    made_up -= lost
    return [*moments, Moment(number, audited.deal.seen_by(seat, checked.end), None)]


def _made_up(audited: AuditedDeal, scores: Sequence[int], seat: int) -> float:
    """Return how far a seat's miscounts in a deal were put right, by the ``scores`` after it.

    If some of the play is not written, those scores cannot tell, unless the seat went out.
    """
    rules = audited.deal.rules
    side = rules.side_of(seat)
    gain = point_sign(rules) * (scores[side] - audited.board.scores[side])
    if gain > 0 and scores[side] >= rules.targets[side]:
        return inf
    return max(0, gain) if audited.has_its_play else 0


def _no_cards_error(game: Game | Record, seat: int) -> RecordError:
    names = names_of(game)
    whose = names[seat] if names else f"seat {seat}"
    how = "; the second player's come after a v, as in ? v 2-3-4-Q (5-5)" if seat else ""
    return RecordError(f"the record does not give {whose}'s cards{how}")


def _is_to_be_judged(view: PartView, action: Move | Resign) -> bool:
    """Say whether ``action`` is the viewing seat's own, and neither forced nor a true call."""
    if action.seat != view.seat:
        return False
    if isinstance(action, Claim | Challenge):
        return action not in true_calls(view)
    if isinstance(action, Choice):
        return action.is_throw or len(view.playable) > 1
    return isinstance(action, Resign)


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


def _note_on(error: ReviewedMove, scheme: Scheme) -> str:
    """Return text such as ``Deal 3: Play 4 cost 6.0% (best: Play 5)``."""
    cost = f"{error.cost:.2f} game points" if scheme else f"{error.cost:.1%}"
    said = error.as_dict()
    best = f" (best: {said['best']})" if said["best"] else ""
    return f"Deal {error.deal}: {said['played']} cost {cost}{best}"


def _chart(points: Sequence[Snapshot], scheme: Scheme, title: str) -> Picture:
    """Draw a line through the points. The costliest errors are numbered, and listed below."""
    step = (_RIGHT - _LEFT) / max(1, len(points) - 1)
    places = [
        (round(_LEFT + n * step, 1), _height(p.prospects.chance)) for n, p in enumerate(points)
    ]
    parts = [text("Chance of winning, deal by deal", _LEFT, 22, 14, _INK, font_weight="bold")]
    parts += _grid(points, places)
    line = " ".join(f"{x},{y}" for x, y in places)
    parts.append(shape("polyline", points=line, fill="none", stroke=_LINE, stroke_width=2))
    foot = _TOP + _HEIGHT + 24
    errors = {n: p.move for n, p in enumerate(points) if p.move and p.move.grade in ERROR_GRADES}
    costliest = sorted(errors, key=lambda n: -errors[n].cost)[:_MOST_MARKED]
    for number, n in enumerate(sorted(costliest), 1):
        foot += 22
        parts += [_mark(number, *places[n], "costly"), _mark(number, 24, foot - 4, "key")]
        parts.append(text(_note_on(errors[n], scheme), 40, foot, 13, _INK))
    return Picture(picture(_WIDTH, foot + 14, title, _PAPER, parts))


def _height(chance: float) -> float:
    return round(_TOP + _HEIGHT * (1 - chance), 1)


def _grid(points: Sequence[Snapshot], places: Sequence[tuple[float, float]]) -> Iterator[str]:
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

"""Go over one seat's game: what each move cost, and how much was luck."""

from collections.abc import Iterable
from functools import cache
from typing import Any, final

import attrs

from cribbage._partial import UNKNOWN, Choice, Move, PartView, move_of
from cribbage.engine import THOROUGH, as_effort, forecast_now, true_call
from cribbage.errors import RecordError
from cribbage.game import Challenge, Claim, Resign, check_seat, view_for
from cribbage.notation import Record, audit_of
from cribbage.players._advice import scheme_or_none
from cribbage.players._course import Point, chart, chart_points, course_of
from cribbage.players._judging import Judged, Moment, Prospects, judge
from cribbage.players._luck import split_luck
from cribbage.players._reviewed_move import ReviewedMove
from cribbage.players._seats import names_of, seat_of
from cribbage.records import Game
from cribbage.svg import Picture


@final
@attrs.frozen(kw_only=True)
class Review:
    """What :func:`review` found. Every figure is a chance of winning, from 0 to 1.

    With a scheme, each is in game points instead: ours less theirs, on average.
    ``start + luck - cost`` is ``end``. A notebook displays it as its :meth:`picture`.
    """

    seat: int
    """Whose game it is."""
    moves: tuple[ReviewedMove, ...]
    """Every throw and card that was not forced, and any resignation or wrong call in muggins."""
    start: float
    """The chance before the first deal."""
    end: float
    """The chance where the game stops: 1 or 0 if it is over."""
    skipped: int
    """How many moves could not be judged, because a record leaves out the seat's cards."""
    scheme: tuple[int, ...] | None = None
    """The game points for a win, a skunk and a double skunk, if it is reckoned in those."""
    _points: tuple[Point, ...] = attrs.field(repr=False)
    _luck_parts: tuple[tuple[str, float], ...] = attrs.field(repr=False)

    @property
    def cost(self) -> float:
        """What the seat's own moves gave up, in all."""
        return sum([move.cost for move in self.moves], 0.0)

    @property
    def luck(self) -> float:
        """The change that was not the seat's doing: the cards, and the opponent's mistakes."""
        return self.end - self.start + self.cost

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
        return chart(self._points, title)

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
        raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")
    seat = seat_of(game, seat) if isinstance(seat, str) else check_seat(game.rules.players, seat)
    effort, scheme = as_effort(effort), scheme_or_none(scheme)
    history = moments_of(game, seat)
    judged: dict[int, Judged] = {}  # by index in the history
    skipped = 0
    for index, (deal, view, action) in enumerate(history):
        if action is None or not _is_to_be_judged(view, action):
            continue
        if UNKNOWN in view.held:
            skipped += 1
        elif verdict := judge(deal, view, action, effort, scheme):
            judged[index] = verdict
    if skipped and not judged:
        raise _no_cards_error(game, seat)

    @cache
    def prospects(view: PartView) -> Prospects:
        return Prospects.of(view, forecast_now(view, effort, scheme), scheme)

    course = list(course_of(history, judged, prospects))
    start, end = course[0].prospects.worth, course[-1].prospects.worth
    luck = split_luck(history, judged, lambda view: prospects(view).worth, start=start, end=end)
    return Review(
        seat=seat,
        moves=tuple([each.move for each in judged.values()]),
        start=start,
        end=end,
        skipped=skipped,
        scheme=scheme,
        points=chart_points(course, scheme),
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
        for view, move in audited.history:
            moments.append(Moment(number, audited.deal.seen_by(seat, view), move))
    return [*moments, Moment(number, audited.deal.seen_by(seat, checked.end), None)]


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
        return action != true_call(view)
    if isinstance(action, Choice):
        return action.is_throw or len(view.playable) > 1
    return isinstance(action, Resign)

"""Judge one move: what it cost, its grade, and why the best move is better."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Self, final

import attrs

from cribbage._coaching._advice import Reasons
from cribbage._coaching._facts import worth_of_a_win
from cribbage._expert import (
    WIN_CHANCE,
    Forecast,
    RatedMove,
    Scheme,
    expected,
    forecast_now,
    game_point_stakes,
    weigh,
)
from cribbage._partial import Choice, Move, PartView, action_of, cards_of, holding_each
from cribbage._wording import counted
from cribbage.game import Action, Award, Claim, Resign
from cribbage.notation import Position, position_of, view_in

MoveKind = Literal["discard", "lead", "peg", "call", "resign"]
Grade = Literal["best", "good", "slip", "mistake", "blunder"]

# The grades that are errors, worst first, with the least cost of each as a share of the gap between
# a win and a loss. A smaller cost than a slip's is within the expert's own margin of error.
ERROR_GRADES: dict[Grade, float] = {"blunder": 0.08, "mistake": 0.03, "slip": 0.01}


@final
@attrs.frozen(kw_only=True)
class ReviewedMove:
    """One move in a :class:`Review`, set against the best move."""

    deal: int
    """The number of its deal, from 1."""
    position: Position
    """What the seat knew. In a position, that seat is always seat 0."""
    _played: Move | Resign = attrs.field(repr=lambda move: repr(str(move)))
    _best: Move | None = attrs.field(repr=lambda move: repr(move and str(move)))
    chance: float
    """The chance of winning with the best move."""
    cost: float
    """How much of that chance the move gave up; or with a scheme, how many game points."""
    kind: Literal["discard", "lead", "peg", "call", "resign"]
    """The lead is the first card of a deal's play. A call is a claim or challenge in muggins, or a
    miscount in a record."""
    points_lost: float
    """How many net points it gave up on average. It is 0 for a resignation, and for a move that
    was worse only because of where the pegs stood."""
    grade: Literal["best", "good", "slip", "mistake", "blunder"]
    """A slip costs 1% or more, a mistake 3% and a blunder 8%. A good move costs less, which is
    within the expert's margin of error. With a scheme, the percentages are of the gap between a win
    and a loss."""
    reason: str = attrs.field(repr=False)
    """Why the best move is best, in a player's words."""
    _played_reason: str = attrs.field(repr=False)

    @property
    def played(self) -> Action:
        """What the seat did. If a record gave one of its cards no suit, this raises a
        :exc:`~cribbage.RecordError`: use :meth:`as_dict`, which has the move in words."""
        move = self._played
        return move if isinstance(move, Resign) else action_of(move, "as_dict()['played']")

    @property
    def best(self) -> Action | None:
        """What the expert would do, in the same way. It is ``None`` only for a resignation out of
        turn."""
        return self._best and action_of(self._best, "as_dict()['best']")

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage review --json`` prints them.

        ``dealer`` says whether the seat dealt. ``played_reason`` gives the same facts as
        ``reason``, but of the move that was played.

        >>> from cribbage.notation import Record
        >>> from cribbage.players import review
        >>> move = review(Record("0-0* 2-8-9-K (5-5)"), 0).moves[0].as_dict()
        >>> move["position"], move["played"], move["grade"], move["dealer"]
        ('0-0* 2-5-5-8-9-K', 'Throw 5 5', 'blunder', False)
        """
        return {
            "deal": self.deal,
            "kind": self.kind,
            "chance": self.chance,
            "cost": self.cost,
            "points_lost": self.points_lost,
            "grade": self.grade,
            "reason": self.reason,
            "position": str(self.position),
            "dealer": view_in(self.position).owns_crib,
            "played": str(self._played),
            "best": self._best and str(self._best),
            "played_reason": self._played_reason,
        }


class Moment(NamedTuple):
    """What a seat knew at one point of a game, and what happened next."""

    deal: int  # the deal's number, from 1
    view: PartView
    action: Move | Resign | Award | None  # None for a deal or a cut, and at the end
    missed: int = 0  # for a claim in a game without muggins: the true count, less the claim


class Prospects(NamedTuple):
    """How the game stands for a seat at one moment."""

    chance: float  # of winning
    worth: float  # what the review is reckoned in: that chance, or with a scheme net game points

    @classmethod
    def of(cls, view: PartView, forecast: Forecast, scheme: Scheme) -> Self:
        chance = expected(view, forecast, WIN_CHANCE)
        worth = expected(view, forecast, game_point_stakes(scheme)) if scheme else chance
        return cls(chance, worth)


class Judged(NamedTuple):
    move: ReviewedMove
    before: Prospects  # had the seat made the best move
    after: Prospects  # with the move that it made


def judge(
    deal: int, view: PartView, action: Move | Resign, effort: int, scheme: Scheme
) -> Judged | None:
    """Return what a seat's legal ``action`` cost, in its ``view`` of deal number ``deal``.

    Return None if there was nothing to decide, as when the seat's moves differ only in suits that
    are not known. ``effort`` and ``scheme`` are as for :func:`advise`.
    """
    moves = weigh(view, effort, scheme) if view.seat in view.to_act else []
    if isinstance(action, Resign):
        return _judge_a_resignation(deal, view, moves[0] if moves else None, effort, scheme)
    if len(moves) < 2:
        return None
    best, played = moves[0], _rating_of(action, moves)
    reasons = Reasons.of(view, moves, scheme)
    before = Prospects.of(view, best.forecast, scheme)
    is_best = _is_as_good(played, best)
    if is_best:
        best, after = played, before
        best_reason = played_reason = reasons.for_move(played.action)
    else:
        after = Prospects.of(view, played.forecast, scheme)
        best_reason, played_reason = reasons.between(best.action, played.action)
    cost = max(0.0, before.worth - after.worth)
    move = ReviewedMove(
        deal=deal,
        position=position_of(view),
        played=action,
        best=best.action,
        chance=before.chance,
        cost=cost,
        kind=_kind(action, view),
        points_lost=max(0.0, best.net - played.net),
        grade="best" if is_best else _grade(cost, scheme),
        reason=best_reason,
        played_reason=played_reason,
    )
    return Judged(move, before, after)


def _judge_a_resignation(
    deal: int, view: PartView, best: RatedMove | None, effort: int, scheme: Scheme
) -> Judged:
    """Return what resigning cost. ``best`` is the seat's best move, or None out of turn."""
    playing_on = best.forecast if best else forecast_now(view, effort, scheme)
    before = Prospects.of(view, playing_on, scheme)
    resigned = view.at_scores(view.scores, resigned=view.seat)
    after = Prospects.of(view, forecast_now(resigned), scheme)
    played, cost = Resign(view.seat), max(0.0, before.worth - after.worth)
    move = ReviewedMove(
        deal=deal,
        position=position_of(view),
        played=played,
        best=best.action if best else None,
        chance=before.chance,
        cost=cost,
        kind="resign",
        points_lost=0.0,
        grade=_grade(cost, scheme),
        reason="the game is not over",
        played_reason="it gives up the game",
    )
    return Judged(move, before, after)


def judge_a_miscount(
    moment: Moment, after: PartView, prospects_in: Callable[[PartView], Prospects], scheme: Scheme
) -> Judged:
    """Return what the wrong claim at ``moment`` cost. ``after`` is the view once it was pegged."""
    deal, view, claim, missed = moment
    assert isinstance(claim, Claim)
    unpegged = 0
    if after.outcome:  # so that it can be undone, take the scores as those before another deal
        blank = PartView.before_a_deal(view.rules, 1 - view.dealer)
        after, unpegged = blank._replace(seat=view.seat, scores=view.scores), claim.points
    before, pegged = (prospects_in(_pegging(after, unpegged + more)) for more in (missed, 0))
    cost = max(0.0, before.worth - pegged.worth)
    move = ReviewedMove(
        deal=deal,
        position=position_of(view),
        played=claim,
        best=Claim(claim.seat, claim.points + missed),
        chance=before.chance,
        cost=cost,
        kind="call",
        points_lost=float(abs(missed)),
        grade=_grade(cost, scheme),
        reason="the true count",
        played_reason=f"{counted(abs(missed), 'point')} too {'few' if missed > 0 else 'many'}",
    )
    return Judged(move, before, pegged)


def _pegging(view: PartView, points: int) -> PartView:
    """Return ``view`` with so many more ``points`` for its seat. They may end the game."""
    scores = list(view.scores)
    scores[view.seat] += points
    return view.at_scores(tuple(scores))


def _rating_of(action: Move, moves: Sequence[RatedMove]) -> RatedMove:
    """Return the one of the ``moves``, which come best first, that ``action`` stands for.

    A record may say only that a 5 was laid from a hand that has two. Then take the better.
    """
    exact = [each for each in moves if each.action == action]
    alike = [each for each in moves if holding_each(cards_of(each.action), cards_of(action))]
    return (exact or alike)[0]


def _is_as_good(move: RatedMove, best: RatedMove) -> bool:
    """Say whether two moves tie, apart from floating-point error."""
    return round(move.worth, 12) == round(best.worth, 12) and move.net == best.net


def _kind(action: Move, view: PartView) -> MoveKind:
    if not isinstance(action, Choice):
        return "call"
    if action.is_throw:
        return "discard"
    return "peg" if view.laid else "lead"


def _grade(cost: float, scheme: Scheme) -> Grade:
    """Return the grade of a move that was not the best, from its ``cost``."""
    share = cost / worth_of_a_win(game_point_stakes(scheme))
    for grade, least in ERROR_GRADES.items():
        if share >= least:
            return grade
    return "good"

"""Judge one move: what it cost, its grade, and why the best move is better."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self, final

import attrs

from cribbage.cards import holding_each
from cribbage.engine import (
    WIN_CHANCE,
    Forecast,
    RatedMove,
    Scheme,
    expected,
    forecast_now,
    game_point_stakes,
    weigh,
)
from cribbage.game import Action, Resign
from cribbage.known import (
    KnownAction,
    KnownDiscard,
    KnownPlayCard,
    KnownView,
    cards_of,
    real_action,
)
from cribbage.notation import Position
from cribbage.players._reasons import Reasons

Kind = Literal["discard", "lead", "peg", "call", "resign"]
Grade = Literal["best", "good", "slip", "mistake", "blunder"]

# The least cost of each grade, as a share of the gap between a win and a loss. A smaller cost than
# a slip's is within the expert's own error.
_ERRORS: dict[Grade, float] = {"blunder": 0.08, "mistake": 0.03, "slip": 0.01}


class _Words(NamedTuple):
    played: str
    best: str | None
    played_reason: str


@final
@attrs.frozen(kw_only=True)
class ReviewedMove:
    """One choice in a :class:`Review`."""

    deal: int
    """The number of its deal, from 1."""
    position: Position
    """What the seat knew. In a position, that seat is always seat 0."""
    played: Action = attrs.field(repr=False)
    """What it did. If a record gave a card no suit, its suit here means nothing."""
    best: Action | None = attrs.field(repr=False)
    """What the expert would do. It is ``None`` only for a resignation out of turn."""
    chance: float
    """The chance of winning with the best move."""
    cost: float
    """How much of that chance the move gave up; or with a scheme, how many game points."""
    kind: Literal["discard", "lead", "peg", "call", "resign"]
    """The lead is the first card of a deal's play. A call is a claim or challenge in muggins."""
    points_lost: float
    """How many net points it gave up on average. It is 0 for a resignation, and for a move that
    was worse only because of the board."""
    grade: Literal["best", "good", "slip", "mistake", "blunder"]
    """A slip costs 1% or more, a mistake 3% and a blunder 8%. A good move costs less, which is
    within the expert's own error. With a scheme, those are shares of the gap between a win and a
    loss."""
    reason: str = attrs.field(repr=False)
    """Why the best move is best, in a player's words."""
    _words: _Words = attrs.field(repr=False)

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
        fields = ("deal", "kind", "chance", "cost", "points_lost", "grade", "reason")
        played, best, played_reason = self._words
        return {
            **{name: getattr(self, name) for name in fields},
            "position": str(self.position),
            "dealer": is_the_dealers(self),
            "played": played,
            "best": best,
            "played_reason": played_reason,
        }


def is_the_dealers(move: ReviewedMove) -> bool:
    return KnownView.of(move.position).dealer == 0


def is_an_error(move: ReviewedMove) -> bool:
    return move.grade in _ERRORS


class Prospects(NamedTuple):
    """How the game stands for a seat at one moment."""

    chance: float
    worth: float  # the chance again, or game points

    @classmethod
    def of(cls, view: KnownView, forecast: Forecast, scheme: Scheme) -> Self:
        chance = expected(view, forecast, WIN_CHANCE)
        return cls(
            chance, expected(view, forecast, game_point_stakes(scheme)) if scheme else chance
        )


class Judged(NamedTuple):
    move: ReviewedMove
    before: Prospects
    after: Prospects


def judge(
    deal: int, view: KnownView, action: KnownAction, effort: int, scheme: Scheme
) -> Judged | None:
    """Judge a legal action. Return None if the choices differ only in suits that are not known."""
    choices = weigh(view, effort, scheme) if view.seat in view.to_act else []
    best = choices[0] if choices else None
    before = Prospects.of(
        view, best.forecast if best else forecast_now(view, effort, scheme), scheme
    )
    played: Action
    if isinstance(action, Resign):
        played, points_lost, is_best = action, 0.0, False
        after = Prospects.of(view, forecast_now(view.at_scores(view.scores, view.seat)), scheme)
        reasons = "the game is not over", "it gives up the game"
    elif best is None or len(choices) == 1:
        return None
    else:
        own, why = _choice_for(action, choices), Reasons.of(view, choices, scheme)
        played, points_lost = real_action(own.action, view), max(0.0, best.net - own.net)
        if is_best := (round(own.worth, 12), own.net) == (round(best.worth, 12), best.net):
            best, after, reasons = own, before, (why.for_move(own.action),) * 2
        else:
            after = Prospects.of(view, own.forecast, scheme)
            reasons = why.between(best.action, own.action)
    cost = max(0.0, before.worth - after.worth)
    move = ReviewedMove(
        deal=deal,
        position=Position.of(view),
        played=played,
        best=real_action(best.action, view) if best else None,
        chance=before.chance,
        cost=cost,
        kind=_kind(action, view),
        points_lost=points_lost,
        grade="best" if is_best else _grade(cost, scheme),
        reason=reasons[0],
        words=_Words(str(action), str(best.action) if best else None, reasons[1]),
    )
    return Judged(move, before, after)


def _choice_for(action: KnownAction, choices: Sequence[RatedMove]) -> RatedMove:
    """A record may say only that a 5 was laid from a hand that has two. Then take the better."""
    exact = [each for each in choices if each.action == action]
    alike = [each for each in choices if holding_each(cards_of(each.action), cards_of(action))]
    return (exact or alike)[0]


def _kind(action: KnownAction, view: KnownView) -> Kind:
    if isinstance(action, KnownPlayCard):
        return "peg" if view.laid else "lead"
    if isinstance(action, KnownDiscard):
        return "discard"
    return "resign" if isinstance(action, Resign) else "call"


def _grade(cost: float, scheme: Scheme) -> Grade:
    won, lost, _ = game_point_stakes(scheme)
    share = cost / (won[0] - lost[0])
    return next((grade for grade, least in _ERRORS.items() if share >= least), "good")

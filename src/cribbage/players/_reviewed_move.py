"""What a review says of one move."""

from typing import Any, Literal, final

import attrs

from cribbage._partial import Move, action_of
from cribbage.engine import owns_crib
from cribbage.game import Action, Resign
from cribbage.notation import Position, view_in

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
    """The lead is the first card of a deal's play. A call is a claim or challenge in muggins."""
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
            "dealer": owns_crib(view_in(self.position)),
            "played": str(self._played),
            "best": self._best and str(self._best),
            "played_reason": self._played_reason,
        }

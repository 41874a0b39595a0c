"""What a review says of one move."""

from typing import Any, Literal, NamedTuple, final

import attrs

from cribbage.game import Action
from cribbage.known import KnownView
from cribbage.notation import Position

MoveKind = Literal["discard", "lead", "peg", "call", "resign"]
Grade = Literal["best", "good", "slip", "mistake", "blunder"]

# The grades that are errors, worst first, with the least cost of each as a share of the gap between
# a win and a loss. A smaller cost than a slip's is within the expert's own margin of error.
ERROR_GRADES: dict[Grade, float] = {"blunder": 0.08, "mistake": 0.03, "slip": 0.01}


class MoveWords(NamedTuple):
    """A reviewed move as text. Unlike an action, text can leave out a suit that is not known."""

    played: str  # such as "Throw 5 5"
    best: str | None  # None for a resignation out of turn
    played_reason: str  # the same facts as the best move's reason, but of the move played


@final
@attrs.frozen(kw_only=True)
class ReviewedMove:
    """One move in a :class:`Review`, set against the best move."""

    deal: int
    """The number of its deal, from 1."""
    position: Position
    """What the seat knew. In a position, that seat is always seat 0."""
    played: Action = attrs.field(repr=False)
    """What the seat did. If a record gave a card no suit, its suit here is a stand-in."""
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
    was worse only because of where the pegs stood."""
    grade: Literal["best", "good", "slip", "mistake", "blunder"]
    """A slip costs 1% or more, a mistake 3% and a blunder 8%. A good move costs less, which is
    within the expert's margin of error. With a scheme, the percentages are of the gap between a win
    and a loss."""
    reason: str = attrs.field(repr=False)
    """Why the best move is best, in a player's words."""
    _words: MoveWords = attrs.field(repr=False)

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
            "dealer": role_in(self) == "dealer",
            "played": self._words.played,
            "best": self._words.best,
            "played_reason": self._words.played_reason,
        }


def words_of(move: ReviewedMove) -> MoveWords:
    """Return the move that was played, the best move, and the played move's reason, as text."""
    return move._words


def role_in(move: ReviewedMove) -> Literal["dealer", "pone"]:
    """Return the role, in that deal, of the seat that made the move."""
    view = KnownView.of(move.position)
    return "dealer" if view.dealer == view.seat else "pone"

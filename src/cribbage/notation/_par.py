"""Where each side stands against par, by Michael Schell's positional holes."""

from cribbage.known import KnownView
from cribbage.models import model_for
from cribbage.notation._position import Position, scores_before
from cribbage.rules import STANDARD

# A side that begins a deal on one of these holes is on course for a level finish.
_DEALERS_HOLES = (-8, 18, 44, 70, 96)
_PONES_HOLES = (8, 34, 60, 86, 112)


def against_par(position: Position) -> str | None:
    """Return a sentence on how far each side was from its nearest par hole as the deal began.

    Return None for rules that the holes do not suit, or if the scores before the deal are in doubt.
    """
    rules, scores = position.rules, scores_before(position)
    if not model_for(rules).is_solved or rules.target != STANDARD.target or min(scores) < 0:
        return None
    sides = []
    for seat, (who, score) in enumerate(zip(("you", "they"), scores, strict=True)):
        deals = seat == KnownView.of(position).dealer
        hole = _nearest(score, _DEALERS_HOLES if deals else _PONES_HOLES)
        place = f" (hole {hole})" if hole > 0 else ""
        sides.append(f"{who} are {score - hole:+} as {'dealer' if deals else 'pone'}{place}")
    return f"Against par, {' and '.join(sides)}."


def _nearest(score: int, holes: tuple[int, ...]) -> int:
    return min(holes, key=lambda hole: abs(score - hole))

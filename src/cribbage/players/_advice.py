"""One action with its value, and the advice for a view or a position."""

from collections.abc import Sequence
from typing import Any, Literal, final

import attrs

from cribbage._checks import as_int
from cribbage.engine import SETTINGS, Choice, chance_now, weigh
from cribbage.errors import RulesError
from cribbage.game import PlayerAction, View
from cribbage.known import KnownAction, KnownMove, KnownView, cards_of, real_action
from cribbage.notation import Position
from cribbage.notation.internal import view_of
from cribbage.players._reasons import reason_for

_PLACES = 9  # rounding hides the last digits of floating point, which differ between Pythons
MOST_EFFORT = 1_000


@final
@attrs.frozen
class Advice:
    """A legal action, and what the expert thinks that it is worth. It comes from :func:`advise`."""

    action: PlayerAction = attrs.field(repr=False)
    """The action. Its cards must have suits, so where a position gave none, the one here means
    nothing. :attr:`move` has just what is known."""
    value: float
    """What the moves are ranked by. More is better, in lowball too."""
    unit: Literal["points", "win chance"]
    """Net points in this deal; or, near the end, the chance of winning, from 0 to 1."""
    _parts: tuple[tuple[str, float], ...] = attrs.field(repr=False)
    win_chance: float | None
    """The chance of winning after it, at any score. It is ``None`` under rules for which
    :func:`win_chance` has no table."""
    points: float
    """The net points that it should bring: in the whole deal for a discard, and in the rest of the
    play for a card. More is better, in lowball too."""
    move: str
    """The action in words, such as ``"Throw 9 Q"``, with no suit that the position did not give."""
    reason: str = attrs.field(repr=False)
    """What it does, in a player's words."""
    _known: KnownMove = attrs.field(repr=False)

    @property
    def parts(self) -> dict[str, float]:
        """The parts that add up to the value, by name."""
        return dict(self._parts)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage advise --json`` prints them.

        >>> from cribbage.notation import Position
        >>> from cribbage.players import advise
        >>> advise(Position("0*-0 2-5-8-9-J-K"))[0].as_dict()["cards"]
        ['8', '9']
        """
        cards = list(map(str, cards_of(self._known)))
        names = ("win_chance", "points", "value", "unit", "parts", "reason")
        return {"move": self.move, "cards": cards, **{name: getattr(self, name) for name in names}}


def advise(view: View | Position, *, effort: int = 1) -> tuple[Advice, ...]:
    """Return every legal action with its value, best first. The expert plays the first.

    There is none for a seat that is not to act. A true claim or challenge always comes first.

    >>> from cribbage.notation import Position
    >>> from cribbage.players import advise
    >>> best = advise(Game.start(seed=7, dealer=0).view(0))[0]
    >>> best.action.cards, best.unit, list(best.parts)
    (Hand('7C 8D'), 'points', ['hand', 'crib', 'pegging'])
    >>> advise(Position("114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6"))[0].move
    'Play 5'

    Args:
        view: A seat's view, or a position. Moves that differ only in suits that a position
            leaves out are given once.
        effort: How many times the expert's usual thought to spend on a card, up to 1,000. The
            commands and :func:`review` use 5.

    Raises:
        RulesError: The effort is out of range.
    """
    seen, effort = _seen(view), as_effort(effort)
    return tuple(advice_on(seen, effort).values()) if seen else ()


def advice_on(view: KnownView, effort: int) -> dict[KnownAction, Advice]:
    """Return the advice for each move, best first."""
    choices = weigh(view, effort) if view.seat in view.to_act else []
    return {choice.action: _advice(choice, choices, view) for choice in choices}


def win_chance(view: View | Position, *, effort: int = 1) -> float:
    """Return a seat's chance of winning now, on turn or not, if both play well from here on.

    >>> from cribbage.notation import Position
    >>> from cribbage.players import win_chance
    >>> round(win_chance(Position("0*-0")), 2)
    0.56

    Args:
        view: A seat's view, or a position.
        effort: As for :func:`advise`.

    Raises:
        RulesError: The view is a spectator's, or there is no table for its rules. There are
            tables for the two-player presets, with or without muggins, and for shorter games.
    """
    if (seen := _seen(view)) is None:
        raise RulesError("a spectator has no chance of winning; give a player's view")
    return chance_now(seen, as_effort(effort))


def as_effort(effort: int) -> int:
    effort = as_int(effort, "effort")
    if not 1 <= effort <= MOST_EFFORT:
        raise RulesError(f"effort must be from 1 to {MOST_EFFORT:,}, not {effort}")
    return effort


def _seen(view: View | Position) -> KnownView | None:
    """Return what the seat knows, or None for a spectator."""
    if isinstance(view, Position):
        return view_of(view)
    if not isinstance(view, View):
        raise TypeError(f"view must be View or Position, not {type(view).__name__}")
    return None if view.seat is None else KnownView.of(view)


def _advice(choice: Choice, all_choices: Sequence[Choice], view: KnownView) -> Advice:
    action, words = real_action(choice.action, view), (str(choice.action), reason_for(choice, view))
    chance = choice.chance() if choice.chance else None
    if choice.prospects is not None and chance is not None and choice.stages:
        stages, before = choice.stages(), 0.0
        stages[list(stages)[-1]] = chance
        parts = {}
        for name, stage in stages.items():
            parts[name], before = stage - before, stage
        return Advice(
            action,
            chance,
            "win chance",
            tuple(parts.items()),
            chance,
            choice.net,
            *words,
            choice.action,
        )
    parts = {name: points + 0.0 for name, points in choice.points.items()}
    if choice.prospects is not None:
        # With no table, the end of the game is weighed in points, behind the best move's.
        best = all_choices[0]
        behind = (choice.prospects - (best.prospects or 0)) * SETTINGS.points_a_game
        parts["game"] = best.net + behind - choice.net
    value = round(choice.net + parts.get("game", 0), _PLACES) + 0.0
    last = list(parts)[-1]
    parts[last] += value - sum(parts.values())  # so that the rounding doesn't show
    return Advice(
        action, value, "points", tuple(parts.items()), chance, choice.net, *words, choice.action
    )

"""One action with its value, and the advice for a view or a position."""

from collections.abc import Sequence
from typing import Any, Literal, final

import attrs

from cribbage._checks import as_int
from cribbage.cards import writer
from cribbage.engine import SETTINGS, Choice, chance_now, weigh
from cribbage.errors import RulesError
from cribbage.game import Action, Discard, PlayCard, PlayerAction, View
from cribbage.notation import Position
from cribbage.notation.internal import slots_of, view_of
from cribbage.players._reasons import reason_for

_PLACES = 9  # rounding hides the last digits of floating point, which differ between Pythons
MOST_EFFORT = 1_000


@final
@attrs.frozen
class Advice:
    """A legal action, and what the expert thinks that it is worth. It comes from :func:`advise`."""

    action: PlayerAction
    """The action. If a position gave a card no suit, its suit here means nothing."""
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
        cards = self.move.split()[1:] if isinstance(self.action, Discard | PlayCard) else []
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
    seen, bare = _seen(view)
    effort = as_effort(effort)
    if seen.seat is None or seen.seat not in seen.to_act:
        return ()
    choices = weigh(seen, effort)
    advice: dict[str, Advice] = {}
    for choice in choices:
        move = move_in_words(choice.action, bare)
        if move not in advice:
            advice[move] = _advice(choice, choices, move, reason_for(choice, seen, bare))
    return tuple(advice.values())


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
    seen, _ = _seen(view)
    if seen.seat is None:
        raise RulesError("a spectator has no chance of winning; give a player's view")
    return chance_now(seen, as_effort(effort))


def as_effort(effort: int) -> int:
    effort = as_int(effort, "effort")
    if not 1 <= effort <= MOST_EFFORT:
        raise RulesError(f"effort must be from 1 to {MOST_EFFORT:,}, not {effort}")
    return effort


def move_in_words(action: Action, bare: int) -> str:
    if isinstance(action, Discard):
        return f"Throw {' '.join(map(str, slots_of(action.cards, bare)))}"
    return f"Play {writer(bare)([action.card])}" if isinstance(action, PlayCard) else str(action)


def _seen(view: View | Position) -> tuple[View, int]:
    if isinstance(view, Position):
        return view_of(view)
    if not isinstance(view, View):
        raise TypeError(f"view must be View or Position, not {type(view).__name__}")
    return view, 0


def _advice(choice: Choice, all_choices: Sequence[Choice], move: str, reason: str) -> Advice:
    chance = choice.chance() if choice.chance else None
    if choice.prospects is not None and chance is not None and choice.stages:
        stages, before = choice.stages(), 0.0
        stages[list(stages)[-1]] = chance
        parts = {}
        for name, stage in stages.items():
            parts[name], before = stage - before, stage
        return Advice(
            choice.action,
            chance,
            "win chance",
            tuple(parts.items()),
            chance,
            choice.net,
            move,
            reason,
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
        choice.action, value, "points", tuple(parts.items()), chance, choice.net, move, reason
    )

"""One action with its value, and the advice for a view or a position."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Any, Literal, final

import attrs

from cribbage.engine import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    RatedMove,
    Scheme,
    Stakes,
    as_effort,
    expected,
    forecast_now,
    game_point_stakes,
    has_chances,
    in_parts,
    is_near_end,
    weigh,
)
from cribbage.errors import RulesError
from cribbage.game import PlayerAction, View
from cribbage.known import KnownMove, KnownView, cards_of, real_action
from cribbage.notation import Position
from cribbage.players._reasons import Reasons
from cribbage.rules import USUAL_SCHEME, as_scheme


@final
@attrs.frozen
class Advice:
    """A legal action, and what the expert thinks that it is worth. It comes from :func:`advise`."""

    action: PlayerAction = attrs.field(repr=False)
    """The action. Its cards must have suits, so where a position gave none, the one here means
    nothing. :attr:`move` has just what is known."""
    value: float
    """What the moves are ranked by. More is better, in lowball too. It is :attr:`points` or
    :attr:`win_chance`, but never more than the value of a better move."""
    unit: Literal["points", "win chance"]
    """Net points in this deal; or, near the end, the chance of winning, from 0 to 1."""
    _parts: tuple[tuple[str, float], ...] = attrs.field(repr=False)
    win_chance: float | None
    """The chance of winning after it, at any score. It is ``None`` under rules for which
    :func:`win_chance` has no table."""
    points: float
    """The net points that it should bring: for a card, in the rest of the play; for a discard, in
    our hand, the crib and the play, but not their hand. More is better, in lowball too."""
    move: str
    """The action in words, such as ``"Throw 9 Q"``, with no suit that the position did not give."""
    reason: str = attrs.field(repr=False)
    """What sets it apart from the best move, or the best from the next, in a player's words."""
    _known: KnownMove = attrs.field(repr=False)
    skunk_chance: float | None = None
    """The chance that we skunk them after it, a double skunk included. It is ``None`` where
    :attr:`win_chance` is, and so are the next two."""
    skunked_chance: float | None = None
    """The chance that they skunk us."""
    game_points: float | None = None
    """Our game points less theirs, on average. With no scheme given, it is under 2, 3, 3."""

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
        names = ["win_chance", "skunk_chance", "skunked_chance", "game_points"]
        names += ["points", "value", "unit", "parts", "reason"]
        return {"move": self.move, "cards": cards, **{name: getattr(self, name) for name in names}}


def advise(
    view: View | Position, *, effort: int = 1, scheme: Iterable[int] | None = None
) -> tuple[Advice, ...]:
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
        scheme: The game points for a win, a skunk and a double skunk, as in a
            :class:`~cribbage.Match`. With one, moves are ranked by game points. With none, they
            are ranked by the chance of winning, until the game is all but decided.

    Raises:
        RulesError: The effort is out of range, or the scheme is impossible.
    """
    seen, effort, scheme = _seen(view), as_effort(effort), scheme_or_none(scheme)
    if seen is None or seen.seat not in seen.to_act:
        return ()
    return tuple(_advice(seen, weigh(seen, effort, scheme), scheme))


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
    return expected(seen, forecast_now(seen, as_effort(effort)), WIN_CHANCE)


def scheme_or_none(scheme: Iterable[int] | None) -> Scheme:
    return None if scheme is None else as_scheme(scheme)


def _seen(view: View | Position) -> KnownView | None:
    """Return what the seat knows, or None for a spectator."""
    if isinstance(view, Position):
        return KnownView.of(view)
    if not isinstance(view, View):
        raise TypeError(f"view must be View or Position, not {type(view).__name__}")
    return None if view.seat is None else KnownView.of(view)


def _advice(view: KnownView, choices: Sequence[RatedMove], scheme: Scheme) -> Iterator[Advice]:
    def mean(choice: RatedMove, stakes: Stakes) -> float | None:
        return expected(view, choice.forecast, stakes) if has_chances(view) else None

    reasons = Reasons.of(view, choices, scheme)
    is_call = not cards_of(choices[0].action)
    by_chance, value = has_chances(view) and is_near_end(view) and not is_call, inf
    for choice in choices:
        chance = mean(choice, WIN_CHANCE)
        own = chance if chance is not None and by_chance else choice.net
        parts = in_parts(view, choice, WIN_CHANCE) if by_chance else dict(choice.points)
        # The board, a skunk or a certainty may put a move below one with less of this unit.
        value = own if is_call else min(value, own)
        if value < own:
            parts["game"] = value - own
        yield Advice(
            action=real_action(choice.action, view),
            value=value,
            unit="win chance" if by_chance else "points",
            parts=tuple([(name, part + 0.0) for name, part in parts.items()]),
            win_chance=chance,
            points=choice.net,
            move=str(choice.action),
            reason=reasons.for_move(choice.action),
            known=choice.action,
            skunk_chance=mean(choice, SKUNK_CHANCE),
            skunked_chance=mean(choice, SKUNKED_CHANCE),
            game_points=mean(choice, game_point_stakes(scheme or USUAL_SCHEME)),
        )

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
from cribbage.game import Phase, PlayerAction, View
from cribbage.known import KnownMove, KnownView, cards_of, real_action
from cribbage.notation import Position
from cribbage.players._reasons import Reasons
from cribbage.rules import USUAL_SCHEME, as_scheme


@final
@attrs.frozen
class Advice:
    """A legal action, and what the expert thinks that it is worth. It comes from :func:`advise`."""

    action: PlayerAction = attrs.field(repr=False)
    """The action. Where a position gave a card no suit, its suit here is a stand-in.
    :attr:`move` has only what is known."""
    value: float
    """The move's :attr:`points`, or near the end its :attr:`win_chance`. More is better, in lowball
    too. For a throw or a card, it is lowered if need be to the value of the move ranked above."""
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
    """In a player's words, how it differs from the best move; or, if it is best, from the next."""
    _known: KnownMove = attrs.field(repr=False)
    skunk_chance: float | None = None
    """The chance that we skunk them after it, a double skunk included. It is ``None`` where
    :attr:`win_chance` is, and so are the next two."""
    skunked_chance: float | None = None
    """The chance that they skunk us."""
    game_points: float | None = None
    """Our game points less theirs, on average. If no scheme is given, 2, 3, 3 is used."""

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
        return {
            "move": self.move,
            "cards": [str(card) for card in cards_of(self._known)],
            "win_chance": self.win_chance,
            "skunk_chance": self.skunk_chance,
            "skunked_chance": self.skunked_chance,
            "game_points": self.game_points,
            "points": self.points,
            "value": self.value,
            "unit": self.unit,
            "parts": self.parts,
            "reason": self.reason,
        }


def advise(
    view: View | Position, *, effort: int = 1, scheme: Iterable[int] | None = None
) -> tuple[Advice, ...]:
    """Return every legal action with its value, best first. The expert plays the first.

    The result is empty for a seat that is not to act. In muggins, the true claim or challenge
    always comes first.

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
        effort: How hard to think about a card, from 1 to 1,000, as a multiple of what
            :class:`ExpertPlayer` spends. :func:`review` and ``cribbage advise`` use 5.
        scheme: The game points for a win, a skunk and a double skunk, as in a
            :class:`~cribbage.Match`. With one, moves are ranked by game points. With none, they
            are ranked by the chance of winning, until the game is all but decided.

    Raises:
        RulesError: The effort is out of range, or the scheme is impossible.
    """
    seen = _seen(view)
    effort, scheme = as_effort(effort), scheme_or_none(scheme)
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
    seen = _seen(view)
    if seen is None:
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


def _advice(view: KnownView, moves: Sequence[RatedMove], scheme: Scheme) -> Iterator[Advice]:
    """Yield the public form of each of the engine's ``moves``, which come best first."""

    def mean(move: RatedMove, stakes: Stakes) -> float | None:
        return expected(view, move.forecast, stakes) if has_chances(view) else None

    reasons = Reasons.of(view, moves, scheme)
    uses_cards = view.phase in (Phase.DISCARD, Phase.PLAY)  # unlike a show or a call
    by_chance = uses_cards and has_chances(view) and is_near_end(view)
    value = inf
    for move in moves:
        chance = mean(move, WIN_CHANCE)
        if by_chance and chance is not None:
            figure, parts = chance, in_parts(view, move, WIN_CHANCE)
        else:
            figure, parts = move.net, dict(move.points)
        # A move with a higher figure may rank lower, because of the scores, a skunk or a sure win.
        # Its value is then held down to that of the move above, and the gap is a part of its own.
        value = min(value, figure) if uses_cards else figure
        if value < figure:
            parts["game"] = value - figure
        yield Advice(
            action=real_action(move.action, view),
            value=value,
            unit="win chance" if by_chance else "points",
            parts=tuple([(name, part + 0.0) for name, part in parts.items()]),  # never -0.0
            win_chance=chance,
            points=move.net,
            move=str(move.action),
            reason=reasons.for_move(move.action),
            known=move.action,
            skunk_chance=mean(move, SKUNK_CHANCE),
            skunked_chance=mean(move, SKUNKED_CHANCE),
            game_points=mean(move, game_point_stakes(scheme or USUAL_SCHEME)),
        )

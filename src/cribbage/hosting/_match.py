"""A match: several games, for game points."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import zip_longest
from operator import add
from typing import TYPE_CHECKING, NamedTuple, Protocol, SupportsIndex, final, runtime_checkable

import attrs

from cribbage._checks import as_int, as_ints, expect, in_order
from cribbage.errors import IllegalActionError, Reason, RulesError
from cribbage.game import Outcome, as_seat, check_scores, outcome_of, sides_out
from cribbage.hosting._game import Game
from cribbage.rules import STANDARD, USUAL_SCHEME, Rules, as_scheme, holes_to_go, seats_of

FORFEIT_SPREAD = 10  # ACC 11.4
# Filling these takes as long as the match, so `add` leaves it until one of them is read.
_LISTED_LATE = ("results", "resigned")


def _target(target: SupportsIndex) -> int:
    return as_int(target, "target")


def _results(results: Iterable[Iterable[SupportsIndex]]) -> tuple[tuple[int, ...], ...]:
    return tuple(as_ints(scores, "scores", "a score") for scores in in_order(results, "results"))


def _resigned(seats: Iterable[SupportsIndex | None]) -> tuple[int | None, ...]:
    return tuple(None if seat is None else as_seat(seat) for seat in in_order(seats, "resigned"))


@runtime_checkable
class Finished(Protocol):
    """What a state and a record both tell of how a game ended."""

    @property
    def rules(self) -> Rules: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def outcome(self) -> Outcome | None: ...


class Tally(NamedTuple):
    """What one finished game is worth to each side."""

    scores: tuple[int, ...]
    winner: int
    points: tuple[int, ...]
    spreads: tuple[int, ...]


def tally_of(
    rules: Rules, scheme: tuple[int, ...], scores: Iterable[int], resigned: int | None = None
) -> Tally:
    """Return what a game is worth, given its last scores and any seat that resigned."""
    scores = check_scores(rules, scores, final=resigned is None)
    outcome = outcome_of(rules, scores, resigned)
    if outcome is None or len(sides_out(rules, scores)) > 1:
        raise RulesError(f"a finished game has one side on its target, unlike {scores}")
    winner, to_go = outcome.winner, holes_to_go(rules, scores)
    points, spreads = [0] * rules.sides, [0] * rules.sides
    points[winner] = scheme[max(outcome.skunks)]
    for side in range(rules.sides):
        if side != winner:
            margin = abs(to_go[side] - to_go[winner]) if resigned is None else FORFEIT_SPREAD
            spreads[winner] += margin
            spreads[side] -= margin
    return Tally(scores, winner, tuple(points), tuple(spreads))


def ending_of(
    result: Game | Finished | Iterable[int], rules: Rules
) -> tuple[Iterable[int], int | None]:
    """Return a game's last scores, and any seat that resigned. It must be played by ``rules``."""
    if isinstance(result, Game):
        result = result.state
    if isinstance(result, tuple | list) or not isinstance(result, Finished):
        return result, None
    if result.rules != rules:
        raise RulesError(f"this match is played by {rules}, not {result.rules}")
    return result.scores, result.outcome.resigned if result.outcome else None


class _Totals(NamedTuple):
    """Where a match stands, by side."""

    points: tuple[int, ...]
    spreads: tuple[int, ...]
    first_deals: tuple[int, ...]  # how many games each side has begun as the dealer
    next_dealer: int | None
    last: _Result | None


class _Result(NamedTuple):
    """One game of a match. It links to the one before, so that adding a game copies nothing."""

    scores: tuple[int, ...]
    resigned: int | None
    before: _Result | None


class _HasTotals:
    # A slot, but not a field: equality, pickles and saves go by the results alone.
    __slots__ = ("_totals",)
    _totals: _Totals


@final
@attrs.frozen(getstate_setstate=False)
class Match(_HasTotals):
    """An immutable tally of games, won by the first side to reach the target.

    >>> match = Match(5).add((121, 100)).add((88, 121))
    >>> match.points, match.spreads, match.next_dealer
    ((2, 3), (-12, 12), 0)
    >>> match.add((119, 121)).winner
    1

    Raises:
        RulesError: The target or the scheme is impossible, or a result is not a final score.
        IllegalActionError: There is a result after the match was won.
    """

    target: int = attrs.field(converter=_target)
    """The game points that win the match. Reaching them exactly is enough."""
    scheme: tuple[int, ...] = attrs.field(default=USUAL_SCHEME, converter=as_scheme, kw_only=True)
    """The game points for a win, a skunk and a double skunk. The default is the ACC's. With
    several losers, the winner is paid once, for the deepest skunk."""
    rules: Rules = attrs.field(default=STANDARD, kw_only=True)
    """The variant of every game."""
    results: tuple[tuple[int, ...], ...] = attrs.field(default=(), converter=_results, kw_only=True)
    """The final scores of each game, by side."""
    resigned: tuple[int | None, ...] = attrs.field(default=(), converter=_resigned, kw_only=True)
    """For each game, the seat that resigned it, or ``None``. It is empty if nobody has."""

    def __attrs_post_init__(self) -> None:
        expect(self.rules, Rules, "rules")
        if self.target < 1:
            raise RulesError(f"a match's target must be at least 1, not {self.target}")
        if len(self.resigned) not in (0, len(self.results)):
            raise RulesError("resigned must have one entry for each result, or none at all")
        nothing = (0,) * self.rules.sides
        totals = _Totals(nothing, nothing, nothing, None, None)
        for scores, seat in zip_longest(self.results, self.resigned):
            totals = self._after(totals, self._tally(totals, scores, seat), seat)
        object.__setattr__(self, "_totals", totals)
        self._list_the_games()

    def add(self, result: Game | Finished | Iterable[int]) -> Match:
        """Return the match with one more finished game, its record, or its final scores.

        A resigned game is a plain win, with a spread of 10 against each loser.

        >>> Match(7, scheme=(1, 2, 4)).add((60, 121)).points
        (0, 4)
        >>> Match(7).add(Game.start().apply(Resign(0))).spreads
        (-10, 10)

        Raises:
            RulesError: The game is unfinished, or was played by other rules.
            IllegalActionError: The match is over.
        """
        scores, resigned = ending_of(result, self.rules)
        game = self._tally(self._totals, scores, resigned)
        # Start from an empty match, since the constructor would score every game again.
        match = Match(self.target, scheme=self.scheme, rules=self.rules)
        object.__setattr__(match, "_totals", self._after(self._totals, game, resigned))
        for name in _LISTED_LATE:
            object.__delattr__(match, name)
        return match

    @property
    def points(self) -> tuple[int, ...]:
        """Each side's game points."""
        return self._totals.points

    @property
    def spreads(self) -> tuple[int, ...]:
        """Each side's margins of victory, less its margins of defeat."""
        return self._totals.spreads

    @property
    def winner(self) -> int | None:
        """The side that has won the match, or ``None``."""
        points = self.points
        return points.index(max(points)) if max(points) >= self.target else None

    @property
    def next_dealer(self) -> int | None:
        """The seat to deal first in the next game: the last game's loser.

        Of several losers it is one that resigned, or else the one furthest behind, and then the
        lowest seat. Partners take it in turns. It is ``None`` before the first game, when the
        players cut, and after the last.
        """
        return self._totals.next_dealer if self.winner is None else None

    def _tally(self, before: _Totals, scores: Iterable[int], resigned: int | None) -> Tally:
        """Return what one more game is worth, or raise if the match was over before it."""
        if max(before.points) >= self.target:
            raise IllegalActionError("the match is over", Reason.GAME_OVER)
        return tally_of(self.rules, self.scheme, scores, resigned)

    def _after(self, before: _Totals, game: Tally, resigned: int | None) -> _Totals:
        """Return the totals with one more game in them."""
        rules = self.rules
        quitter = None if resigned is None else rules.side_of(resigned)
        to_go, first_deals = holes_to_go(rules, game.scores), [*before.first_deals]
        losers = [side for side in range(rules.sides) if side != game.winner]
        dealing = max(losers, key=lambda side: (side == quitter, to_go[side]))
        seats = seats_of(rules, dealing)
        dealer = seats[first_deals[dealing] % len(seats)]
        first_deals[dealing] += 1
        points = tuple(map(add, before.points, game.points))
        spreads = tuple(map(add, before.spreads, game.spreads))
        last = _Result(game.scores, resigned, before.last)
        return _Totals(points, spreads, tuple(first_deals), dealer, last)

    def _list_the_games(self) -> None:
        """Fill in ``results`` and ``resigned``."""
        games, game = [], self._totals.last
        while game:
            games.append(game)
            game = game.before
        games.reverse()
        resigned = tuple(game.resigned for game in games)
        object.__setattr__(self, "results", tuple(game.scores for game in games))
        object.__setattr__(self, "resigned", () if set(resigned) <= {None} else resigned)

    if not TYPE_CHECKING:  # or a type checker would take any name for an attribute

        def __getattr__(self, name: str) -> object:
            if name in _LISTED_LATE:
                self._list_the_games()
            return object.__getattribute__(self, name)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Match, **attrs.asdict(self, recurse=False)), ()

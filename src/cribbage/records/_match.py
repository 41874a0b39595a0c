"""A match: several games, for points."""

from collections.abc import Iterable
from typing import final

import attrs

from cribbage._checks import expect
from cribbage.errors import IllegalActionError, Reason, RulesError
from cribbage.game._outcome import Outcome, outcome_of
from cribbage.game._state import State, check_scores
from cribbage.records._game import Game
from cribbage.rules import STANDARD, Rules


def _scheme(points: Iterable[int]) -> tuple[int, ...]:
    return tuple(expect(each, int, "a scheme's points") for each in points)


def _results(results: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, results))


@final
@attrs.frozen
class Match:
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

    target: int
    """The match points that win. Reaching them exactly is enough."""
    scheme: tuple[int, ...] = attrs.field(default=(2, 3, 3), converter=_scheme, kw_only=True)
    """The points for a win, a skunk and a double skunk. The default is the ACC's. With several
    losers, the winner is paid once, for the deepest skunk."""
    rules: Rules = attrs.field(default=STANDARD, kw_only=True)
    """The variant of every game."""
    results: tuple[tuple[int, ...], ...] = attrs.field(default=(), converter=_results, kw_only=True)
    """The final scores of each game, by side."""

    def __attrs_post_init__(self) -> None:
        expect(self.rules, Rules, "rules")
        if expect(self.target, int, "target") < 1:
            raise RulesError(f"a match's target must be at least 1, not {self.target}")
        if len(self.scheme) != 3 or not 1 <= self.scheme[0] <= self.scheme[1] <= self.scheme[2]:
            raise RulesError(
                "a scheme is the points for a win, a skunk and a double skunk: "
                "at least 1, and none less than the one before"
            )
        self._tally()

    def add(self, result: Game | State | Iterable[int]) -> "Match":
        """Return the match with one more finished game, or its final scores.

        >>> Match(7, scheme=(1, 2, 4)).add((60, 121)).points
        (0, 4)

        Raises:
            RulesError: The game is unfinished, or was played by other rules.
            IllegalActionError: The match is over.
        """
        if isinstance(result, Game):
            result = result.state
        if isinstance(result, State):
            if result.rules != self.rules:
                raise RulesError(f"this match is played by {self.rules}, not {result.rules}")
            result = result.scores
        return attrs.evolve(self, results=(*self.results, result))

    @property
    def points(self) -> tuple[int, ...]:
        """Each side's match points."""
        return self._tally()

    @property
    def spreads(self) -> tuple[int, ...]:
        """Each side's margins of victory, less its margins of defeat."""
        spreads = [0] * self.rules.sides
        for scores in self.results:
            winner = self._outcome(scores).winner
            for side, score in enumerate(scores):
                margin = abs(scores[winner] - score)
                spreads[winner] += margin
                spreads[side] -= margin
        return tuple(spreads)

    @property
    def winner(self) -> int | None:
        """The side that has won the match, or ``None``."""
        points = self.points
        return points.index(max(points)) if max(points) >= self.target else None

    @property
    def next_dealer(self) -> int | None:
        """The seat to deal first in the next game: the last game's loser.

        Of several losers it is the one furthest behind, and then the lowest seat. It is
        ``None`` before the first game, when the players cut, and after the last.
        """
        if not self.results or self.winner is not None:
            return None
        scores = self.results[-1]
        winner = self._outcome(scores).winner
        return min((score, side) for side, score in enumerate(scores) if side != winner)[1]

    def _tally(self) -> tuple[int, ...]:
        points = [0] * self.rules.sides
        for scores in self.results:
            if max(points) >= self.target:
                raise IllegalActionError("the match is over", Reason.GAME_OVER)
            outcome = self._outcome(scores)
            points[outcome.winner] += self.scheme[max(outcome.skunks)]
        return tuple(points)

    def _outcome(self, scores: tuple[int, ...]) -> Outcome:
        target = self.rules.target
        outcome = outcome_of(self.rules, check_scores(self.rules, scores, target))
        if outcome is None or scores.count(target) > 1:
            raise RulesError(f"a finished game has one side on {target}, unlike {scores}")
        return outcome

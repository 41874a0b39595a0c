"""Add up each player's results, and put the players in order."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, SupportsIndex, final

import attrs

from cribbage._checks import as_ints, class_of, expect
from cribbage._wording import quoted
from cribbage.errors import RulesError
from cribbage.hosting import ending_of, tally_of
from cribbage.notation import Record, name_key, tidy_name
from cribbage.rules import STANDARD, USUAL_SCHEME, Rules, as_scheme, write_rules

_cached_tally = lru_cache(maxsize=1024)(tally_of)  # a game has few ways to end


@final
@attrs.frozen(kw_only=True)
class Standing:
    """One player's place and totals, from :func:`standings`."""

    place: int
    """From 1. Players who are level on game points, wins and spread share a place."""
    name: str
    """The name, as it was first written."""
    game_points: int
    """The game points for the games won. A loss is worth none."""
    wins: int
    """The number of games won."""
    losses: int
    """The number of games lost."""
    spread: int
    """The margins of the games won, less the margins of those lost."""

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage standings --json`` prints them.

        >>> from cribbage.club import standings
        >>> standings([{"North": 121, "South": 88}])[0].as_dict()
        {'place': 1, 'name': 'North', 'game_points': 3, 'wins': 1, 'losses': 0, 'spread': 33}
        """
        return attrs.asdict(self)


@final
@attrs.frozen
class Result:
    """How one game on a sheet ended, from :func:`read_games`."""

    sides: tuple[tuple[str, ...], ...]
    """The names on each side: one, or two for partners, or none for a bye."""
    scores: tuple[int, ...]
    """Each side's final score. After a forfeit, both are 0."""
    forfeited: int | None = None
    """The side that gave up, if one did."""


class Share(NamedTuple):
    """What one game gives one player. Only a winner has game points."""

    name: str
    game_points: int
    spread: int


class Scoring(NamedTuple):
    """The game that a club plays, and the points that it gives for a win or a skunk."""

    rules: Rules
    scheme: tuple[int, ...]  # the game points for a win, a skunk and a double skunk

    def of_result(self, result: Result) -> list[Share]:
        """Return a share for each name. Rules for two players will do for more."""
        rules, sides = self.rules, result.sides
        if rules.players == 2 < len(sides):
            rules = _for_more_players(rules, len(sides))
        return self.shares(rules, result)

    def shares(self, rules: Rules, result: Result) -> list[Share]:
        """Return a share for each name, in a game that was played by ``rules``."""
        sides = result.sides
        _check_names([name for side in sides for name in side])
        game = _cached_tally(rules, self.scheme, result.scores, result.forfeited)
        by_side = zip(sides, game.points, game.spreads, strict=True)
        return [Share(name, points, spread) for side, points, spread in by_side for name in side]

    def of_record(self, record: Record) -> list[Share]:
        """Return a share for each seat, so that partners have one each."""
        rules = self.rules
        if record.rules != rules:
            theirs, ours = write_rules(record.rules), write_rules(rules)
            raise RulesError(f"the record's rules are {theirs!r}, but the standings' are {ours!r}")
        if not record.names:
            raise RulesError("the record needs a name for each seat, as in 'players: North, South'")
        if record.winner is None:
            raise RulesError("the record has no winner; end it with the final scores")
        _check_names(record.names)
        game = tally_of(rules, self.scheme, *ending_of(record, rules))
        sides = {name: rules.side_of(seat) for seat, name in enumerate(record.names)}
        return [Share(name, game.points[side], game.spreads[side]) for name, side in sides.items()]


def standings(
    games: Iterable[Record | Result | Mapping[str, int]],
    *,
    scheme: Iterable[SupportsIndex] = USUAL_SCHEME,
    rules: Rules = STANDARD,
) -> tuple[Standing, ...]:
    """Return each player's standing, best first: by game points, then games won, then spread.

    Names that differ only in case or spacing are one player. Those who share a place are in
    order of name.

    >>> from cribbage.club import standings
    >>> games = [{"North": 121, "South": 88}, {"East": 121, "north": 115}]
    >>> [(each.name, each.game_points, each.spread) for each in standings(games)]
    [('North', 3, 27), ('East', 2, 6), ('South', 0, -33)]

    Args:
        games: Each is a finished record with names; or each side's name and final score; or one of
            the games of :func:`read_games`. A resigned game is a plain win by 10. Partners each
            get their side's result.
        scheme: The game points for a win, a skunk and a double skunk, as in
            :class:`~cribbage.Match`.
        rules: The variant of every game.

    Raises:
        RulesError: The scheme is impossible; or a game is unfinished, lacks a name, has a name
            twice, or was played by other rules. The message gives that game's number, from 1.
    """
    scoring = Scoring(expect(rules, Rules, "rules"), as_scheme(scheme))
    if isinstance(games, Mapping | Record | Result):
        raise TypeError("games must be several games; put one game in a list")
    by_player: dict[str, list[Share]] = {}
    for number, game in enumerate(games, 1):
        try:
            for share in _shares_of(game, scoring):
                by_player.setdefault(name_key(share.name), []).append(share)
        except RulesError as error:
            raise RulesError(f"game {number}: {error}") from None
    return _ranked([_total(by_player[key]) for key in sorted(by_player)])


def _shares_of(game: object, scoring: Scoring) -> list[Share]:
    if isinstance(game, Result):
        return scoring.of_result(game)
    if isinstance(game, Record):
        return scoring.of_record(game)
    if isinstance(game, Mapping):
        scores = as_ints(game.values(), "scores", "a score")
        return scoring.shares(scoring.rules, Result(tuple([(name,) for name in game]), scores))
    raise TypeError(f"a game must be a Record or a mapping, not {class_of(game)}")


def _ranked(totals: Iterable[Standing]) -> tuple[Standing, ...]:
    """Return the players' ``totals`` best first, each with its place."""
    ranking: list[Standing] = []
    for place, total in enumerate(sorted(totals, key=_merit, reverse=True), 1):
        is_level = bool(ranking) and _merit(total) == _merit(ranking[-1])
        ranking.append(attrs.evolve(total, place=ranking[-1].place if is_level else place))
    return tuple(ranking)


def _total(shares: list[Share]) -> Standing:
    """Add up one player's ``shares``. The place is 1 until :func:`_ranked` sets it."""
    wins = sum(share.game_points > 0 for share in shares)
    return Standing(
        place=1,
        name=tidy_name(shares[0].name),
        game_points=sum(share.game_points for share in shares),
        wins=wins,
        losses=len(shares) - wins,
        spread=sum(share.spread for share in shares),
    )


def _merit(standing: Standing) -> tuple[int, int, int]:
    """Return the sort key for a standing, by which higher is better."""
    return standing.game_points, standing.wins, standing.spread


def _check_names(names: Iterable[str]) -> None:
    """Raise if a name in one game is empty, or is given twice."""
    seen = set()
    for name in names:
        key = name_key(expect(name, str, "a name"))
        if not key:
            raise RulesError("a player's name is empty")
        if key in seen:
            raise RulesError(f"{quoted(name)} is named twice in one game")
        seen.add(key)


@lru_cache(maxsize=16)
def _for_more_players(rules: Rules, players: int) -> Rules:
    """Return rules with the same target and skunk lines, for ``players`` who each play alone."""
    return attrs.evolve(rules, players=players, dealt=rules.kept + 1, dealt_to_crib=0)

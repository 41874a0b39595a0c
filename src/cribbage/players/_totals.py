"""Running totals of finished games, from which a simulation's figures are worked out.

Every total is a whole number, so the sum is the same however the games are split or ordered.

A *round* is the games that were played with one shuffle, with the players in different seats. If
deals are not duplicated, each game is a round by itself.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

import attrs

from cribbage.known import PlayedGame, PointsMade
from cribbage.rules import Rules


@attrs.frozen
class _AddsByField:
    """Gives a subclass a ``+`` that adds each field to the same field of the other."""

    def __add__(self, other: Self) -> Self:
        names = [field.name for field in attrs.fields(type(self))]
        return type(self)(*[getattr(self, name) + getattr(other, name) for name in names])


@attrs.frozen
class PartTotal(_AddsByField):
    """The points made in one part of a deal, such as the crib, over many deals."""

    points: int = 0
    times: int = 0  # how often that part was played to its end

    @property
    def mean(self) -> float:
        return self.points / self.times if self.times else 0.0


@attrs.frozen
class RoleTotals(_AddsByField):
    """A player's points as dealer, or as pone."""

    pegging: PartTotal = PartTotal()
    hand: PartTotal = PartTotal()
    crib: PartTotal = PartTotal()


@attrs.frozen
class PlayerTotals(_AddsByField):
    """The totals of one player, or of one partnership."""

    wins: int = 0
    skunks: int = 0
    skunked: int = 0
    as_dealer: RoleTotals = RoleTotals()
    as_pone: RoleTotals = RoleTotals()
    # These two are summed over rounds, for the confidence interval.
    wins_squared: int = 0  # the player's wins in the round, squared
    wins_times_games: int = 0  # the player's wins in the round, times the games in the round


@attrs.frozen
class SimulationTotals:
    """The totals of any number of rounds."""

    players: tuple[PlayerTotals, ...]  # one for each side, in the order that the players were given
    games: int = 0
    rounds: int = 0
    games_squared: int = 0  # the games in each round, squared, and summed over rounds
    first_dealer_wins: int = 0
    first_dealer_unknown: int = 0  # games whose record has only the result

    @classmethod
    def of_no_games(cls, rules: Rules) -> Self:
        return cls((PlayerTotals(),) * rules.sides)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            players=tuple([a + b for a, b in zip(self.players, other.players, strict=True)]),
            games=self.games + other.games,
            rounds=self.rounds + other.rounds,
            games_squared=self.games_squared + other.games_squared,
            first_dealer_wins=self.first_dealer_wins + other.first_dealer_wins,
            first_dealer_unknown=self.first_dealer_unknown + other.first_dealer_unknown,
        )


def totals_of_round(
    games: Sequence[PlayedGame], rules: Rules, first_shift: int = 0
) -> SimulationTotals:
    """Return the totals of the finished ``games`` of one round.

    In the first game, side 0 was played by player ``first_shift``, side 1 by the next player, and
    so on. In each later game the shift is one more.
    """
    players = []
    for player in range(rules.sides):
        own = PlayerTotals()
        for shift, game in enumerate(games, first_shift):
            own += _totals_of_side(game, rules, side=(player - shift) % rules.sides)
        players.append(
            attrs.evolve(own, wins_squared=own.wins**2, wins_times_games=own.wins * len(games))
        )
    return SimulationTotals(
        players=tuple(players),
        games=len(games),
        rounds=1,
        games_squared=len(games) ** 2,
        first_dealer_wins=sum([_first_dealer_won(game, rules) for game in games]),
        first_dealer_unknown=sum([game.first_dealer is None for game in games]),
    )


def _totals_of_side(game: PlayedGame, rules: Rules, side: int) -> PlayerTotals:
    """Return what one side did in one finished game."""
    assert game.outcome is not None
    won = game.outcome.winner == side
    is_skunked = [skunks > 0 for skunks in game.outcome.skunks]  # by side
    made = [each for each in game.points if rules.side_of(each.seat) == side]
    return PlayerTotals(
        wins=1 if won else 0,
        skunks=sum(is_skunked) if won else 0,
        skunked=1 if is_skunked[side] else 0,
        as_dealer=_role_totals([each for each in made if each.as_dealer]),
        as_pone=_role_totals([each for each in made if not each.as_dealer]),
    )


def _role_totals(made: Sequence[PointsMade]) -> RoleTotals:
    by_part = defaultdict(list)
    for each in made:
        by_part[each.part].append(each.points)
    pegging, hands, cribs = by_part["pegging"], by_part["hand"], by_part["crib"]
    return RoleTotals(
        pegging=PartTotal(sum(pegging), len(pegging)),
        hand=PartTotal(sum(hands), len(hands)),
        crib=PartTotal(sum(cribs), len(cribs)),
    )


def _first_dealer_won(game: PlayedGame, rules: Rules) -> bool:
    assert game.outcome is not None
    return game.first_dealer is not None and game.outcome.winner == rules.side_of(game.first_dealer)

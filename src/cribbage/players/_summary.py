"""Turn the totals of finished games into win rates, confidence intervals and averages."""

from collections.abc import Iterable
from math import sqrt

from cribbage.errors import RulesError
from cribbage.known import played_in
from cribbage.notation import Record
from cribbage.players._results import Averages, PlayerResult, Simulation
from cribbage.players._totals import PlayerTotals, RoleTotals, SimulationTotals, totals_of_round
from cribbage.records import Game

_Z = 1.959964  # 95% of a normal distribution is within this many standard deviations of its mean


def summarize(games: Iterable[Game | Record]) -> Simulation:
    """Return the figures of :func:`simulate` for games already played, with a result for each side.

    A record need not give every card: a hand that it leaves out is in no average.

    >>> from cribbage.notation import Record
    >>> from cribbage.players import summarize
    >>> found = summarize([Record("119-99* 4-5-6-J (2-9) cut K show 9")])
    >>> found.results[0].wins, found.results[0].as_pone.hand
    (1, 9.0)

    Raises:
        RulesError: There are no games, or one is unfinished or has other rules than the first.
    """
    totals = None
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game | Record):
            raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")
        if totals is None:
            rules = game.rules
            totals = SimulationTotals.of_no_games(rules)
        if game.rules != rules:
            raise RulesError(f"game {number} was played by {game.rules}, but the first by {rules}")
        played = played_in(game)
        if played.outcome is None:
            raise RulesError(f"game {number} is unfinished, or its record does not say who won")
        totals += totals_of_round([played], rules)
    if totals is None:
        raise RulesError("there are no games")
    return simulation_from(totals)


def simulation_from(totals: SimulationTotals) -> Simulation:
    """Return the figures that users see, from the totals of one game or more."""
    return Simulation(
        games=totals.games,
        results=tuple([_result_of(player, totals) for player in totals.players]),
        first_dealer_wins=totals.first_dealer_wins,
        first_dealer_unknown=totals.first_dealer_unknown,
    )


def _result_of(player: PlayerTotals, totals: SimulationTotals) -> PlayerResult:
    win_rate = player.wins / totals.games
    return PlayerResult(
        wins=player.wins,
        win_rate=win_rate,
        interval=_wilson_interval(win_rate, _effective_sample_size(player, totals)),
        skunks=player.skunks,
        skunked=player.skunked,
        as_dealer=_averages(player.as_dealer),
        as_pone=_averages(player.as_pone),
    )


def _averages(role: RoleTotals) -> Averages:
    return Averages(role.pegging.mean, role.hand.mean, role.crib.mean)


def _effective_sample_size(player: PlayerTotals, totals: SimulationTotals) -> float:
    """Return how many independent games would measure the player's win rate as well as these did.

    The games of one round have the same cards, so they are not independent, but the rounds are. We
    estimate the variance of the win rate from the rounds, and solve variance = p(1 - p) / size.
    """
    games, rounds, wins = totals.games, totals.rounds, player.wins
    # This is the sum over rounds of (wins in the round - win rate * games in the round) ** 2,
    # multiplied out, and scaled by games ** 2 to keep it a whole number.
    scatter = (
        player.wins_squared * games**2
        - 2 * player.wins_times_games * wins * games
        + totals.games_squared * wins**2
    )
    if scatter == 0:  # every round went alike, so there is no variance to go by
        return rounds
    return wins * (games - wins) * games**2 / scatter * (rounds - 1) / rounds


def _wilson_interval(rate: float, size: float) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a ``rate`` seen in a sample of that ``size``."""
    middle = rate + _Z**2 / (2 * size)
    margin = _Z * sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    low, high = (middle - margin) / scale, (middle + margin) / scale
    # Rounding must not put an end outside 0 to 1, or on the wrong side of the rate.
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))

"""Whole-number totals of games. They add up alike in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt

from cribbage.errors import RulesError
from cribbage.known import PlayedGame, played_in
from cribbage.notation import Record
from cribbage.players._results import Averages, PlayerResult, Simulation
from cribbage.records import Game
from cribbage.rules import Rules

_Z = 1.959964  # the normal quantile of a 95% interval

# Keyed by the player's place in the list, then what is counted.
Tally = Counter[tuple[int, str]]


def summarize(games: Iterable[Game | Record]) -> Simulation:
    """Give the figures of :func:`simulate` for games already played, with a result for each side.

    A record need not give every card: a hand that it leaves out is in no average.

    >>> from cribbage.notation import Record
    >>> from cribbage.players import summarize
    >>> found = summarize([Record("119-99* 4-5-6-J (2-9) cut K show 9")])
    >>> found.results[0].wins, found.results[0].as_pone.hand
    (1, 9.0)

    Raises:
        RulesError: There are no games, or one is unfinished or has other rules than the first.
    """
    total, rules = Tally(), None
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game | Record):
            raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")
        if game.rules != (rules := rules or game.rules):
            raise RulesError(f"game {number} was played by {game.rules}, but the first by {rules}")
        played = played_in(game)
        if played.outcome is None:
            raise RulesError(f"game {number} is unfinished, or its record does not say who won")
        total.update(tally_round([played], rules))
    if rules is None:
        raise RulesError("there are no games")
    return report(total, rules)


def tally_round(games: Sequence[PlayedGame], rules: Rules, first_shift: int = 0) -> Tally:
    """Count games that had the same cards.

    In game n, from 0, side s was played by player s + n + ``first_shift``.
    """
    tally = Tally()
    for shift, game in enumerate(games, first_shift):
        _tally_game(
            tally, game, rules, [(side + shift) % rules.sides for side in range(rules.sides)]
        )
    tally[0, "rounds"], tally[0, "games"] = 1, len(games)
    tally[0, "games squared"] = len(games) ** 2
    for player in range(rules.sides):
        tally[player, "wins squared"] = tally[player, "wins"] ** 2
        tally[player, "wins by games"] = tally[player, "wins"] * len(games)
    return tally


def _tally_game(tally: Tally, game: PlayedGame, rules: Rules, players: list[int]) -> None:
    """``players`` says who played each side."""
    for seat, as_dealer, what, points in game.points:
        player, name = players[rules.side_of(seat)], f"{'dealer' if as_dealer else 'pone'} {what}"
        tally[player, name] += points
        tally[player, f"{name} times"] += 1
    assert game.outcome is not None
    winner = game.outcome.winner
    tally[players[winner], "wins"] += 1
    if game.first_dealer is not None:
        tally[0, "first dealer wins"] += winner == rules.side_of(game.first_dealer)
    for side, skunks in enumerate(game.outcome.skunks):
        tally[players[winner], "skunks"] += skunks > 0
        tally[players[side], "skunked"] += skunks > 0


def report(tally: Tally, rules: Rules) -> Simulation:
    results = tuple(
        PlayerResult(
            wins=tally[player, "wins"],
            win_rate=tally[player, "wins"] / tally[0, "games"],
            interval=_interval(tally, player),
            skunks=tally[player, "skunks"],
            skunked=tally[player, "skunked"],
            as_dealer=_averages(tally, player, "dealer"),
            as_pone=_averages(tally, player, "pone"),
        )
        for player in range(rules.sides)
    )
    return Simulation(tally[0, "games"], results, tally[0, "first dealer wins"])


def _averages(tally: Tally, player: int, role: str) -> Averages:
    names = (f"{role} {what}" for what in ("pegging", "hand", "crib"))
    return Averages(
        *(tally[player, name] / (tally[player, f"{name} times"] or 1) for name in names)
    )


def _interval(tally: Tally, player: int) -> tuple[float, float]:
    """Give Wilson's interval for the win rate.

    Games with the same cards are not independent. So first work out how many independent games
    would vary as much as these rounds did, and use that number.
    """
    games, rounds, wins = tally[0, "games"], tally[0, "rounds"], tally[player, "wins"]
    # Each round's wins less its expected share, squared and summed; then times games squared.
    spread = (
        tally[player, "wins squared"] * games**2
        - 2 * tally[player, "wins by games"] * wins * games
        + tally[0, "games squared"] * wins**2
    )
    size = wins * (games - wins) * games**2 / spread * (rounds - 1) / rounds if spread else rounds
    rate = wins / games
    middle, scale = rate + _Z**2 / (2 * size), 1 + _Z**2 / size
    margin = _Z * sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    return max(0.0, min(rate, (middle - margin) / scale)), min(
        1.0, max(rate, (middle + margin) / scale)
    )

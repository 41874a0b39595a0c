"""Whole-number totals of simulated games. They add up alike in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import final

import attrs

from cribbage.game import Dealt, Event, GameOver, Scored, Shown
from cribbage.rules import Rules
from cribbage.scoring import ScoreKind, itemise

_Z = 1.959964  # the normal quantile of a 95% interval

# Keyed by the player's place in the list, then what is counted.
Tally = Counter[tuple[int, str]]


@final
@attrs.frozen
class Averages:
    """Mean points in one role. Each is over the times that it was counted in full, or else 0."""

    pegging: float
    """In the play, with heels."""
    hand: float
    """In the hand."""
    crib: float
    """In the crib; 0 as pone."""

    @property
    def total(self) -> float:
        """The three together."""
        return self.pegging + self.hand + self.crib


@final
@attrs.frozen
class PlayerResult:
    """How one player, or one partnership, fared in a :class:`Simulation`."""

    wins: int
    """Games won."""
    win_rate: float
    """The share of games won."""
    interval: tuple[float, float]
    """A 95% confidence interval for the win rate, which allows for the duplicate deals."""
    skunks: int
    """Opponents that it skunked, double skunks included."""
    skunked: int
    """Games in which it was skunked, double skunks included."""
    as_dealer: Averages
    """Its points in the deals that it dealt."""
    as_pone: Averages
    """Its points, for each seat, in the other deals."""


@final
@attrs.frozen
class Simulation:
    """What :func:`simulate` found."""

    games: int
    """Games played."""
    results: tuple[PlayerResult, ...]
    """One for each side, in the order that the players were given."""
    first_dealer_wins: int
    """Games won by the side that dealt first."""


def tally_round(games: Sequence[Iterable[Event]], rules: Rules) -> Tally:
    """Count one set of duplicate games. In game n, side s was played by player s + n."""
    tally = Tally()
    for shift, events in enumerate(games):
        _tally_game(tally, events, [(seat + shift) % rules.sides for seat in range(rules.players)])
    tally[0, "rounds"], tally[0, "games"] = 1, len(games)
    tally[0, "games squared"] = len(games) ** 2
    for player in range(rules.sides):
        tally[player, "wins squared"] = tally[player, "wins"] ** 2
        tally[player, "wins by games"] = tally[player, "wins"] * len(games)
    return tally


def _tally_game(tally: Tally, events: Iterable[Event], players: list[int]) -> None:
    def count(seat: int, what: str, points: int) -> None:
        name = f"{'dealer' if seat == dealer else 'pone'} {what}"
        tally[players[seat], name] += points
        tally[players[seat], f"{name} times"] += 1

    dealer, pegs = 0, list[int]()
    for event in events:
        match event:
            case Dealt():
                dealer, pegs = event.dealer, [0] * len(players)
            case Scored(seat, score) if pegs and score.items[0].kind is not ScoreKind.PONE_BONUS:
                pegs[seat] += score.total
            case Shown(seat, cards, starter, is_crib):
                for pegger, points in enumerate(pegs):
                    count(pegger, "pegging", points)
                pegs = []
                count(seat, "crib" if is_crib else "hand", itemise(cards, starter, is_crib).total)
            case GameOver(outcome):
                tally[players[outcome.winner], "wins"] += 1
                tally[0, "first dealer wins"] += outcome.winner == 0
                for side, skunks in enumerate(outcome.skunks):
                    tally[players[outcome.winner], "skunks"] += skunks > 0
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
    """Give Wilson's interval, for as many independent games as would vary like these rounds."""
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

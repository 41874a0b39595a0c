"""What a simulation found: finished games, added up into win rates, intervals and averages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from math import sqrt
from typing import Any, final

import attrs

from cribbage._checks import class_of
from cribbage._wording import counted, in_columns
from cribbage.errors import RulesError
from cribbage.game import Dealt, Outcome, Scored, Shown
from cribbage.hosting import Game
from cribbage.notation import PointsMade, Record, audit_of
from cribbage.rules import Rules
from cribbage.scoring import ScoreKind, itemise

_Z = 1.959964  # 95% of a normal distribution is within this many standard deviations of its mean


@final
@attrs.frozen
class Averages:
    """Mean points as dealer, or as pone. Parts of a deal that were not finished are left out."""

    pegging: float
    """In the play, including his heels."""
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
    """A 95% confidence interval for the win rate, which allows for any duplicate deals."""
    skunks: int
    """Opponents that it skunked, double skunks included."""
    skunked: int
    """Games in which it was skunked, double skunks included."""
    as_dealer: Averages
    """Its points in the deals that it dealt."""
    as_pone: Averages
    """Its points in the other deals. For a partnership, they are one partner's."""

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage simulate --json`` prints them for each player.

        >>> from cribbage.players import RandomPlayer, simulate
        >>> simulate([RandomPlayer()] * 2, games=2).results[0].as_dict()["wins"]
        1
        """
        return attrs.asdict(self) | {"interval": list(self.interval)}


@final
@attrs.frozen
class Simulation:
    """What :func:`simulate` or :func:`summarize` found. Print it to see the figures in columns."""

    games: int
    """Games played."""
    results: tuple[PlayerResult, ...]
    """One for each side, in the order that the players were given."""
    first_dealer_wins: int
    """Games won by the side that dealt first. A record that has only the result does not say who
    dealt, so it is left out of this, and of the printed share."""
    _first_dealer_unknown: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage simulate --json`` prints them.

        >>> from cribbage.players import RandomPlayer, simulate
        >>> list(simulate([RandomPlayer()] * 2, games=2).as_dict())
        ['games', 'results', 'first_dealer_wins']
        """
        return {
            "games": self.games,
            "results": [result.as_dict() for result in self.results],
            "first_dealer_wins": self.first_dealer_wins,
        }

    def __str__(self) -> str:
        return as_table(self, [f"Player {place}" for place in range(len(self.results))])


def as_table(found: Simulation, names: Sequence[str]) -> str:
    """Return the figures as text, with a column for each side, headed by its name in ``names``."""
    results = found.results
    rows: list[tuple[str, ...]] = [
        ("", *names),
        ("Wins", *(f"{each.wins:,}" for each in results)),
        ("Win rate", *(f"{each.win_rate:.1%}" for each in results)),
        ("95% interval", *("{:.1%} to {:.1%}".format(*each.interval) for each in results)),
        ("Skunks given", *(f"{each.skunks:,}" for each in results)),
        ("Skunks taken", *(f"{each.skunked:,}" for each in results)),
        ("Pegging as dealer", *(f"{each.as_dealer.pegging:.2f}" for each in results)),
        ("Hand as dealer", *(f"{each.as_dealer.hand:.2f}" for each in results)),
        ("Crib as dealer", *(f"{each.as_dealer.crib:.2f}" for each in results)),
        ("Pegging as pone", *(f"{each.as_pone.pegging:.2f}" for each in results)),
        ("Hand as pone", *(f"{each.as_pone.hand:.2f}" for each in results)),
    ]
    return "\n".join([*in_columns(rows, "<" + ">" * len(results)), _last_line(found)])


def _last_line(found: Simulation) -> str:
    """Say how many games there were, and how often the first dealer won where that is known."""
    games = counted(found.games, "game")
    known = found.games - found._first_dealer_unknown
    if known == 0:
        return f"{games}."
    of_which = "" if known == found.games else f" of the {known:,} whose first dealer is known"
    return f"{games}; the first dealer won {found.first_dealer_wins / known:.1%}{of_which}."


def summarize(games: Iterable[Game | Record]) -> Simulation:
    """Return the figures of :func:`simulate` for games already played, with a result for each side.

    A record need not give every card: a hand that it leaves out is in no average, and one
    that lacks both a claim and a suit counts as its mean.

    >>> from cribbage.notation import Record
    >>> from cribbage.players import summarize
    >>> found = summarize([Record("119-99* 4-5-6-J (2-9) cut K show 9")])
    >>> found.results[0].wins, found.results[0].as_pone.hand
    (1, 9.0)

    Raises:
        RulesError: There are no games, or one is unfinished or has other rules than the first.
    """
    totals, rules = Totals(), None
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game | Record):
            raise TypeError(f"expected a Game or a Record, not {class_of(game)}")
        rules = rules or game.rules
        if game.rules != rules:
            raise RulesError(f"game {number} was played by {game.rules}, but the first by {rules}")
        if _outcome(game) is None:
            raise RulesError(f"game {number} is unfinished, or its record does not say who won")
        totals.add_round([game])
    if rules is None:
        raise RulesError("there are no games")
    return totals.simulation(rules)


class Totals:
    """Running totals of finished games. A player is an index into those that were given.

    A *round* is the games that were played with one shuffle, with the players in different seats.
    If deals are not duplicated, each game is a round by itself. The totals of games that were
    simulated are whole numbers, so they are the same however the games are split or ordered.
    """

    def __init__(self) -> None:
        self.games = 0
        self._rounds = Counter[tuple[int, ...]]()  # by the player who won each of its games
        self._first_dealers = Counter[bool | None]()  # by whether they won; None if not known
        self._skunks, self._skunked = Counter[int](), Counter[int]()  # by player
        # By player, whether as dealer, and part of the deal.
        self._points = defaultdict[tuple[int, bool, str], float](int)
        self._times = Counter[tuple[int, bool, str]]()  # that the part was played to its end

    def add(self, other: "Totals") -> None:
        self.games += other.games
        self._rounds += other._rounds
        self._first_dealers += other._first_dealers
        self._skunks += other._skunks
        self._skunked += other._skunked
        self._times += other._times
        for key, points in other._points.items():
            self._points[key] += points

    def add_round(self, games: Sequence[Game | Record], first_shift: int = 0) -> None:
        """Add the finished ``games`` of one round.

        In the first game, side 0 was played by player ``first_shift``, side 1 by the next player,
        and so on. In each later game the shift is one more.
        """
        winners = []
        for shift, game in enumerate(games, first_shift):
            rules, outcome = game.rules, _outcome(game)
            assert outcome is not None
            players = [(side + shift) % rules.sides for side in range(rules.sides)]
            winners.append(players[outcome.winner])
            for player in compress(players, outcome.skunks):
                self._skunked[player] += 1
                self._skunks[winners[-1]] += 1
            dealer, made = _dealer_and_points(game)
            won = None if dealer is None else rules.side_of(dealer) == outcome.winner
            self._first_dealers[won] += 1
            for seat, as_dealer, part, points in made:
                key = players[rules.side_of(seat)], as_dealer, part
                self._points[key] += points
                self._times[key] += 1
        self.games += len(games)
        self._rounds[tuple(winners)] += 1

    def simulation(self, rules: Rules) -> Simulation:
        """Return the figures that users see. There must have been a game."""
        return Simulation(
            games=self.games,
            results=tuple(map(self._result_of, range(rules.sides))),
            first_dealer_wins=self._first_dealers[True],
            first_dealer_unknown=self._first_dealers[None],
        )

    def _result_of(self, player: int) -> PlayerResult:
        wins = sum([winners.count(player) * n for winners, n in self._rounds.items()])
        rate = wins / self.games
        return PlayerResult(
            wins=wins,
            win_rate=rate,
            interval=_wilson_interval(rate, self._effective_sample_size(player, wins)),
            skunks=self._skunks[player],
            skunked=self._skunked[player],
            as_dealer=self._averages(player, as_dealer=True),
            as_pone=self._averages(player, as_dealer=False),
        )

    def _averages(self, player: int, *, as_dealer: bool) -> Averages:
        keys = [(player, as_dealer, part) for part in ("pegging", "hand", "crib")]
        return Averages(*[self._points[key] / max(1, self._times[key]) for key in keys])

    def _effective_sample_size(self, player: int, wins: int) -> float:
        """Return how many independent games would measure a win rate as well as these did.

        The games of one round have the same cards, so they are not independent, but the rounds are.
        We estimate the rate's variance from the rounds, and solve variance = p(1 - p) / size.
        """
        games, rounds = self.games, self._rounds.total()
        # How far each round's wins are from its share, times games to keep that a whole number.
        scatter = sum(
            (winners.count(player) * games - wins * len(winners)) ** 2 * n
            for winners, n in self._rounds.items()
        )
        if scatter == 0:  # every round went alike, so there is no variance to go by
            return rounds
        return wins * (games - wins) * games**2 / scatter * (rounds - 1) / rounds


def _outcome(game: Game | Record) -> Outcome | None:
    return (game.state if isinstance(game, Game) else game).outcome


def _dealer_and_points(game: Game | Record) -> tuple[int | None, list[PointsMade]]:
    """Return who dealt first, if that is known; and the points of each finished part of a deal."""
    if isinstance(game, Record):
        deals = audit_of(game).deals
        made = [each for audited in deals.values() for each in audited.points_made()]
        return deals[1].deal.dealer if deals else None, made
    dealer, made = 0, []
    pegged: list[int] = []  # by seat; it is empty once the play is over
    for event in game.events:
        match event:
            case Dealt():
                dealer, pegged = event.dealer, [0] * len(event.hands)
            case Scored(seat, score) if pegged and score.items[0].kind is not ScoreKind.PONE_BONUS:
                pegged[seat] += score.total
            case Shown(seat, cards, starter, is_crib):
                made += [PointsMade(s, s == dealer, "pegging", n) for s, n in enumerate(pegged)]
                pegged, points = [], itemise(cards, starter, is_crib).total
                made.append(PointsMade(seat, seat == dealer, "crib" if is_crib else "hand", points))
    return next(game.replay()).state.dealer, made


def _wilson_interval(rate: float, size: float) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a ``rate`` seen in a sample of that ``size``."""
    middle = rate + _Z**2 / (2 * size)
    margin = _Z * sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    low, high = (middle - margin) / scale, (middle + margin) / scale
    # Rounding must not put an end outside 0 to 1, or on the wrong side of the rate.
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))

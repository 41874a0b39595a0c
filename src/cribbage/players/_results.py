"""What a simulation found."""

from collections.abc import Sequence
from typing import Any, final

import attrs

from cribbage._checks import counted
from cribbage._columns import in_columns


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

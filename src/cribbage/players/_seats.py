"""Find a player's seat in a game by name."""

from collections.abc import Sequence

from cribbage._checks import quoted
from cribbage._names import name_key
from cribbage.errors import RecordError
from cribbage.notation import Record
from cribbage.records import Game, names_in


def names_of(game: Game | Record) -> Sequence[str]:
    """Return the players' names by seat, or nothing if the game does not name them."""
    return game.names if isinstance(game, Record) else names_in(game.metadata, game.rules.players)


def seats_named(game: Game | Record, name: str) -> list[int]:
    """Return each seat whose player has this ``name``, in any case and spacing."""
    return [seat for seat, each in enumerate(names_of(game)) if name_key(each) == name_key(name)]


def seat_of(game: Game | Record, name: str) -> int:
    """Return the one seat whose player has this ``name``, or raise a ``RecordError``."""
    seats = seats_named(game, name)
    names = " and ".join(map(quoted, names_of(game)))
    if not names:
        raise RecordError(f"the game does not name its players, so none is {quoted(name)}")
    if len(seats) != 1:
        raise RecordError(f"no one player is {quoted(name)}: the game is between {names}")
    return seats[0]

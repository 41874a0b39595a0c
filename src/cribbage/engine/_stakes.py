"""What each result of a game is worth."""

from typing import NamedTuple


class Stakes(NamedTuple):
    """What the engine plays for, or what it is asked the average of."""

    won: tuple[float, ...]  # the worth of a win, of a skunk, and of a double skunk
    lost: tuple[float, ...]  # and of losing in each of those ways
    point: float = 0  # the worth of a net point in this deal


WIN_CHANCE = Stakes((1, 1, 1), (0, 0, 0))
SKUNK_CHANCE = Stakes((0, 1, 1), (0, 0, 0))
SKUNKED_CHANCE = Stakes((0, 0, 0), (0, 1, 1))

# These are so small that a skunk counts only once the game is all but decided, and a point only
# once the skunk is too.
SKUNK, POINT = 1e-3, 1e-9
TO_WIN = Stakes((1, 1 + SKUNK, 1 + 2 * SKUNK), (0, -SKUNK, -2 * SKUNK), POINT)


def game_point_stakes(scheme: tuple[int, ...] | None) -> Stakes:
    """Return the stakes whose average is our game points less theirs, or else our chance."""
    return Stakes(scheme, tuple([-points for points in scheme])) if scheme else WIN_CHANCE


def played_for(scheme: tuple[int, ...] | None) -> Stakes:
    """Return the stakes that moves are chosen by: the same, with lesser things to break ties."""
    return game_point_stakes(scheme)._replace(point=POINT) if scheme else TO_WIN

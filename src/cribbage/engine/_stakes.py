"""What each result of a game is worth."""

from typing import NamedTuple


class Stakes(NamedTuple):
    """A value for each result of the game. A position's worth is the expected value.

    The engine chooses its moves by one set of stakes. Other sets ask it questions: with 1 for any
    win and 0 for any loss, the worth is the chance of winning.
    """

    won: tuple[float, ...]  # the value of a plain win, of a skunk, and of a double skunk
    lost: tuple[float, ...]  # and of losing in each of those ways
    point: float = 0  # the value of a net point in this deal


WIN_CHANCE = Stakes((1, 1, 1), (0, 0, 0))
SKUNK_CHANCE = Stakes((0, 1, 1), (0, 0, 0))
SKUNKED_CHANCE = Stakes((0, 0, 0), (0, 1, 1))

# These are so small that a skunk matters only once the game is all but decided, and a point only
# once the skunk is too.
SKUNK_WORTH, POINT_WORTH = 1e-3, 1e-9
TO_WIN = Stakes(
    won=(1, 1 + SKUNK_WORTH, 1 + 2 * SKUNK_WORTH),
    lost=(0, -SKUNK_WORTH, -2 * SKUNK_WORTH),
    point=POINT_WORTH,
)


def game_point_stakes(scheme: tuple[int, ...] | None) -> Stakes:
    """Return stakes of our game points less theirs under ``scheme``, or else ``WIN_CHANCE``."""
    return Stakes(scheme, tuple([-points for points in scheme])) if scheme else WIN_CHANCE


def played_for(scheme: tuple[int, ...] | None) -> Stakes:
    """Return the stakes that moves are chosen by: game points under ``scheme``, or else the win.

    Points break ties, and without a scheme, so do skunks.
    """
    return game_point_stakes(scheme)._replace(point=POINT_WORTH) if scheme else TO_WIN

"""The first cards of the standard play, solved for points and for each close finish.

Both files are made of tables. A table has a block for each sequence of ranks laid, the shorter
first, and a block has a byte for each set of ranks that a seat may hold.

solved.bin    Blocks are for the seat that laid last. The first table has what it will yet peg, and
              the second what its opponent will. The file compresses better with the two apart.
finishes.bin  Blocks are for the seat that lays next. There is a table for a dealer with each of
              ``CLOSE_FINISHES`` to go, and then for a pone. A byte has two bits for each card in
              the hand, lowest first: an index in ``SHORTFALLS``.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from cribbage._models._counts import count_of
from cribbage._models._keeps import CLOSE, CLOSE_FINISHES, finish_index
from cribbage._models._ranks import Ranks, set_indexes
from cribbage.cards import Rank
from cribbage.rules import STANDARD

SOLVED_CARDS = 3  # how many cards of the play a table covers
SOLVED_SPREAD = 0.05  # the solved players lay each card with odds of exp(net points / this)
SOLVED_UNIT = 20  # a byte of solved.bin holds twentieths of a point
SHORTFALLS = 0, 1, 2, 6  # the best card in a hand is laid exp(shortfall) times as often
GAME_OVER = 255  # fills the block for ranks that would have ended the solved game


def solved_pegs(laid: Ranks, left: Ranks) -> tuple[float, float]:
    """Return what a seat and its opponent will yet peg, on average.

    ``laid`` has the ranks in the order laid. The last was that seat's, and it now holds ``left``.
    """
    file, at = _file("solved"), _start_of(laid, shortest=1) + set_indexes(len(left))[left]
    return file[at] / SOLVED_UNIT, file[len(file) // 2 + at] / SOLVED_UNIT


def solved_finish(deals: bool, holes: int, laid: Ranks) -> Callable[[Ranks, int], int] | None:
    """Return a function that gives the next card's shortfall, from the ranks held and its rank.

    The finish is that of a seat which now has ``holes`` to go, though either seat may be next to
    lay. There is no function if its game would be over after the ranks ``laid``.
    """
    if deals and len(laid) > 1:  # the reply to the lead may have pegged
        holes += count_of(laid[:1]).points[laid[1]]
    file, tables = _file("finishes"), len(CLOSE_FINISHES)
    number = finish_index(min(holes, CLOSE)) + (0 if deals else tables)
    start = number * len(file) // (2 * tables) + _start_of(laid, shortest=0)

    def shortfall(held: Ranks, rank: int) -> int:
        byte = file[start + set_indexes(len(held))[held]]
        return SHORTFALLS[(byte >> 2 * held.index(rank)) % len(SHORTFALLS)]

    return None if file[start] == GAME_OVER else shortfall


@cache
def _file(name: str) -> bytes:
    return (files(__package__) / "data" / f"{name}.bin").read_bytes()


@cache
def _start_of(laid: Ranks, shortest: int) -> int:
    """Return where the block for ``laid`` starts, in a table of sequences from the ``shortest``."""

    def size(cards: int) -> int:
        own_cards = (cards + shortest) // 2  # the seats take turns
        return len(set_indexes(STANDARD.kept - own_cards))

    sequence = 0  # the ranks laid, as the digits of a number in base 13
    for rank in laid:
        sequence = sequence * len(Rank) + rank - 1
    shorter = sum([len(Rank) ** cards * size(cards) for cards in range(shortest, len(laid))])
    return int(shorter) + sequence * size(len(laid))

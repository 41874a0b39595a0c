"""The first cards of the standard game's play, as ``tools/solve.py`` solved them.

``solved.bin`` has a block for each sequence of ranks laid: those of one card, then two, then three.
A block has an entry for each set of ranks that the last seat to lay may still hold.

The first half of the file has a byte for each entry: what that seat will peg in the rest of the
play. The second half has what its opponent will. The file compresses better with the two kept
apart.
"""

from functools import cache

from cribbage.cards import Rank
from cribbage.models._files import table_bytes
from cribbage.models._ranks import Ranks, set_indexes
from cribbage.rules import STANDARD

SOLVED_CARDS = 3  # how many cards of the play the file covers
SOLVED_SPREAD = 0.05  # the solved players lay each card with odds of exp(net points / this)
SOLVED_UNIT = 20  # a byte holds twentieths of a point


def solved_pegs(laid: Ranks, left: Ranks) -> tuple[float, float]:
    """Return what a seat and its opponent will yet peg, on average.

    ``laid`` has the ranks in the order laid. The last was that seat's, and it now holds ``left``.
    """
    ours, theirs, indexes = _entries_after(laid)
    index = indexes[left]
    return ours[index] / SOLVED_UNIT, theirs[index] / SOLVED_UNIT


@cache
def _entries_after(laid: Ranks) -> tuple[memoryview, memoryview, dict[Ranks, int]]:
    """Return each half of the file from the block for ``laid``, and each holding's index in it."""
    start = sum([len(Rank) ** cards * len(_holdings(cards)) for cards in range(1, len(laid))])
    sequence = 0  # the ranks laid, as the digits of a number in base 13
    for rank in laid:
        sequence = sequence * len(Rank) + rank - 1
    indexes = _holdings(len(laid))
    start += sequence * len(indexes)
    file = memoryview(table_bytes("solved.bin"))
    return file[start:], file[len(file) // 2 + start :], indexes


def _holdings(cards: int) -> dict[Ranks, int]:
    """Index the sets of ranks that the last seat to lay may hold, once ``cards`` cards are laid."""
    own_cards = (cards + 1) // 2  # the seats take turns
    return set_indexes(STANDARD.kept - own_cards)

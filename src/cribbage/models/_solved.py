"""The first cards of the standard game's play, as ``tools/solve.py`` solved them.

``solved.bin`` has an entry for each sequence of one, two and three ranks laid, in that order, with
each set of ranks that the last to lay may have left. The first half of the file has a byte for each
entry: what that seat will yet peg. The second half has what the other will. The file compresses
better with the two kept apart.
"""

from functools import cache

from cribbage.cards import Rank
from cribbage.models._files import table_bytes
from cribbage.models._ranks import Ranks, set_places
from cribbage.rules import STANDARD

SOLVED_CARDS = 3
SOLVED_SPREAD = 0.05  # the solved players lay each card with odds of exp(net points / this)
SOLVED_UNIT = 20  # a byte holds twentieths of a point


def solved_pegs(laid: Ranks, left: Ranks) -> tuple[float, float]:
    """Return what a seat and its opponent will yet peg, on average.

    ``laid`` has the ranks in the order laid. The last was that seat's, and it now holds ``left``.
    """
    ours, theirs, places = _entries_after(laid)
    place = places[left]
    return ours[place] / SOLVED_UNIT, theirs[place] / SOLVED_UNIT


@cache
def _entries_after(laid: Ranks) -> tuple[memoryview, memoryview, dict[Ranks, int]]:
    """Return each half from the first entry for these ranks, and each holding's place after it."""
    entry = sequence = 0
    for cards, rank in enumerate(laid, 1):
        places = set_places(STANDARD.kept - (cards + 1) // 2)
        sequence = sequence * len(Rank) + rank - 1
        if cards < len(laid):
            entry += len(Rank) ** cards * len(places)
    entry += sequence * len(places)
    file = memoryview(table_bytes("solved.bin"))
    return file[entry:], file[len(file) // 2 + entry :], places

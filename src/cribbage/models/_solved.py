"""The first cards of the standard game's play, as ``tools/solve.py`` solved them.

``solved.bin`` has an entry for each sequence of one, two and three ranks laid, in that order, with
each set of ranks that the last to lay may have left. It is two bytes: what that seat will yet peg,
and what the other will.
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
    entries, places = _entries_after(laid)
    place = 2 * places[left]
    return entries[place] / SOLVED_UNIT, entries[place + 1] / SOLVED_UNIT


@cache
def _entries_after(laid: Ranks) -> tuple[memoryview, dict[Ranks, int]]:
    """Return the file from the first entry for these ranks, and each holding's place after it."""
    entry = sequence = 0
    for cards, rank in enumerate(laid, 1):
        places = set_places(STANDARD.kept - (cards + 1) // 2)
        sequence = sequence * len(Rank) + rank - 1
        if cards < len(laid):
            entry += len(Rank) ** cards * len(places)
    entry += sequence * len(places)
    return memoryview(table_bytes("solved.bin"))[2 * entry :], places

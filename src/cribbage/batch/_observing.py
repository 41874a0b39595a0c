"""What a seat may see, as numbers from 0 to 1. The manual gives the layout."""

import numpy as np

from cribbage.batch._arrays import LAID_BITS, Array, Arrays, rank_index, seat_mask, unpacked
from cribbage.cards import DECK, MAX_COUNT, Rank
from cribbage.rules import Rules

_CARDS = len(DECK)
_RECENT = 7  # how many of the count's last cards have their ranks shown
# The column at which each part starts.
HAND, THROWN, STARTER, OUR_LAID, THEIR_LAID, COUNT = range(0, 6 * _CARDS, _CARDS)
NUMBERS = COUNT + _RECENT * len(Rank)
SIZE = NUMBERS + 6


def observation(games: Arrays, rules: Rules, seat: Array) -> Array:
    """Return a row for each game, of what its ``seat`` may see.

    The row starts empty and only what is allowed is copied in, so no secret can be left in it.
    """
    ours, rows = seat_mask(games, seat), np.arange(len(seat))
    cut = games.all_thrown(rules)
    seen = np.zeros((len(seat), SIZE), np.float32)
    seen[:, HAND:THROWN] = unpacked(games.held & ours)
    seen[:, THROWN:STARTER] = unpacked(games.thrown & ours)
    seen[rows, STARTER + games.starter.astype(np.int64)] = cut
    they_laid = _fill_in_the_play(seen, games, rules, ours)
    seen[:, NUMBERS:] = np.column_stack(
        [
            games.total / MAX_COUNT,
            ~cut,
            games.dealer == seat,
            games.scores[seat, rows] / rules.target,
            games.scores[1 - seat, rows] / rules.target,
            1 - they_laid / rules.kept,
        ]
    )
    return seen


def _fill_in_the_play(seen: Array, games: Arrays, rules: Rules, ours: Array) -> Array:
    """Write the cards laid into ``seen``, and return how many of them the opponent laid.

    ``ours`` is a bit mask that covers the observer's cards.
    """
    most, one_card = 2 * rules.kept, (1 << LAID_BITS) - 1
    # From the last card back: the card in each game, or -1 where fewer have been laid.
    laid = [((games.laid >> LAID_BITS * back) & one_card) - 1 for back in range(most)]
    so_far = sum([cards >= 0 for cards in laid], np.zeros(len(games), np.int64))
    they_laid = np.zeros(len(games))
    for back, all_cards in enumerate(laid):
        rows = np.flatnonzero(all_cards >= 0)
        cards = all_cards[rows]
        by_them = ~ours[rows] >> cards & 1
        they_laid[rows] += by_them
        seen[rows, OUR_LAID + by_them * _CARDS + cards] = (so_far[rows] - back) / most
        if back < _RECENT:
            seen[rows, COUNT + back * len(Rank) + rank_index(cards)] = games.in_count[rows] > back
    return they_laid

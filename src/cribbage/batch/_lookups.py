"""The rules of the play as lookup tables. Each is filled by calling the readable rule."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from cribbage.batch._cards import Array
from cribbage.cards import DECK, MAX_COUNT, Rank, Suit, cards_that_fit
from cribbage.scoring import Score, heels, peg_count, peg_go, peg_pairs, peg_run, score_of

LONGEST_RUN = 7  # ace to seven makes 28, and an eighth card would pass 31


class PlayTables(NamedTuple):
    pips: Array  # by card
    fitting: Array  # by count: the bit mask of the cards that fit
    for_count: Array  # by count: the points for making it
    for_go: Array  # by count: the points for ending on it
    for_alike: Array  # by how many cards of one rank came last: the points for pairs
    for_run: Array  # by a bit mask of ranks: the points for laying those together
    for_heels: Array  # by starter


@cache
def play_tables() -> PlayTables:
    """Return the lookup tables of the play, each filled by calling the rule that it stands for."""
    counts, one_of_each_rank = range(MAX_COUNT + 1), DECK[:: len(Suit)]
    for_run = np.zeros(1 << len(Rank), np.int8)
    for low in range(len(Rank)):
        for high in range(low + 1, len(Rank) + 1):
            ranks = (1 << high) - (1 << low)  # the bits from low to just below high
            for_run[ranks] = score_of(peg_run(one_of_each_rank[low:high])).total
    return PlayTables(
        pips=np.array([card.pips for card in DECK], np.int8),
        fitting=np.array([cards_that_fit(total) for total in counts], np.int64),
        for_count=_totals(score_of(peg_count((), total)) for total in counts),
        for_go=_totals(peg_go((), total, last_card=False) for total in counts),
        for_alike=_totals(score_of(peg_pairs(DECK[:aces])) for aces in range(len(Suit) + 1)),
        for_run=for_run,
        for_heels=_totals(heels(card) for card in DECK),
    )


def _totals(scores: Iterable[Score]) -> Array:
    return np.array([score.total for score in scores], np.int8)

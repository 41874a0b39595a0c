"""Arrays of cards, and the state of many two-player games as one array for each field.

A card is its index, and a set of cards is a 52-bit mask.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from cribbage.cards import DECK, MAX_COUNT, Hand, Rank, Suit, card_index, cards_that_fit, hand_of
from cribbage.rules import Rules
from cribbage.scoring import Score, heels, peg_count, peg_go, peg_pairs, peg_run, score_of

Array: TypeAlias = NDArray[Any]

# For flush and nobs there are only eight kinds of card. Kinds 0 to 3 are the cards of each suit
# other than its jack, and kinds 4 to 7 are the jacks.
KINDS = 2 * len(Suit)
KIND_OF_CARD = np.array(
    [card.suit + (len(Suit) if card.rank is Rank.JACK else 0) for card in DECK], np.uint8
)

LONGEST_RUN = 7  # ace to seven makes 28, and an eighth card would pass 31

LAID_BITS = 6  # enough for one card in ``Arrays.laid``


def rank_index(cards: Array) -> Array:
    """Return each card's rank less one, from 0 for an ace to 12 for a king."""
    return cards >> 2


def suit_index(cards: Array) -> Array:
    """Return each card's suit, from 0 to 3."""
    return cards & 3


def lowest_card(bits: Array) -> Array:
    """Return the lowest card in each bit mask."""
    lowest_bit = bits & -bits
    # That is a power of two, so read the power from a float's exponent.
    index: Array = (lowest_bit.astype(np.float64).view(np.int64) >> 52) - 1023
    return index


def unpacked(bits: Array) -> Array:
    """Return a row of 52 flags for each bit mask."""
    as_bytes = bits.astype("<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(as_bytes, axis=1, count=len(DECK), bitorder="little").view(np.bool_)


def hands_by_kind(rows: Iterable[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], Hand]]:
    """Yield each row of kinds with a real hand of those kinds. Rows that repeat a jack are skipped.

    The cards that are not jacks are given different low ranks.
    """
    for kinds in rows:
        cards = [
            DECK[card_index(Rank.JACK if kind >= len(Suit) else low_rank, kind % len(Suit))]
            for low_rank, kind in enumerate(kinds, 1)
        ]
        if len(set(cards)) == len(cards):
            yield kinds, hand_of(cards)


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


@attrs.define(eq=False)
class Arrays:
    """The games. Each array has an entry for each game, along its last axis.

    A field is changed by giving it a new array, never by writing into the old one, so copies can
    share their arrays. A game's *place* is its index in the arrays.
    """

    key: Array  # the seed of its shuffles
    deal_number: Array
    dealer: Array
    seat: Array  # who is to act
    winner: Array  # or -1
    scores: Array  # by seat
    back_pegs: Array  # by seat
    pegged: Array  # by seat: the points pegged in the play during the last step
    pegs_at_deal: Array  # the scores, then the back pegs, before this deal
    dealt: Array  # a bit mask of both hands as dealt
    seat_1s: Array  # a bit mask of the cards dealt to seat 1
    from_pack: Array  # a bit mask of the crib's cards from the pack
    starter: Array  # a card; it is drawn at the deal, but hidden until both seats have thrown
    held: Array  # a bit mask of the cards still in either hand
    thrown: Array  # a bit mask of both seats' discards
    number_thrown: Array
    laid: Array  # each card laid, plus one, packed into LAID_BITS bits each; the last is lowest
    in_count: Array  # how many of those cards are in this count
    total: Array  # the count
    alike: Array  # how many cards of one rank came last
    tails: Array  # row k is a bit mask of the ranks of the count's last k + 1 cards

    @classmethod
    def empty(cls, keys: Array) -> "Arrays":
        """Return a game for each key, before any deal."""
        n = len(keys)
        small = ("dealer", "seat", "starter", "number_thrown", "in_count", "total", "alike")
        bits = ("dealt", "seat_1s", "from_pack", "held", "thrown", "laid")
        return cls(
            key=keys,
            deal_number=np.zeros(n, np.int32),
            winner=np.full(n, -1, np.int8),
            scores=np.zeros((2, n), np.int16),
            back_pegs=np.zeros((2, n), np.int16),
            pegged=np.zeros((2, n), np.int16),
            pegs_at_deal=np.zeros((4, n), np.int16),
            tails=np.zeros((LONGEST_RUN, n), np.int16),
            **{name: np.zeros(n, np.int8) for name in small},
            **{name: np.zeros(n, np.int64) for name in bits},
        )

    @property
    def live(self) -> Array:
        """Whether each game is still going."""
        return self.winner < 0

    def all_thrown(self, rules: Rules) -> Array:
        """Say whether both seats have finished throwing, so that the starter is face up."""
        done: Array = self.number_thrown == 2 * rules.discarded
        return done

    def fields(self) -> tuple[Array, ...]:
        """Return every array, in the order that the constructor takes them."""
        return _every_field(self)

    def copy(self) -> "Arrays":
        return Arrays(*self.fields())

    def at(self, places: Array) -> "Arrays":
        """Return the games at these places."""
        return Arrays(*[array.take(places, axis=-1) for array in self.fields()])

    def with_games(self, places: Array, others: "Arrays") -> "Arrays":
        """Return a copy in which the games at ``places`` are replaced by ``others``."""
        pairs = zip(self.fields(), others.fields(), strict=True)
        return Arrays(*[replaced(array, places, values) for array, values in pairs])

    def __len__(self) -> int:
        return len(self.key)


_every_field = attrgetter(*attrs.fields_dict(Arrays))


def replaced(array: Array, places: Array, values: object) -> Array:
    """Return a copy of ``array``, with new ``values`` for the games at ``places``."""
    changed = array.copy()
    changed[..., places] = values
    return changed


def seat_mask(games: Arrays, seat: Array) -> Array:
    """Return bit masks that cover all of ``seat``'s cards, and none of the other seat's."""
    bits: Array = games.seat_1s ^ (seat - 1)  # for seat 0 that is -1, which flips every bit
    return bits

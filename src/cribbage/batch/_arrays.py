"""The state of many two-player games, as one array for each field."""

from operator import attrgetter

import attrs
import numpy as np

from cribbage.batch._cards import Array
from cribbage.batch._lookups import LONGEST_RUN
from cribbage.rules import Rules

LAID_BITS = 6  # enough for one card in ``Arrays.laid``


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

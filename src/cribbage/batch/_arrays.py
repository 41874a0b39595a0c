"""What is kept of many two-player games. A set of cards is 52 bits of one integer."""

from operator import attrgetter

import attrs
import numpy as np

from cribbage.batch._lookups import LONGEST_RUN, Array

LAID_BITS = 6


@attrs.define(eq=False)
class Arrays:
    """The games. Each array has one entry for each, along its last axis.

    Arrays are replaced and never written to, so a copy can share them.
    """

    key: Array  # what its shuffles are made from
    deal: Array  # the deal's number
    dealer: Array
    seat: Array  # who is to act
    winner: Array  # or -1
    scores: Array  # by seat
    back_pegs: Array
    pegged: Array  # by seat: the points of the play since it was last cleared
    pegs_at_deal: Array  # the scores, then the back pegs, before this deal
    dealt: Array  # the bits of both hands as dealt
    seat_1s: Array  # those that are seat 1's
    from_pack: Array  # the crib's cards from the pack
    starter: Array  # a card's index; it is hidden until both have thrown
    held: Array  # the bits of the cards still in either hand
    thrown: Array
    throws: Array  # how many cards have been thrown
    laid: Array  # each card laid, plus one, in LAID_BITS bits; the last is lowest
    in_count: Array  # how many of those are in this count
    total: Array
    alike: Array  # how many cards of one rank came last
    tails: Array  # row k has the bits of the ranks of the last k + 1 cards of the count

    @classmethod
    def empty(cls, keys: Array) -> "Arrays":
        """Return a game for each key, before any deal."""
        n = len(keys)
        small = ("dealer", "seat", "starter", "throws", "in_count", "total", "alike")
        bits = ("dealt", "seat_1s", "from_pack", "held", "thrown", "laid")
        return cls(
            key=keys,
            deal=np.zeros(n, np.int32),
            winner=np.full(n, -1, np.int8),
            scores=np.zeros((2, n), np.int16),
            back_pegs=np.zeros((2, n), np.int16),
            pegged=np.zeros((2, n), np.int16),
            pegs_at_deal=np.zeros((4, n), np.int16),
            tails=np.zeros((LONGEST_RUN, n), np.int16),
            **{name: np.zeros(n, np.int8) for name in small},
            **{name: np.zeros(n, np.int64) for name in bits},
        )

    def fields(self) -> tuple[Array, ...]:
        """Return every array, in the order that the constructor takes them."""
        return _every_field(self)

    def copy(self) -> "Arrays":
        return Arrays(*self.fields())

    def at(self, places: Array) -> "Arrays":
        """Return the games at these places."""
        return Arrays(*[array.take(places, axis=-1) for array in self.fields()])

    def with_games(self, places: Array, others: "Arrays") -> "Arrays":
        """Return these games, with the others put at these places."""
        pairs = zip(self.fields(), others.fields(), strict=True)
        return Arrays(*[replaced(array, places, values) for array, values in pairs])

    def __len__(self) -> int:
        return len(self.key)


_every_field = attrgetter(*attrs.fields_dict(Arrays))


def replaced(array: Array, places: Array, values: object) -> Array:
    """Return a copy of an array, with new values for the games at these places."""
    changed = array.copy()
    changed[..., places] = values
    return changed


def cards_of(games: Arrays, seat: Array) -> Array:
    """Return bits that cover all of one seat's cards and none of the other's."""
    bits: Array = games.seat_1s ^ (seat - 1)  # minus one is every bit
    return bits

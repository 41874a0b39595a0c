"""The course of a deal, for many two-player games at once.

It is a second copy of the reducer's, kept equal to it by a test. A set of cards is 52 bits of one
integer. Every step works on every game, with masks in place of branches. Arrays are replaced and
never written to, so a copy of an ``Arrays`` can share them.
"""

import attrs
import numpy as np

from cribbage.batch._lookups import LONGEST_RUN, Array, lowest_card, play_tables, show_points
from cribbage.cards import DECK
from cribbage.rules import Rules

_RUN_LENGTHS = np.arange(3, LONGEST_RUN + 1, dtype=np.int8)[:, None]
LAID_BITS = 6


@attrs.define(eq=False)
class Arrays:
    """The games. Each array has one entry for each, along its last axis."""

    key: Array  # what its shuffles are made from
    deal: Array  # the deal's number
    dealer: Array
    seat: Array  # who is to act
    winner: Array  # or -1
    scores: Array  # by seat
    back_pegs: Array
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
    def empty(cls, n: int, key: int) -> "Arrays":
        small = ("dealer", "seat", "starter", "throws", "in_count", "total", "alike")
        bits = ("dealt", "seat_1s", "from_pack", "held", "thrown", "laid")
        return cls(
            key=_mixed(np.arange(n, dtype=np.uint64) * _GOLDEN + np.uint64(key)),
            deal=np.zeros(n, np.int32),
            winner=np.full(n, -1, np.int8),
            scores=np.zeros((2, n), np.int16),
            back_pegs=np.zeros((2, n), np.int16),
            pegs_at_deal=np.zeros((4, n), np.int16),
            tails=np.zeros((LONGEST_RUN, n), np.int16),
            **{name: np.zeros(n, np.int8) for name in small},
            **{name: np.zeros(n, np.int64) for name in bits},
        )


def cards_of(games: Arrays, seat: Array) -> Array:
    """Return bits that cover all of one seat's cards and none of the other's."""
    bits: Array = games.seat_1s ^ (seat - 1)  # minus one is every bit
    return bits


def legal_bits(games: Arrays) -> Array:
    fitting = play_tables().fitting.take(games.total)
    bits: Array = games.held & cards_of(games, games.seat) & fitting & (games.winner >> 7)
    return bits


def advance(before: Arrays, rules: Rules, bits: Array) -> Arrays:
    """Throw or lay one card, given as its bit, in each game. It is 0 in a finished game."""
    games = attrs.evolve(before)
    games.held = games.held ^ bits
    live = games.winner < 0
    throwing = live & (games.throws < 2 * rules.discarded)
    laying = live ^ throwing
    if throwing.any():
        _throw(games, rules, bits * throwing, throwing)
    if laying.any():
        _lay(games, rules, lowest_card(bits) * laying, laying)
    return games


def _throw(games: Arrays, rules: Rules, bits: Array, throwing: Array) -> None:
    games.thrown = games.thrown | bits
    games.throws = games.throws + throwing
    games.seat = games.seat ^ (throwing & (games.throws == rules.discarded))
    cut = throwing & (games.throws == 2 * rules.discarded)
    if cut.any():
        _peg(
            games, rules, games.dealer, play_tables().for_heels.take(games.starter) * cut, free=True
        )
        games.seat = np.where(cut, 1 - games.dealer, games.seat)


def _lay(games: Arrays, rules: Rules, cards: Array, laying: Array) -> None:
    tables = play_tables()
    games.laid = (games.laid << laying * LAID_BITS) + (cards + laying)
    games.in_count = games.in_count + laying
    games.total = games.total + tables.pips.take(cards) * laying
    rank = (np.int16(1) << (cards >> 2).astype(np.int16)) * laying
    games.alike = (games.alike * (rank == games.tails[0]) + 1) * laying
    games.tails = np.concatenate([rank[None], games.tails[:-1] | rank])
    runs = tables.for_run.take(games.tails[2:])
    # A tail with a repeated rank has fewer bits than cards, so its points don't match its length.
    points = (runs * (runs == _RUN_LENGTHS)).max(axis=0)
    points += tables.for_count.take(games.total) + tables.for_alike.take(games.alike)
    _peg(games, rules, games.seat, points * laying)
    _pass_the_turn(games, rules, laying & (games.winner < 0))


def _pass_the_turn(games: Arrays, rules: Rules, laid: Array) -> None:
    tables, layer = play_tables(), games.seat
    others = games.held & cards_of(games, 1 - layer)
    fitting = tables.fitting.take(games.total)
    over = laid & (games.held & fitting == 0)
    games.seat = layer ^ ((laid & (others & fitting != 0)) | (over & (others != 0)))
    if not over.any():
        return
    _peg(games, rules, layer, tables.for_go.take(games.total) * over, free=True)
    games.total, games.in_count, games.tails = (
        games.total * ~over,
        games.in_count * ~over,
        games.tails * ~over,
    )
    done = over & (games.winner < 0) & (rules.single_count or games.held == 0)
    if done.any():
        _show(games, rules, np.flatnonzero(done))
        next_deal = np.flatnonzero(done & (games.winner < 0))
        games.dealer = _with(games.dealer, next_deal, 1 - games.dealer[next_deal])
        deal(games, rules, next_deal)


def _show(games: Arrays, rules: Rules, which: Array) -> None:
    kept, starter, pone = games.dealt ^ games.thrown, games.starter[which], 1 - games.dealer
    for seat, bits, size, crib in (
        (pone, kept & cards_of(games, pone), rules.kept, False),
        (games.dealer, kept & cards_of(games, games.dealer), rules.kept, False),
        (games.dealer, games.thrown | games.from_pack, rules.crib_size, True),
    ):
        points = np.zeros(len(kept), np.int8)
        points[which] = show_points(bits[which], size, starter, crib=crib)
        _peg(games, rules, seat, points)


def deal(games: Arrays, rules: Rules, which: Array) -> None:
    """Deal the next hands in some of the games."""
    games.deal = _with(games.deal, which, games.deal[which] + 1)
    each, from_pack = rules.dealt, rules.dealt_to_crib
    cards = _shuffled(games.key[which], games.deal[which], 2 * each + from_pack + 1)
    bits = np.int64(1) << cards.astype(np.int64)
    dealt = bits[: 2 * each].sum(axis=0)
    fresh = {
        "dealt": dealt,
        "held": dealt,
        "seat_1s": bits[each : 2 * each].sum(axis=0),
        "from_pack": bits[2 * each : -1].sum(axis=0),
        "starter": cards[-1],
        "pegs_at_deal": np.concatenate([games.scores, games.back_pegs])[:, which],
        **dict.fromkeys(("seat", "thrown", "throws", "laid"), 0),
    }
    for name, values in fresh.items():
        setattr(games, name, _with(getattr(games, name), which, values))
    if rules.pone_bonus:
        bonus = np.zeros(len(games.key), np.int16)
        bonus[which] = rules.pone_bonus
        _peg(games, rules, 1 - games.dealer, bonus * ~games.scores.any(axis=0))


def _peg(games: Arrays, rules: Rules, seat: Array, points: Array, *, free: bool = False) -> None:
    """Peg one award in each game. ``free`` marks heels and gos, which the stinkhole refuses."""
    points = points * (games.winner < 0)
    gains = np.stack([points * (1 - seat), points * seat])
    if free and rules.stinkhole:
        gains *= games.scores != rules.target - 1
    games.back_pegs = games.back_pegs + (games.scores - games.back_pegs) * (gains > 0)
    games.scores = np.minimum(games.scores + gains, rules.target)
    out = (games.scores == rules.target) & (gains > 0)
    if out.any():
        games.winner = np.where(out.any(axis=0), seat ^ rules.lowball, games.winner)


def _with(array: Array, which: Array, values: object) -> Array:
    changed = array.copy()
    changed[..., which] = values
    return changed


# The constants of SplitMix64 (Steele, Lea and Flood, 2014; Stafford's mix 13).
_GOLDEN, _FIRST, _SECOND = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


def _mixed(numbers: Array) -> Array:
    numbers = (numbers ^ numbers >> np.uint64(30)) * _FIRST
    numbers = (numbers ^ numbers >> np.uint64(27)) * _SECOND
    mixed: Array = numbers ^ numbers >> np.uint64(31)
    return mixed


def _shuffled(keys: Array, deals: Array, wanted: int) -> Array:
    """Return the top cards of each pack. They depend only on the key and the deal's number."""
    steps = (
        deals.astype(np.uint64) * np.uint64(len(DECK)) + np.arange(wanted, dtype=np.uint64)[:, None]
    )
    draws = (_mixed(keys + steps * _GOLDEN) >> np.uint64(16)).astype(np.int64)
    games = np.arange(len(keys))
    pack = np.repeat(np.arange(len(DECK), dtype=np.int8), len(keys))
    top = np.empty((wanted, len(keys)), np.int8)
    for place in range(wanted):  # the first steps of a Fisher-Yates shuffle
        picked = ((draws[place] * (len(DECK) - place) >> 48) + place) * len(keys) + games
        top[place] = pack.take(picked)
        pack[picked] = pack[place * len(keys) : (place + 1) * len(keys)].copy()
    return top


def random_bits(games: Arrays, rng: np.random.Generator) -> Array:
    """Choose one legal card in each game, each as likely as another."""
    bits = rest = legal_bits(games)
    choices = np.zeros(len(bits), np.int8)
    while rest.any():
        choices += rest != 0
        rest = rest & (rest - 1)
    skipped = (rng.random(len(bits)) * choices).astype(np.int8)
    for passed in range(skipped.max()):
        bits = bits & (bits - (skipped > passed))  # drop the lowest card
    chosen: Array = bits & -bits
    return chosen

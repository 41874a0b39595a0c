"""The course of a deal, for many two-player games at once.

It is a second copy of the reducer's, kept equal to it by a test. Every step works on every game,
with masks in place of branches.
"""

import numpy as np

from cribbage.batch._arrays import LAID_BITS, Arrays, cards_of, replaced
from cribbage.batch._lookups import LONGEST_RUN, Array, lowest_card, play_tables, show_points
from cribbage.batch._shuffling import first_dealers, shuffled
from cribbage.cards import DECK
from cribbage.rules import Rules

_RUN_LENGTHS = np.arange(3, LONGEST_RUN + 1, dtype=np.int8)[:, None]
_CARD_BITS = np.array([card.bit for card in DECK], np.int64)
_SEATS = np.arange(2, dtype=np.int8)[:, None]


def new_games(keys: Array, rules: Rules) -> Arrays:
    """Return a game for each key, with its first hands dealt."""
    games = Arrays.empty(keys)
    games.dealer = first_dealers(keys)
    _deal(games, rules, np.arange(len(keys)))
    return games


def legal_bits(games: Arrays) -> Array:
    fitting = play_tables().fitting.take(games.total)
    bits: Array = games.held & cards_of(games, games.seat) & fitting & (games.winner >> 7)
    return bits


def advance(before: Arrays, rules: Rules, bits: Array) -> Arrays:
    """Throw or lay one card, given as its bit, in each game. It is 0 in a finished game."""
    games = before.copy()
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
    games.pegged = games.pegged + _peg(games, rules, games.seat, points * laying)
    _pass_the_turn(games, rules, laying & (games.winner < 0))


def _pass_the_turn(games: Arrays, rules: Rules, laid: Array) -> None:
    tables, layer = play_tables(), games.seat
    others = games.held & cards_of(games, 1 - layer)
    fitting = tables.fitting.take(games.total)
    over = laid & (games.held & fitting == 0)
    games.seat = layer ^ ((laid & (others & fitting != 0)) | (over & (others != 0)))
    if not over.any():
        return
    go = tables.for_go.take(games.total) * over
    games.pegged = games.pegged + _peg(games, rules, layer, go, free=True)
    games.total, games.in_count, games.tails = (
        games.total * ~over,
        games.in_count * ~over,
        games.tails * ~over,
    )
    done = over & (games.winner < 0) & (rules.single_count or games.held == 0)
    if done.any():
        _show(games, rules, np.flatnonzero(done))
        next_deal = np.flatnonzero(done & (games.winner < 0))
        games.dealer = replaced(games.dealer, next_deal, 1 - games.dealer[next_deal])
        _deal(games, rules, next_deal)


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


def _deal(games: Arrays, rules: Rules, which: Array) -> None:
    """Deal the next hands in some of the games."""
    games.deal = replaced(games.deal, which, games.deal[which] + 1)
    each, from_pack = rules.dealt, rules.dealt_to_crib
    cards = shuffled(games.key[which], games.deal[which], 2 * each + from_pack + 1)
    bits = _CARD_BITS.take(cards)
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
        setattr(games, name, replaced(getattr(games, name), which, values))
    if rules.pone_bonus:
        bonus = np.zeros(len(games), np.int16)
        bonus[which] = rules.pone_bonus
        _peg(games, rules, 1 - games.dealer, bonus * ~games.scores.any(axis=0))


def _peg(games: Arrays, rules: Rules, seat: Array, points: Array, *, free: bool = False) -> Array:
    """Peg one award in each game, and return what each seat was awarded.

    ``free`` marks heels and gos, which the stinkhole refuses.
    """
    gains: Array = points * ((seat == _SEATS) & (games.winner < 0))
    if free and rules.stinkhole:
        gains *= games.scores != rules.target - 1
    games.back_pegs = games.back_pegs + (games.scores - games.back_pegs) * (gains > 0)
    games.scores = np.minimum(games.scores + gains, rules.target)
    out = (games.scores == rules.target) & (gains > 0)
    if out.any():
        games.winner = np.where(out.any(axis=0), seat ^ rules.lowball, games.winner)
    return gains

"""The course of a deal, for many two-player games at once; with their shuffles and random play.

It is a second copy of the reducer's, kept equal to it by a test. Every step works on every game,
with masks in place of branches: a value times a mask is 0 in the games that the step does not apply
to. The private functions change the fields of ``games`` in place.

A game's cards come from its 64-bit key alone, so no game affects another.
"""

import numpy as np

from cribbage.batch._arrays import (
    LAID_BITS,
    LONGEST_RUN,
    Array,
    Arrays,
    lowest_card,
    play_tables,
    rank_index,
    replaced,
    seat_mask,
)
from cribbage.batch._totals import show_points
from cribbage.cards import DECK
from cribbage.rules import Rules

_RUN_LENGTHS = np.arange(3, LONGEST_RUN + 1, dtype=np.int8)[:, None]
_CARD_BITS = np.array([card.mask for card in DECK], np.int64)
_SEATS = np.arange(2, dtype=np.int8)[:, None]

# The constants of SplitMix64 (Steele, Lea and Flood, 2014; Stafford's mix 13).
_GOLDEN, _FIRST, _SECOND = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


def new_games(keys: Array, rules: Rules) -> Arrays:
    """Return a game for each key, with its first hands dealt."""
    games = Arrays.empty(keys)
    games.dealer = first_dealers(keys)
    _deal(games, rules, np.arange(len(keys)))
    return games


def legal_bits(games: Arrays) -> Array:
    """Return a bit mask of the cards that each game's seat to act may throw or lay."""
    fitting = play_tables().fitting.take(games.total)
    if_live = games.winner >> 7  # every bit while the winner is -1, and none after
    bits: Array = games.held & seat_mask(games, games.seat) & fitting & if_live
    return bits


def advance(before: Arrays, rules: Rules, bits: Array) -> Arrays:
    """Return the games after one card is thrown or laid in each.

    ``bits`` has each card's bit, or 0 for a finished game.
    """
    games = before.copy()
    games.held = games.held ^ bits
    live = games.live
    throwing = live & ~games.all_thrown(rules)
    laying = live ^ throwing
    if throwing.any():
        _throw(games, rules, bits * throwing, throwing)
    if laying.any():
        _lay(games, rules, lowest_card(bits) * laying, laying)
    return games


def _throw(games: Arrays, rules: Rules, bits: Array, throwing: Array) -> None:
    """Put the card in ``bits`` into the crib of each game that is ``throwing``, and cut if due."""
    games.thrown = games.thrown | bits
    games.number_thrown = games.number_thrown + throwing
    seat_0_is_done = throwing & (games.number_thrown == rules.discarded)
    games.seat = games.seat ^ seat_0_is_done
    cut = throwing & games.all_thrown(rules)
    if cut.any():
        heels = play_tables().for_heels.take(games.starter) * cut
        _peg(games, rules, games.dealer, heels, void_in_stinkhole=True)
        games.seat = np.where(cut, 1 - games.dealer, games.seat)


def _lay(games: Arrays, rules: Rules, cards: Array, laying: Array) -> None:
    """Lay its entry in ``cards`` in each game that is ``laying``, peg it, and pass the turn."""
    games.laid = (games.laid << laying * LAID_BITS) + (cards + laying)
    games.in_count = games.in_count + laying
    games.total = games.total + play_tables().pips.take(cards) * laying
    rank_bit = (np.int16(1) << rank_index(cards).astype(np.int16)) * laying
    games.alike = (games.alike * (rank_bit == games.tails[0]) + 1) * laying
    games.tails = np.concatenate([rank_bit[None], games.tails[:-1] | rank_bit])
    points = _points_just_made(games) * laying
    games.pegged = games.pegged + _peg(games, rules, games.seat, points)
    _pass_the_turn(games, rules, laying & games.live)


def _points_just_made(games: Arrays) -> Array:
    """Return what each game's last card pegs for a run, fifteen or 31, and pairs."""
    tables = play_tables()
    runs = tables.for_run.take(games.tails[2:])  # for the last three cards, the last four, ...
    # A tail with a repeated rank has fewer bits than cards, so its points don't match its length.
    points: Array = (runs * (runs == _RUN_LENGTHS)).max(axis=0)
    points += tables.for_count.take(games.total) + tables.for_alike.take(games.alike)
    return points


def _pass_the_turn(games: Arrays, rules: Rules, laid: Array) -> None:
    """Find who is next in each game where a card was just ``laid``, and end the count if due."""
    layer = games.seat
    others_cards = games.held & seat_mask(games, 1 - layer)
    fitting = play_tables().fitting.take(games.total)
    over = laid & (games.held & fitting == 0)
    other_follows = laid & (others_cards & fitting != 0)
    other_leads = over & (others_cards != 0)
    games.seat = layer ^ (other_follows | other_leads)
    if over.any():
        _end_count(games, rules, layer, over)


def _end_count(games: Arrays, rules: Rules, layer: Array, over: Array) -> None:
    """Where the count is ``over``, give ``layer`` the go. If the play is too, show and deal."""
    go = play_tables().for_go.take(games.total) * over
    games.pegged = games.pegged + _peg(games, rules, layer, go, void_in_stinkhole=True)
    games.total = games.total * ~over
    games.in_count = games.in_count * ~over
    games.tails = games.tails * ~over
    done = over & games.live & (rules.single_count or games.held == 0)
    if done.any():
        _show(games, rules, np.flatnonzero(done))
        next_deal = np.flatnonzero(done & games.live)
        games.dealer = replaced(games.dealer, next_deal, 1 - games.dealer[next_deal])
        _deal(games, rules, next_deal)


def _show(games: Arrays, rules: Rules, places: Array) -> None:
    """Peg the pone's hand, the dealer's hand and the crib, in the games at ``places``."""
    kept = games.dealt ^ games.thrown
    starter, pone = games.starter[places], 1 - games.dealer
    for seat, bits, size, crib in (
        (pone, kept & seat_mask(games, pone), rules.kept, False),
        (games.dealer, kept & seat_mask(games, games.dealer), rules.kept, False),
        (games.dealer, games.thrown | games.from_pack, rules.crib_size, True),
    ):
        points = np.zeros(len(kept), np.int8)
        points[places] = show_points(bits[places], size, starter, crib=crib)
        _peg(games, rules, seat, points)


def _deal(games: Arrays, rules: Rules, places: Array) -> None:
    """Deal the next hands in the games at ``places``, and peg any bonus for the first pone."""
    games.deal_number = replaced(games.deal_number, places, games.deal_number[places] + 1)
    each, from_pack = rules.dealt, rules.dealt_to_crib
    # In order: seat 0's hand, seat 1's, any cards for the crib, and the starter.
    cards = shuffled(games.key[places], games.deal_number[places], 2 * each + from_pack + 1)
    bits = _CARD_BITS.take(cards)
    dealt = bits[: 2 * each].sum(axis=0)
    fresh = {
        "dealt": dealt,
        "held": dealt,
        "seat_1s": bits[each : 2 * each].sum(axis=0),
        "from_pack": bits[2 * each : -1].sum(axis=0),
        "starter": cards[-1],
        "pegs_at_deal": np.concatenate([games.scores, games.back_pegs])[:, places],
        **dict.fromkeys(("seat", "thrown", "number_thrown", "laid"), 0),
    }
    for name, values in fresh.items():
        setattr(games, name, replaced(getattr(games, name), places, values))
    if rules.pone_bonus:
        bonus = np.zeros(len(games), np.int16)
        bonus[places] = rules.pone_bonus
        _peg(games, rules, 1 - games.dealer, bonus * ~games.scores.any(axis=0))


def _peg(
    games: Arrays, rules: Rules, seat: Array, points: Array, *, void_in_stinkhole: bool = False
) -> Array:
    """Peg ``points`` for ``seat`` in each live game, and return the points awarded, by seat.

    ``void_in_stinkhole`` marks heels and gos, which a seat that is one hole short may be refused.
    """
    gains: Array = points * ((seat == _SEATS) & games.live)
    if void_in_stinkhole and rules.stinkhole:
        gains *= games.scores != rules.target - 1
    games.back_pegs = games.back_pegs + (games.scores - games.back_pegs) * (gains > 0)
    games.scores = np.minimum(games.scores + gains, rules.target)
    out = (games.scores == rules.target) & (gains > 0)
    if out.any():
        games.winner = np.where(out.any(axis=0), seat ^ rules.lowball, games.winner)
    return gains


def played_out(games: Arrays, rules: Rules, steps: int) -> tuple[Arrays, int]:
    """Return ``games`` finished by random play, and ``steps`` plus the number of steps taken.

    The play is seeded by the first game's key and by ``steps``, the number taken before this.
    """
    rng = np.random.default_rng([*games.key[:1].tolist(), steps])
    while games.live.any():
        places = np.flatnonzero(games.live)
        # Finished games are set aside, each time that half of those in play have ended.
        playing = games.at(places)
        while 2 * np.count_nonzero(playing.live) > len(playing):
            # All the games draw, so that no game's play depends on when the others end.
            draws = rng.random(len(games)).take(places)
            playing = advance(playing, rules, random_bits(playing, draws))
            steps += 1
        games = games.with_games(places, playing)
    return games, steps


def random_bits(games: Arrays, draws: Array) -> Array:
    """Return the bit of a random legal card in each game, chosen by ``draws`` from 0 to 1."""
    # rests[k] is the legal cards without the lowest k. Choose a k, and take the lowest card left.
    rests = [legal_bits(games)]
    number_legal = np.zeros(len(games), np.int8)
    while (has_more := rests[-1] != 0).any():
        number_legal += has_more
        rests.append(rests[-1] & (rests[-1] - 1))
    skipped = (draws * number_legal).astype(np.intp)
    bits = np.concatenate(rests).take(skipped * len(games) + np.arange(len(games)))
    chosen: Array = bits & -bits
    return chosen


def first_keys(n: int, seed: int) -> Array:
    """Return a key for each of ``n`` games, from a seed of 64 bits."""
    return _mixed(np.arange(n, dtype=np.uint64) * _GOLDEN + np.uint64(seed))


def next_keys(keys: Array) -> Array:
    """Return the key of the new game that replaces each of these when it is restarted."""
    return _mixed(keys + _GOLDEN)  # no shuffle uses this, since deals are numbered from 1


def first_dealers(keys: Array) -> Array:
    """Return the seat that deals first in each game."""
    return (keys >> np.uint64(63)).astype(np.int8)


def shuffled(keys: Array, deals: Array, wanted: int) -> Array:
    """Return the top ``wanted`` cards of a shuffled pack, with a column for each game.

    The shuffle depends only on the game's entry in ``keys``, and its deal's number in ``deals``.
    """
    n, games = len(keys), np.arange(len(keys))
    counters = keys + deals.astype(np.uint64) * np.uint64(len(DECK)) * _GOLDEN
    pack = np.arange(len(DECK), dtype=np.int8)[:, None].repeat(n, axis=1)
    cards = pack.ravel()  # a flat view of the same memory
    top = np.empty((wanted, n), np.int8)
    for place in range(wanted):  # the first steps of a Fisher-Yates shuffle
        draws = (_mixed(counters) >> np.uint64(16)).view(np.int64)  # 48 random bits
        # A row from this place to the bottom of the pack, as an index into the flat view.
        picked = ((draws * (len(DECK) - place) >> 48) + place) * n + games
        top[place] = cards.take(picked)
        cards[picked] = pack[place].copy()
        counters += _GOLDEN
    return top


def _mixed(numbers: Array) -> Array:
    """Return SplitMix64's hash of each number, which serves as 64 random bits."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * _FIRST
    numbers = (numbers ^ numbers >> np.uint64(27)) * _SECOND
    mixed: Array = numbers ^ numbers >> np.uint64(31)
    return mixed

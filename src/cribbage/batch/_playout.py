"""Finish games by random play."""

import numpy as np

from cribbage.batch._arrays import Arrays
from cribbage.batch._cards import Array
from cribbage.batch._course import advance, legal_bits
from cribbage.rules import Rules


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

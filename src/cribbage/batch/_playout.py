"""Finish games by random play."""

import numpy as np

from cribbage.batch._arrays import Arrays
from cribbage.batch._course import advance, legal_bits
from cribbage.batch._lookups import Array
from cribbage.rules import Rules


def played_out(games: Arrays, rules: Rules, steps: int) -> tuple[Arrays, int]:
    """Return the finished games, and the new count of steps. That count helps to seed the play."""
    rng = np.random.default_rng([*games.key[:1].tolist(), steps])
    while len(places := np.flatnonzero(games.winner < 0)):
        # Finished games are set aside, each time that half of those in play have ended.
        playing = games.at(places)
        while 2 * np.count_nonzero(playing.winner < 0) > len(playing):
            # All the games draw, so that no game's play depends on when the others end.
            draws = rng.random(len(games)).take(places)
            playing, steps = advance(playing, rules, random_bits(playing, draws)), steps + 1
        games = games.with_games(places, playing)
    return games, steps


def random_bits(games: Arrays, draws: Array) -> Array:
    """Choose one legal card in each game, each as likely as another, by draws from 0 to 1."""
    # Each of these has dropped one more of the lowest legal cards, and the last is empty.
    rests = [legal_bits(games)]
    choices = np.zeros(len(games), np.int8)
    while (has_more := rests[-1] != 0).any():
        choices += has_more
        rests.append(rests[-1] & (rests[-1] - 1))
    skipped = (draws * choices).astype(np.intp)
    bits = np.concatenate(rests).take(skipped * len(games) + np.arange(len(games)))
    chosen: Array = bits & -bits
    return chosen

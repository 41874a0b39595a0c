from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage import rl
from cribbage.batch import Games, best_discards
from cribbage.players import GreedyPlayer, simulate

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
RANKS = np.arange(13)
# There are nine facts about a card. Each pair of them has a weight for each pair of their values.
ONE, OTHER = np.array(list(combinations(range(9), 2))).T
VALUES = 42  # the greatest fact is a count of 31 + 10
STARTS, SIZE = np.arange(len(ONE)) * VALUES**2, len(ONE) * VALUES**2


def features(seen: Floats) -> Ints:
    """For each game and each rank that it might lay, return the places of its weights."""
    held = seen[:, :52].reshape(-1, 13, 4).sum(axis=2)
    count = (seen[:, 351:352] * 31).round() + np.minimum(RANKS + 1, 10)
    # Its rank, the count that it makes, and how many of it are held.
    facts: list[ArrayLike] = [RANKS, count, held]
    for laid in (seen[:, 260:273], seen[:, 273:286]):  # how far it is from the last two ranks
        gap = (RANKS - laid.argmax(axis=1, keepdims=True)).clip(-4, 4) + 4
        facts.append(np.where(laid.any(axis=1, keepdims=True), gap, 9))
    for place in range(4):  # the ranks in the hand, lowest first
        facts.append((held.cumsum(axis=1) <= place).sum(axis=1, keepdims=True))
    table = np.stack(np.broadcast_arrays(*facts), axis=2).astype(np.int64)
    return np.asarray(STARTS + table[..., ONE] * VALUES + table[..., OTHER])


def throw(seen: Floats) -> Ints:
    """Return the next card of each best discard."""
    held, thrown = seen[:, :52], seen[:, 52:104]
    hands = (held + thrown).nonzero()[1].reshape(-1, 6)
    first, second = best_discards(hands, dealer=seen[:, 353] == 1).discard.T
    return np.asarray(np.where(thrown.any(axis=1), second, first))


def choose(seen: Floats, legal: NDArray[np.bool_], values: Floats) -> Ints:
    """Lay the legal card whose rank has the highest value, or else throw."""
    cards: Ints = np.where(legal, values.repeat(4, axis=1), -np.inf).argmax(axis=1)
    if (throwing := seen[:, 352] == 1).any():
        cards[throwing] = throw(seen[throwing])
    return cards


def train(seed: int) -> Floats:
    """Learn by self-play what each card gains in the rest of the play."""
    games, rng = Games(500, seed=seed), np.random.default_rng(seed)
    weights, squares = np.zeros(SIZE, np.float32), np.full(SIZE, 0.001)
    for _ in range(80):
        moves = []
        for _ in range(12):
            seen, sign = games.observe(), 1 - 2 * games.to_act  # 1 for seat 0, and -1 for seat 1
            places = features(seen)
            noise = 0.5 * rng.gumbel(size=(len(games), 13))  # so that every card is tried
            cards = choose(seen, games.legal, weights[places].sum(axis=2) + noise)
            games = games.step(cards)
            chosen = places[np.arange(len(games)), cards // 4]
            moves.append((chosen, seen[:, 352] == 0, sign, games.pegged @ [1, -1]))
            games = games.restart()
        gain, slope = np.zeros(len(games)), np.zeros(SIZE)
        for chosen, laying, sign, reward in reversed(moves):
            # Seat 0's gain until the next throw. Later points are noisier, so they count for less.
            gain = (reward + 0.85 * gain) * laying
            errors = (sign * gain - weights[chosen].sum(axis=1)) * laying
            np.add.at(slope, chosen, errors[:, None])
        squares += slope**2
        weights += 0.07 * slope / np.sqrt(squares)  # AdaGrad
    return weights


def policy(weights: Floats, observation: Floats, mask: NDArray[np.int8]) -> int:
    seen = observation[None]
    return int(choose(seen, mask[None] == 1, weights[features(seen)].sum(axis=2))[0])


if __name__ == "__main__":
    learned = rl.player(partial(policy, train(seed=1)))
    result = simulate([learned, GreedyPlayer()], games=600).results[0]
    low, high = result.interval
    print(f"It wins {result.win_rate:.1%}, with a 95% interval of {low:.1%} to {high:.1%}")
    print("It beats the greedy player:", low > 0.5)

import numpy as np
from numpy.typing import NDArray

from cribbage import rl
from cribbage.batch import Games
from cribbage.players import RandomPlayer, simulate

Floats = NDArray[np.float32]
rng = np.random.default_rng(1)
weights = np.zeros((13 + 13 + 32, 13), np.float32)  # from each feature to each rank


def features(seen: Floats) -> Floats:
    """When throwing: the ranks held. When laying: the last rank laid, and the count."""
    held = seen[:, :52].reshape(-1, 13, 4).sum(axis=2)
    count = np.eye(32, dtype=np.float32)[(seen[:, 351] * 31).round().astype(int)]
    throwing = seen[:, 352:353]
    return np.hstack([held * throwing, seen[:, 260:273], count * (1 - throwing)])


def chances(inputs: Floats, legal: NDArray[np.bool_]) -> Floats:
    odds = np.exp((inputs @ weights).repeat(4, axis=1).clip(-20, 20)) * legal
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


# REINFORCE, by self-play: make each move likelier by how well the rest of its deal went.
for batch in range(60):
    games, moves = Games(2048, seed=batch), []
    for _ in range(12):  # one deal: four cards thrown, and eight laid
        inputs, lead = features(games.observe()), games.scores @ [1, -1]
        odds = chances(inputs, games.legal)
        cards = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)
        surprise = np.eye(13)[cards // 4] - odds.reshape(-1, 13, 4).sum(axis=2)
        moves.append((inputs, surprise, 1 - 2 * games.to_act, lead))
        games = games.step(cards)
    for inputs, surprise, sign, lead in moves:
        gain = sign * (games.scores @ [1, -1] - lead)
        weights += inputs.T @ (surprise * (gain - gain.mean())[:, None]) / len(games)


def policy(observation: Floats, mask: NDArray[np.int8]) -> int:
    return int(chances(features(observation[None]), mask[None] > 0).argmax())


found = simulate([rl.player(policy), RandomPlayer()], games=60)
print("It beats the random player:", found.results[0].interval[0] > 0.5)

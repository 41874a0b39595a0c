"""Deals near the end of a game, with the expert's throws, which take minutes to work out.

After a change to the expert, write them again with ``python -m tests.players.close_finishes``.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cribbage as cb
from cribbage.players import ExpertPlayer

THROWS = Path(__file__).with_name("close_throws.txt")


def deals():
    rng = random.Random(1)
    for seed in range(800):
        yield cb.Game.start(seed=seed, scores=[rng.randint(107, 120) for _ in range(2)])


def throws_in(game):
    return ", ".join(str(ExpertPlayer()(game.view(seat)).cards) for seat in (0, 1))


def after_the_throws():
    for game, line in zip(deals(), THROWS.read_text().splitlines(), strict=True):
        first, second = line.split(",")
        yield game.apply(cb.Discard(0, first)).apply(cb.Discard(1, second))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        THROWS.write_text("".join(f"{line}\n" for line in pool.map(throws_in, deals())))

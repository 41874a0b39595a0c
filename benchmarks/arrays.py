"""Time arrays of games against OpenSpiel, on one core."""

import random
import tracemalloc
from functools import partial

import numpy as np

import cribbage as cb
from benchmarks._common import afresh, in_turn, print_table, seconds, time_text
from benchmarks.speed import peer_games
from cribbage.batch import Games

PEER_GAMES = 300


def playout(n: int) -> None:
    Games(n, seed=1).playout()


def chosen_by_the_caller(n: int) -> None:
    """Give each card a random byte, and take the legal card with the highest."""
    games, rng = Games(n, seed=1), np.random.default_rng(1)
    while (games.winner < 0).any():
        noise = rng.bit_generator.random_raw((n, 7)).view(np.uint8)[:, :52] | 1
        games = games.step((noise * games.legal).argmax(axis=1))


def first_use(name: str) -> float:
    """Give the time that filling the tables adds to the first games."""
    first, second = (
        seconds(lambda: Games(4_096, seed=1, rules=cb.PRESETS[name]).playout()) for _ in "12"
    )
    return first - second


def main() -> None:
    rows = [("Work", "A game", "OpenSpiel", "Times as fast")]
    peer = partial(peer_games, random.Random(1), PEER_GAMES)
    for name, work, n in (
        ("``playout``, 64 games", playout, 64),
        ("``playout``, 4,096 games", playout, 4_096),
        ("``playout``, 65,536 games", playout, 65_536),
        ("``legal`` and ``step``, 4,096 games", chosen_by_the_caller, 4_096),
    ):
        work(n)
        ours, theirs = in_turn(partial(work, n), peer, rounds=5)
        rows.append(
            (
                name,
                time_text(ours / n),
                time_text(theirs / PEER_GAMES),
                f"{theirs / PEER_GAMES / (ours / n):.1f}",
            )
        )
    print_table(*rows)
    tracemalloc.start()
    games = Games(65_536, seed=1)
    held = tracemalloc.get_traced_memory()[0]
    games.playout()
    peak = tracemalloc.get_traced_memory()[1]
    print(f"A game takes {held / len(games):.0f} bytes, or {peak / len(games):.0f} in a playout.")
    for name in ("standard", "seven-card"):
        extra = afresh(partial(first_use, name))
        print(f"The tables for {name} add {extra:.2f} s to the first 4,096 games.")


if __name__ == "__main__":
    main()

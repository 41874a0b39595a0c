"""Measure one state, and show that the caches stop growing over 30,000 games."""

import gc
import random
import sys
import tracemalloc

import cribbage as cb
from benchmarks._common import print_table
from benchmarks.speed import random_game


def bytes_per_state() -> float:
    """Average over whole games, counting what states share only once."""

    def states() -> list[cb.State]:
        rng, found = random.Random(1), []
        for seed in range(100):
            game = cb.Game.start(seed=seed)
            while game.state.to_act:
                game = game.apply(rng.choice(cb.legal_actions(game.state)))
            found += [state for state, _ in game.replay()]
        return found

    states()  # so that filling the caches is not counted
    tracemalloc.start()
    kept = states()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(kept)


def main() -> None:
    rows = [("Random games played", "Objects that the caches hold")]
    rng, played = random.Random(1), 0
    gc.collect()
    before = sys.getallocatedblocks()
    for games in (100, 1_000, 10_000, 20_000, 30_000):
        for _ in range(games - played):
            random_game(rng)
        played = games
        gc.collect()
        rows.append((f"{games:,}", f"{sys.getallocatedblocks() - before:,}"))
    print_table(*rows)
    alone = sys.getsizeof(cb.new_game())
    print(f"A state takes {alone} bytes, or {bytes_per_state():.0f} with its own parts.")


if __name__ == "__main__":
    main()

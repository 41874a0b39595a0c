"""Time arrays of games against OpenSpiel, and of discards against rank_discards, on one core."""

import random
import tracemalloc
from functools import partial

import numpy as np
from numpy.typing import NDArray

import cribbage as cb
from benchmarks._common import afresh, in_turn, print_table, seconds, time_text
from benchmarks._peak import peak_megabytes
from benchmarks.speed import peer_games
from cribbage.analysis import rank_discards
from cribbage.batch import Games, best_discards

PEER_GAMES = 300
HANDS, SINGLE_HANDS = 100_000, 500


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


def dealt(n: int) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Return so many hands, and whether each is the dealer's."""
    rng = np.random.default_rng(1)
    packs = np.tile(np.arange(52, dtype=np.int8), (n, 1))
    return rng.permuted(packs, axis=1)[:, :6], rng.random(n) < 0.5


def first_discards() -> tuple[float, float]:
    """Give the time of a first call, and the process's peak megabytes after a large one."""
    hands, dealer = dealt(HANDS)
    first = seconds(lambda: best_discards(hands[:10], dealer=dealer[:10]))
    best_discards(hands, dealer=dealer)
    return first, peak_megabytes()


def discards() -> None:
    first, peak = afresh(first_discards)
    hands, dealer = dealt(HANDS)
    singles = [[cb.DECK[index] for index in row] for row in hands[:SINGLE_HANDS]]

    def one_by_one() -> None:
        for cards, flag in zip(singles, dealer, strict=False):
            rank_discards(cards, dealer=flag)

    rows = [("Work", "A hand", "``rank_discards``", "Times as fast")]
    for n in (1_000, HANDS):
        together = partial(best_discards, hands[:n], dealer=dealer[:n])
        ours, theirs = in_turn(together, one_by_one, rounds=5)
        ours, theirs = ours / n, theirs / SINGLE_HANDS
        name = f"``best_discards``, {n:,} hands"
        rows.append((name, time_text(ours), time_text(theirs), f"{theirs / ours:.0f}"))
    print_table(*rows)
    print(f"The first call takes {first:.2f} s.")
    print(f"With {HANDS:,} hands, the whole process peaks at {peak:.0f} MB.\n")


def playouts() -> None:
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


def main() -> None:
    discards()  # first, since a new process may inherit this one's peak of memory
    playouts()


if __name__ == "__main__":
    main()

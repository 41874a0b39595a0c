"""Time saves, undoing, matches and records, each beside a tenth of the work."""

import random
import tempfile
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path

import cribbage as cb
from benchmarks._common import Work, in_turn, print_table, time_text
from cribbage.notation import Record, read_records


def play(target: int, seed: int = 1) -> cb.Game:
    rng, game = random.Random(seed), cb.Game.start(cb.Rules(target=target), seed=seed)
    while game.state.to_act:
        game = game.apply(rng.choice(cb.legal_actions(game.state, game.state.to_act[0])))
    return game


def undo_all(game: cb.Game) -> None:
    for _ in range(sum(isinstance(action, cb.PlayerAction) for action in game.actions)):
        game = game.undo()


def long_match(games: int) -> None:
    reduce(cb.Match.add, [(121, 100)] * games, cb.Match(10**9))


def peak_megabytes(path: Path) -> float:
    """Read a file of records, and give the most memory that was in use beyond that at the start."""
    tracemalloc.start()
    deque(read_records(path), 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    works: dict[str, Callable[[int], Work]] = {
        "Playing a game to 121": lambda n: partial(play, 121 * n),
        "Loading it": lambda n: partial(cb.loads, cb.dumps(play(121 * n)), cb.Game),
        "Undoing all of it": lambda n: partial(undo_all, play(121 * n)),
        "Reading its record": lambda n: partial(Record, str(Record.of(play(121 * n)))),
        "A match of 1,000 games": lambda n: partial(long_match, 1_000 * n),
    }
    rows = [("Work", "Time", "Ten times the length")]
    for name, work in works.items():
        short, long = in_turn(work(1), work(10))
        rows.append((name, time_text(short), f"{long / short:.1f} times as long"))
    print_table(*rows)
    text = "".join(str(Record.of(play(121, seed))) for seed in range(100))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.crib")
        for hundreds in (1, 10):
            path.write_text(text * hundreds, encoding="utf-8")
            print(
                f"Reading {hundreds * 100:,} records takes {peak_megabytes(path):.2f} MB at most."
            )


if __name__ == "__main__":
    main()

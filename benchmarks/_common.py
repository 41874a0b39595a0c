"""Time things in turn, so that a busy machine slows all alike, and print the results."""

import os
import platform
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context
from statistics import mean, median, stdev
from time import perf_counter
from typing import TypeVar

from cribbage_scorer import cribbage_scorer

from cribbage import DECK, Card

T = TypeVar("T")
Work = Callable[[], object]
# For a new process, so that it keeps its bytecode as an installed package does.
COMPILED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def seconds(work: Work) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def in_turn(*works: Work, rounds: int = 7) -> list[float]:
    """Return the median time of each piece of work."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def afresh(measure: Callable[[], T]) -> T:
    """Measure in a new process, whose caches are empty."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure).result()


def draws(count: int, size: int) -> list[list[Card]]:
    rng = random.Random(1)
    return [rng.sample(DECK, size) for _ in range(count)]


def for_peer(cards: Sequence[Card]) -> list[tuple[int, str]]:
    return [(int(card.rank), str(card)[1]) for card in cards]


def peer_shows(count: int, *, crib: bool = False) -> Work:
    """Return work that scores so many random hands with cribbage-scorer."""
    hands = [(cards[4], cards[:4]) for cards in map(for_peer, draws(count, 5))]
    show = cribbage_scorer.show_calc_score
    return lambda: [show(starter, hand, crib) for starter, hand in hands]


def time_text(time: float) -> str:
    return f"{time * 1e3:.3g} ms" if time >= 1e-3 else f"{time * 1e6:.3g} µs"


def print_table(*rows: Sequence[str]) -> None:
    """Print a table as the manual shows it."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["=" * width for width in widths]
    for row in (rule, rows[0], rule, *rows[1:], rule):
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print(f"\nPython {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")


def with_interval(values: Sequence[float]) -> str:
    """Return the mean, with half the width of its 95% interval."""
    return f"{mean(values):.3f} ± {1.96 * stdev(values) / sqrt(len(values)):.3f}"

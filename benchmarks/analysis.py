"""Time discards, and batches against cribbage-scorer."""

import tracemalloc
from functools import partial

import numpy as np

from benchmarks._common import (
    Work,
    afresh,
    draws,
    in_turn,
    peer_shows,
    print_table,
    seconds,
    time_text,
)
from cribbage import batch
from cribbage.analysis import rank_discards

SHOWS, DEALS = 20_000, 500


def discards() -> tuple[float, float]:
    dealt = draws(DEALS, 6)
    first = seconds(lambda: rank_discards(dealt[0], dealer=True))
    (warm,) = in_turn(
        lambda: [rank_discards(cards, dealer=n % 2 == 0) for n, cards in enumerate(dealt)]
    )
    return first, warm / DEALS


def peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def batches() -> list[tuple[str, str]]:
    few = np.array([[card.index for card in cards] for cards in draws(100_000, 5)])
    many = np.tile(few, (50, 1))
    ours, peer = in_turn(lambda: batch.hand_points(many), peer_shows(SHOWS))
    extra = [peak_bytes(partial(batch.hand_points, rows)) - 8 * len(rows) for rows in (few, many)]
    each = ours / len(many)
    return [
        (
            "``batch.hand_points``, for each hand",
            f"{time_text(each)}; {peer / SHOWS / each:,.0f} times as fast",
        ),
        (
            "Its working memory for 100,000 and 5 million",
            "{:,} and {:,} kB".format(*(n // 1000 for n in extra)),
        ),
    ]


def main() -> None:
    first, warm = afresh(discards)
    print_table(
        ("Work", "Result"),
        ("``rank_discards``", time_text(warm)),
        ("Its first call in a process", time_text(first)),
        *batches(),
    )


if __name__ == "__main__":
    main()

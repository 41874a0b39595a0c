"""Compare our crib averages with a published table, such as Michael Schell's.

The table is a CSV file with the columns rank1, rank2, own_crib and opponent_crib.
"""

import argparse
import csv
import random
from statistics import mean
from typing import Literal

import cribbage as cb
from benchmarks._common import print_table
from cribbage.analysis import rank_discards

DEALS = 30  # from which each pair of ranks is thrown


def our_average(ranks: str, dealer: bool, opponent: Literal["modelled", "random"]) -> float:
    rng, means = random.Random(ranks), []
    wanted = [card.rank for card in cb.with_suits(ranks)]
    for _ in range(DEALS):
        pack = rng.sample(cb.DECK, len(cb.DECK))
        thrown = cb.Hand(pack.pop([card.rank for card in pack].index(rank)) for rank in wanted)
        options = rank_discards([*thrown, *rng.sample(pack, 4)], dealer=dealer, opponent=opponent)
        means += [option.crib_mean for option in options if option.discard == thrown]
    return mean(means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    with open(parser.parse_args().table, newline="", encoding="utf-8-sig") as file:
        published = list(csv.DictReader(file))
    rows: list[tuple[str, ...]] = [("Opponent", "Our crib", "Their crib")]
    opponents: tuple[Literal["modelled", "random"], ...] = ("modelled", "random")
    for opponent in opponents:
        gaps = [
            mean(
                abs(
                    our_average(f"{row['rank1']} {row['rank2']}", dealer, opponent)
                    - float(row[column])
                )
                for row in published
            )
            for dealer, column in ((True, "own_crib"), (False, "opponent_crib"))
        ]
        rows.append((opponent.capitalize(), *(f"{gap:.2f}" for gap in gaps)))
    print_table(*rows)


if __name__ == "__main__":
    main()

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

Opponent = Literal["modelled", "random"]


def our_average(ranks: str, dealer: bool, opponent: Opponent) -> float:
    rng, means = random.Random(ranks), []
    wanted = [card.rank for card in cb.with_suits(ranks)]
    for _ in range(DEALS):
        pack = rng.sample(cb.DECK, len(cb.DECK))
        thrown = cb.Hand(pack.pop([card.rank for card in pack].index(rank)) for rank in wanted)
        options = rank_discards([*thrown, *rng.sample(pack, 4)], dealer=dealer, opponent=opponent)
        means += [option.crib_mean for option in options if option.discard == thrown]
    return mean(means)


def differences(table: list[dict[str, str]], dealer: bool, opponent: Opponent) -> dict[str, float]:
    """Return our average less the table's, for each pair of ranks."""
    column = "own_crib" if dealer else "opponent_crib"
    published = {f"{row['rank1']} {row['rank2']}": float(row[column]) for row in table}
    return {ranks: our_average(ranks, dealer, opponent) - each for ranks, each in published.items()}


def ten_cards_in(ranks: str) -> int:
    return sum([card.pips == 10 for card in cb.with_suits(ranks)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    with open(parser.parse_args().table, newline="", encoding="utf-8-sig") as file:
        table = list(csv.DictReader(file))
    rows: list[tuple[str, ...]] = [("Opponent", "Our crib", "Their crib")]
    opponents: tuple[Opponent, ...] = ("modelled", "random")
    for opponent in opponents:
        cribs = [differences(table, dealer, opponent).values() for dealer in (True, False)]
        rows.append((opponent.capitalize(), *(f"{mean(map(abs, each)):.2f}" for each in cribs)))
    print_table(*rows)
    to_theirs = differences(table, False, "modelled")
    for tens in (0, 1, 2):
        gap = mean(each for ranks, each in to_theirs.items() if ten_cards_in(ranks) == tens)
        print(f"Throwing {tens} ten-cards to their crib, ours less the table's is {gap:+.2f}.")


if __name__ == "__main__":
    main()

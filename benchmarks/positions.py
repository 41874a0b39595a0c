"""Compare the expert with the moves that published authors recommend.

The file is CSV, with the columns position and experts. Where the authors recommend several moves,
semicolons part them. Each row of our own file names its source.
"""

import argparse
import csv
from pathlib import Path

from cribbage._expert import THOROUGH
from cribbage.notation import Position
from cribbage.players import Advice, advise

PUBLISHED = Path(__file__).with_name("published_positions.csv")


def is_among(advice: Advice, moves: str) -> bool:
    ranks = sorted(card[0] for card in advice.as_dict()["cards"])
    return any(ranks == sorted(move.strip().split("-")) for move in moves.split(";"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", nargs="?", default=PUBLISHED)
    with open(parser.parse_args().positions, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    agreed = 0
    for row in rows:
        advice = advise(Position(row["position"]), effort=THOROUGH)
        theirs = next(each for each in advice if is_among(each, row["experts"]))
        agreed += theirs is advice[0]
        if theirs is not advice[0]:
            both = (f"{each.move} ({each.win_chance:.1%})" for each in (advice[0], theirs))
            print(f"{row['position']}: {', not '.join(both)}")
    print(f"It agrees on {agreed} of {len(rows)}.")


if __name__ == "__main__":
    main()

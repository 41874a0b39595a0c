"""Time and weigh the commands on sheets of a million rows, each beside a tenth of the work."""

import contextlib
import os
import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import openpyxl

import cribbage as cb
from benchmarks._common import afresh, draws, print_table, seconds
from benchmarks._peak import peak_megabytes
from cribbage import cli

SIZES = 100_000, 1_000_000  # rows
ROUNDS = 3
PLAYERS = [f"Player {number}" for number in range(200)]


class Played(NamedTuple):
    game: int
    winner: str
    loser: str
    margin: int


def season(count: int) -> list[Played]:
    rng, games = random.Random(1), []
    for game in range(1, count * 2 // len(PLAYERS) + 1):
        seats = rng.sample(PLAYERS, len(PLAYERS))
        for winner, loser in zip(seats[::2], seats[1::2], strict=True):
            games.append(Played(game, winner, loser, rng.randint(1, 45)))
    return games


def hands(rows: int) -> Iterator[str]:
    yield "hand,starter,points"
    for *hand, starter in draws(rows, 5):
        yield f"{cb.Hand(hand)},{starter},{cb.hand_points(hand, starter)}"


def results(rows: int) -> Iterator[str]:
    yield "Player 1,Score 1,Player 2,Score 2"
    for game in season(rows):
        yield f"{game.winner},121,{game.loser},{121 - game.margin}"


def cards(rows: int, slip: int = 0) -> Iterator[str]:
    yield "Player,Game,Opponent,Game points,Spread"
    for number, winner, loser, margin in season(rows // 2):
        yield f"{winner},{number},{loser},{3 if margin > 30 else 2},+{margin}"
        yield f"{loser},{number},{winner},0,-{margin + slip}"


def junk(rows: int) -> Iterator[str]:
    rng = random.Random(1)
    for _ in range(rows // 200):
        yield ",".join(rng.randbytes(3).hex() for _ in range(120))


class Case(NamedTuple):
    lines: Callable[[int], Iterator[str]]
    command: str = "standings"
    status: int = 0
    file: str = "sheet.csv"


CASES = {
    "Hands": Case(hands, "check"),
    "Results": Case(results),
    "Results in a workbook": Case(results, file="sheet.xlsx"),
    "Score cards": Case(cards),
    "Cards that all disagree": Case(partial(cards, slip=1), status=1),
    "Junk, which is refused": Case(junk, status=2),
}


def write(case: Case, rows: int, path: Path) -> None:
    if path.suffix == ".csv":
        path.write_text("\n".join(case.lines(rows)), encoding="utf-8")
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for line in case.lines(rows):
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(path)


def run(case: Case, path: Path) -> tuple[float, float]:
    """Return the seconds that a command takes, and the megabytes that it adds to its process."""

    def work() -> None:
        assert cli.main([case.command, str(path)]) == case.status

    before = peak_megabytes()
    with (
        open(os.devnull, "w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        return seconds(work), peak_megabytes() - before


def main() -> None:
    table = [("A million rows", "Time", "Times a tenth", "Memory", "Times a tenth")]
    with tempfile.TemporaryDirectory() as folder:
        for name, case in CASES.items():
            paths = [Path(folder, f"{rows}-{case.file}") for rows in SIZES]
            for rows, path in zip(SIZES, paths, strict=True):
                afresh(partial(write, case, rows, path))  # so that this process stays small
            runs = [[afresh(partial(run, case, path)) for path in paths] for _ in range(ROUNDS)]
            (short, small), (long, large) = map(min, zip(*runs, strict=True))
            time, memory = f"{long:.1f} s", f"{large:,.0f} MB"
            table.append((name, time, f"{long / short:.1f}", memory, f"{large / small:.1f}"))
    print_table(*table)


if __name__ == "__main__":
    main()

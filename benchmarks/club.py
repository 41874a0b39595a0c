"""Time the standings of 100,000 games, each beside a tenth of the work."""

import contextlib
import io
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks._common import Work, in_turn, print_table, time_text
from cribbage import cli
from cribbage.club import standings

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


def results(games: list[Played]) -> str:
    rows = (f"{g.winner},121,{g.loser},{121 - g.margin}\n" for g in games)
    return "Player 1,Score 1,Player 2,Score 2\n" + "".join(rows)


def cards(games: list[Played], slip: int = 0) -> str:
    rows = (
        f"{g.winner},{g.game},{g.loser},{3 if g.margin > 30 else 2},+{g.margin}\n"
        f"{g.loser},{g.game},{g.winner},0,-{g.margin + slip}\n"
        for g in games
    )
    return "Player,Game,Opponent,Game points,Spread\n" + "".join(rows)


def from_python(games: list[Played]) -> Work:
    return partial(standings, [{g.winner: 121, g.loser: 121 - g.margin} for g in games])


def from_a_file(folder: str, text: str, status: int = 0) -> Work:
    path = Path(tempfile.mkdtemp(dir=folder), "sheet.csv")
    path.write_text(text, encoding="utf-8")

    def work() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            found = cli.main(["standings", str(path)])
        assert found == status

    return work


def main() -> None:
    rows = [("Standings", "10,000 games", "100,000 games", "Times as long")]
    with tempfile.TemporaryDirectory() as folder:
        works: dict[str, Callable[[list[Played]], Work]] = {
            "From Python": from_python,
            "A sheet of results": lambda games: from_a_file(folder, results(games)),
            "Score cards": lambda games: from_a_file(folder, cards(games)),
            "Cards that all disagree": lambda games: from_a_file(folder, cards(games, 1), 1),
        }
        for name, work in works.items():
            short, long = in_turn(work(season(10_000)), work(season(100_000)), rounds=3)
            rows.append((name, time_text(short), f"{long:.1f} s", f"{long / short:.1f}"))
    print_table(*rows)


if __name__ == "__main__":
    main()

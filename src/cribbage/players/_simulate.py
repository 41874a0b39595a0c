"""Play many games, here or on an executor."""

import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from pathlib import Path

from cribbage._checks import as_int, expect, in_order
from cribbage._progress import counter
from cribbage.errors import CribbageError, RulesError
from cribbage.game import Event, seed_text
from cribbage.players._simple import Player
from cribbage.players._tally import Simulation, Tally, report, tally_round
from cribbage.records import Game
from cribbage.rules import STANDARD, Rules

_ROUNDS = 5  # in one task
_TASKS = 256  # in flight at once, which bounds the memory


class SimulationError(CribbageError):
    """A player raised an error or moved illegally.

    ``Game.start(rules, seed=error.seed, dealer=0)`` deals that game again.
    """

    seed: str
    """The seed of the game."""
    seating: tuple[int, ...]
    """Who sat in each seat, as places in the list of players."""

    def __init__(self, message: str, seed: str, seating: tuple[int, ...]) -> None:
        super().__init__(message, seed, seating)  # all in args, so that the error pickles
        self.seed, self.seating = seed, seating

    def __str__(self) -> str:
        return str(self.args[0])


def simulate(
    players: Iterable[Player],
    games: int = 1000,
    *,
    rules: Rules = STANDARD,
    seed: int | str = 0,
    executor: Executor | None = None,
    progress: bool = True,
) -> Simulation:
    """Play games with duplicate deals: each shuffle is played once with each player in each seat.

    If each player's move depends on the view alone, the result for a seed is the same however
    the work is split.

    >>> from cribbage.players import GreedyPlayer, RandomPlayer, simulate
    >>> simulate([GreedyPlayer(), RandomPlayer(1)], games=10).results[0].wins
    10

    Args:
        players: One for each side, or in a partnership game one for each side or seat.
        games: How many. A multiple of the number of sides gives all the same cards.
        rules: The variant.
        seed: It fixes every card.
        executor: Where to play. For other processes, the players must pickle.
        progress: Whether to count the games on standard error, if that is a terminal.

    Raises:
        RulesError: The players are too few or too many, or there are no games.
        SimulationError: A player raised an error or moved illegally.
    """
    table = tuple(in_order(players, "players"))
    if len(table) not in (expect(rules, Rules, "rules").sides, rules.players):
        raise RulesError(f"expected {rules.sides} players, one for each side, not {len(table)}")
    for player in table:
        if isinstance(player, type) or not callable(player):
            raise TypeError(f"a player is a function or an instance to call, not {player!r}")
    if (games := as_int(games, "games")) < 1:
        raise RulesError(f"games must be at least 1, not {games}")
    if executor is not None:
        expect(executor, Executor, "executor")
    size = _ROUNDS * rules.sides
    tasks = (range(first, min(first + size, games)) for first in range(0, games, size))
    play = partial(_play_games, table, rules, seed_text(seed))
    total = Tally()
    with (
        counter(f"of {games:,} games", wanted=progress) as show,
        closing(_one_by_one(play, tasks, executor)) as tallies,
    ):
        for tally in tallies:
            total.update(tally)
            show(total[0, "games"])
    return report(total, rules)


def _one_by_one(
    play: Callable[[range], Tally], tasks: Iterable[range], executor: Executor | None
) -> Generator[Tally, None, None]:
    """Yield in order, so that the first fault is the same one however the work is split."""
    if executor is None:
        yield from map(play, tasks)
        return
    waiting: deque[Future[Tally]] = deque()
    try:
        for task in tasks:
            waiting.append(executor.submit(play, task))
            if len(waiting) == _TASKS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _play_games(players: Sequence[Player], rules: Rules, seed: str, numbers: range) -> Tally:
    tally = Tally()
    for first in numbers[:: rules.sides]:
        shifts = range(min(rules.sides, numbers.stop - first))
        deals = f"{seed}/{first // rules.sides}"
        tally.update(tally_round([_play(players, shift, rules, deals) for shift in shifts], rules))
    return tally


def _play(players: Sequence[Player], shift: int, rules: Rules, seed: str) -> tuple[Event, ...]:
    seating = tuple((seat + shift) % len(players) for seat in range(rules.players))
    game = Game.start(rules, seed=seed, dealer=0)
    while game.state.to_act:
        seat = game.state.to_act[0]
        try:
            game = game.apply(players[seating[seat]](game.view(seat)), by=seat)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            raise SimulationError(
                f"player {seating[seat]}, in seat {seat}, failed in deal {game.state.deal_number} "
                f"of Game.start(rules, seed={seed!r}, dealer=0), with the players seated "
                f"{seating}: {type(error).__name__}: {error} "
                f"({Path(place.filename).name}, line {place.lineno})",
                seed,
                seating,
            ) from error
    return game.events

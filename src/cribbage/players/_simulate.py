"""Play many games, each with its own seed and seating, in this process or on an executor."""

import os
import platform
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import attrs

from cribbage._checks import as_flag, as_int, class_of, expect, in_order
from cribbage._wording import counter
from cribbage.errors import CribbageError, RulesError
from cribbage.game import check_scores, seed_text
from cribbage.hosting import Game
from cribbage.players._players import Player
from cribbage.players._program import ProgramError
from cribbage.players._results import Simulation, Totals
from cribbage.rules import STANDARD, Rules

_GAMES_A_SEATING = 5  # in one batch

_FEWEST_IN_FLIGHT, _MOST_IN_FLIGHT = 4, 256

Task = TypeVar("Task")
Result = TypeVar("Result")


def simulate(
    players: Iterable[Player],
    games: int = 1000,
    *,
    rules: Rules = STANDARD,
    seed: int | str = 0,
    executor: Executor | None = None,
    progress: bool = True,
    scores: Iterable[int] | None = None,
    on_game: Callable[[Game], object] | None = None,
    duplicate: bool = True,
) -> Simulation:
    """Play games between players, who take each seat in turn, and return how each fared.

    If each player's move depends on the view alone, the result for a seed is the same however
    the work is split.

    >>> from cribbage.players import GreedyPlayer, RandomPlayer, simulate
    >>> simulate([GreedyPlayer(), RandomPlayer(1)], games=10).results[0].wins
    10

    Args:
        players: One for each side, or with partners one for each seat. In a captain's game with
            a player for each seat, the sides cannot change places, so deals are not duplicated.
        games: How many to play. With a multiple of the number of sides, every side gets the same
            cards.
        rules: The variant.
        seed: The same seed deals the same cards.
        executor: A pool of threads or processes to play on. For processes, the players must pickle.
        progress: Whether to show how many games are done, if standard error is a terminal.
        scores: The scores that every game starts from, by side. Seat 0 deals first. The players
            take each side in turn, so ``first_dealer_wins`` says how good the position is.
        on_game: A function to call with each finished game, in order and in this process. The
            game's metadata has a ``"seating"``: for each seat, an index into ``players``.
        duplicate: Whether each shuffle is played once with each player in each seat, which cancels
            much of the luck. With ``False``, each game has its own deals. Use ``False`` to study
            a player against itself, where a duplicate would only repeat the game.

    Raises:
        RulesError: The players are too few or too many, or there are no games.
        SimulationError: A player raised an error or moved illegally, or the executor failed.
    """
    players = _as_players(players, rules)
    games = as_int(games, "games")
    if games < 1:
        raise RulesError(f"games must be at least 1, not {games}")
    if executor is not None:
        expect(executor, Executor, "executor")
    if on_game is not None and not callable(on_game):
        raise TypeError(f"on_game must be a function, not {class_of(on_game)}")
    schedule = Schedule(
        players=players,
        rules=rules,
        scores=None if scores is None else check_scores(rules, scores),
        seed=seed_text(seed),
        keep_games=on_game is not None,
        duplicate=as_flag(duplicate, "duplicate"),
    )
    totals = Totals()
    with (
        counter(f"of {games:,} games", wanted=as_flag(progress, "progress")) as show_progress,
        closing(_played_batches(schedule, games, executor)) as batches,
    ):
        for batch in batches:
            totals.add(batch.totals)
            if on_game is not None:
                for game in batch.games:
                    on_game(game)
            show_progress(totals.games)
    return totals.simulation(rules)


def _as_players(players: Iterable[Player], rules: Rules) -> tuple[Player, ...]:
    """Return the players, after checking that there is a callable for each side or each seat."""
    given = tuple(in_order(players, "players"))
    expect(rules, Rules, "rules")
    if len(given) not in (rules.sides, rules.players):
        raise RulesError(f"expected {rules.sides} players, one for each side, not {len(given)}")
    for player in given:
        if isinstance(player, type) or not callable(player):
            raise TypeError(f"a player is a function or an instance to call, not {player!r}")
    return given


class PlayedBatch(NamedTuple):
    totals: Totals
    games: list[Game]  # empty unless the schedule keeps its games


@attrs.frozen(kw_only=True)
class Schedule:
    """All that a worker needs to play any game of a simulation, given the game's number from 0."""

    players: tuple[Player, ...]  # one for each side, or one for each seat
    rules: Rules
    seed: str
    scores: tuple[int, ...] | None  # at the start of each game
    keep_games: bool
    duplicate: bool  # whether each shuffle is played once in every seating

    @property
    def seatings(self) -> int:
        """How many seatings the players go through, before they are back where they began."""
        cannot_swap = self.rules.captain and len(self.players) > 2  # one player against a pair
        return 1 if cannot_swap else self.rules.sides

    @property
    def games_a_shuffle(self) -> int:
        return self.seatings if self.duplicate else 1

    def batches(self, games: int) -> Iterator[range]:
        """Split the numbers below ``games`` into batches. Games with one shuffle stay together."""
        size = _GAMES_A_SEATING * self.seatings
        return (range(first, min(first + size, games)) for first in range(0, games, size))

    def seed_of(self, number: int) -> str:
        return f"{self.seed}/{number // self.games_a_shuffle}"

    def seating_of(self, number: int) -> tuple[int, ...]:
        """Return who sits in each seat in game ``number``, as indexes into ``players``."""
        seats = range(self.rules.players)
        first_seating = seats if len(self.players) == len(seats) else map(self.rules.side_of, seats)
        shift = number % self.seatings
        return tuple([(player + shift) % len(self.players) for player in first_seating])

    def play_batch(self, numbers: range) -> PlayedBatch:
        """Play the games that have these ``numbers``, and add them up one shuffle at a time."""
        games = [self._play_game(number) for number in numbers]
        totals = Totals()
        for first in range(0, len(games), self.games_a_shuffle):
            same_cards = games[first : first + self.games_a_shuffle]
            totals.add_round(same_cards, numbers[first] % self.seatings)
        return PlayedBatch(totals, games if self.keep_games else [])

    def _play_game(self, number: int) -> Game:
        """Return game ``number``, played to its end. A player's fault is a ``SimulationError``."""
        seed, seating = self.seed_of(number), self.seating_of(number)
        metadata = {"seating": seating}
        game = Game.start(self.rules, seed=seed, dealer=0, scores=self.scores, metadata=metadata)
        while game.state.to_act:
            seat = game.state.to_act[0]
            try:
                action = self.players[seating[seat]](game.view(seat))
                game = game.apply(action, by=seat)
            except (Exception, SystemExit) as error:
                scores = f", scores={self.scores}" if self.scores else ""
                raise SimulationError(
                    f"player {seating[seat]}, in seat {seat}, failed in deal "
                    f"{game.state.deal_number} of Game.start(rules, seed={seed!r}, "
                    f"dealer=0{scores}), with the players seated {seating}: {_cause(error)}",
                    seed,
                    seating,
                ) from error
        return game


def _played_batches(
    schedule: Schedule, games: int, executor: Executor | None
) -> Generator[PlayedBatch, None, None]:
    """Play the first ``games`` games of the schedule, on any executor, and yield them in batches.

    The batches come in order, so the first error raised is the same however the work is split.
    """
    if executor is None:
        yield from map(schedule.play_batch, schedule.batches(games))
        return
    results = results_in_order(schedule.play_batch, schedule.batches(games), executor)
    with closing(results):
        for numbers in schedule.batches(games):
            try:
                yield next(results)
            except SimulationError:
                raise
            except Exception as error:
                seed, seating = schedule.seed_of(numbers[0]), schedule.seating_of(numbers[0])
                raise SimulationError(_executor_fault(error), seed, seating) from error


def _executor_fault(error: Exception) -> str:
    why = "a worker died" if isinstance(error, BrokenExecutor) else "the executor failed"
    return f"{why}; the players must pickle, and not crash: {type(error).__name__}: {error}"


class SimulationError(CribbageError):
    """A player raised an error or moved illegally, or an executor could not play the games.

    ``Game.start(rules, seed=error.seed, dealer=0)``, with any ``scores``, deals that game again.
    """

    seed: str
    """The seed of the game; or, if an executor failed, of the first game that it did not return."""
    seating: tuple[int, ...]
    """Who sat in each seat, as indexes into the list of players."""

    def __init__(self, message: str, seed: str, seating: tuple[int, ...]) -> None:
        super().__init__(message, seed, seating)  # all in args, so that the error pickles
        self.seed, self.seating = seed, seating

    def __str__(self) -> str:
        return str(self.args[0])


def _cause(error: BaseException) -> str:
    """Describe a player's error, with the file and line that raised it."""
    if isinstance(error, ProgramError):  # the fault is in the other program, not in our line
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"


def results_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], executor: Executor
) -> Generator[Result, None, None]:
    """Yield ``work(task)`` for each of the ``tasks``, in order, as the ``executor`` works them out.

    Closing the generator cancels the tasks that are waiting.
    """
    # Dask caches a result by the function's arguments, and would reuse that of an earlier
    # simulation, though a player had changed since. A random argument prevents that.
    token = os.urandom(16).hex()
    tasks = iter(tasks)
    workers: set[Hashable] = set()  # those that have answered
    in_flight: deque[Future[tuple[Hashable, Result]]] = deque()
    try:
        while True:
            room = _limit_in_flight(executor, len(workers)) - len(in_flight)
            for task in islice(tasks, room):
                in_flight.append(executor.submit(_do_task, work, task, token))
            if not in_flight:
                return
            worker, result = in_flight.popleft().result()
            workers.add(worker)
            yield result
    finally:
        for future in in_flight:
            future.cancel()


def _limit_in_flight(executor: Executor, workers_heard_from: int) -> int:
    """Return how many tasks may be in flight: submitted, with their results not yet collected.

    Python's own pools copy a task only as a worker comes for it. Others, such as Dask, copy it at
    once, with the players in it. They don't say how many workers they have, so we count those
    that answer.
    """
    if isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor):
        return _MOST_IN_FLIGHT
    return min(_FEWEST_IN_FLIGHT + 2 * workers_heard_from, _MOST_IN_FLIGHT)


def _do_task(work: Callable[[Task], Result], task: Task, token: str) -> tuple[Hashable, Result]:
    """Return an identifier of this worker, and ``work(task)``. ``token`` only defeats caching."""
    return (platform.node(), os.getpid(), threading.get_ident()), work(task)

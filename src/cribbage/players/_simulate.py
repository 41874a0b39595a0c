"""Play many games, here or on an executor."""

import os
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from pathlib import Path

import attrs

from cribbage._checks import as_flag, as_int, expect, in_order
from cribbage._progress import counter
from cribbage.errors import CribbageError, RulesError
from cribbage.game import check_scores, seed_text
from cribbage.players._simple import Player
from cribbage.players._tally import Simulation, Tally, played_in, report, tally_round
from cribbage.records import Game
from cribbage.rules import STANDARD, Rules

_ROUNDS = 5  # in one task
_TASKS = 256  # in flight at once, which bounds the memory


class SimulationError(CribbageError):
    """A player raised an error or moved illegally, or an executor could not play the games.

    ``Game.start(rules, seed=error.seed, dealer=0)``, with any ``scores``, deals that game again.
    """

    seed: str
    """The seed of the game; or, if an executor failed, of the first game that was lost."""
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
    scores: Iterable[int] | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> Simulation:
    """Play games with duplicate deals: each shuffle is played once with each player in each seat.

    If each player's move depends on the view alone, the result for a seed is the same however
    the work is split.

    >>> from cribbage.players import GreedyPlayer, RandomPlayer, simulate
    >>> simulate([GreedyPlayer(), RandomPlayer(1)], games=10).results[0].wins
    10

    Args:
        players: One for each side, or with partners one for each seat. A captain and a pair who
            are given by seat cannot change places, so their deals are not duplicated.
        games: How many. A multiple of the number of sides gives all the same cards.
        rules: The variant.
        seed: It fixes every card.
        executor: Where to play. For other processes, the players must pickle.
        progress: Whether to count the games on standard error, if that is a terminal.
        scores: A position to start every game from, by side. Seat 0 deals first. The players take
            each side in turn, so ``first_dealer_wins`` says how good the position is.
        on_game: It is called here with each finished game, in order. The game's metadata has its
            ``"seating"``: for each seat, a place in the list of players.

    Raises:
        RulesError: The players are too few or too many, or there are no games.
        SimulationError: A player raised an error or moved illegally, or the executor failed.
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
    if on_game is not None and not callable(on_game):
        raise TypeError(f"on_game must be a function, not {type(on_game).__name__}")
    start = None if scores is None else check_scores(rules, scores)
    run = _Run(table, rules, seed_text(seed), start, on_game is not None)
    size = _ROUNDS * run.duplicates
    tasks = (range(first, min(first + size, games)) for first in range(0, games, size))
    total = Tally()
    with (
        counter(f"of {games:,} games", wanted=as_flag(progress, "progress")) as show,
        closing(_one_by_one(run, tasks, executor)) as results,
    ):
        for tally, played in results:
            total.update(tally)
            for game in played:
                assert on_game is not None
                on_game(game)
            show(total[0, "games"])
    return report(total, rules)


_Result = tuple[Tally, list[Game]]


@attrs.frozen
class _Run:
    players: tuple[Player, ...]
    rules: Rules
    seed: str
    scores: tuple[int, ...] | None
    keep_games: bool

    @property
    def duplicates(self) -> int:
        """How many games are played with each shuffle."""
        return 1 if self.rules.captain and len(self.players) > 2 else self.rules.sides

    def setting(self, number: int) -> tuple[str, tuple[int, ...]]:
        """Give a game's seed, and who sits in each seat."""
        shuffle, shift = divmod(number, self.duplicates)
        seats = range(self.rules.players)
        places = seats if len(self.players) == len(seats) else map(self.rules.side_of, seats)
        return f"{self.seed}/{shuffle}", tuple(
            (place + shift) % len(self.players) for place in places
        )

    def play(self, number: int) -> Game:
        seed, seating = self.setting(number)
        metadata = {"seating": seating}
        game = Game.start(self.rules, seed=seed, dealer=0, scores=self.scores, metadata=metadata)
        while game.state.to_act:
            seat = game.state.to_act[0]
            try:
                action = self.players[seating[seat]](game.view(seat))
                game = game.apply(action, by=seat)
            except (Exception, SystemExit) as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                scores = f", scores={self.scores}" if self.scores else ""
                raise SimulationError(
                    f"player {seating[seat]}, in seat {seat}, failed in deal "
                    f"{game.state.deal_number} of Game.start(rules, seed={seed!r}, "
                    f"dealer=0{scores}), with the players seated {seating}: "
                    f"{type(error).__name__}: {error} "
                    f"({Path(place.filename).name}, line {place.lineno})",
                    seed,
                    seating,
                ) from error
        return game


def _one_by_one(
    run: _Run, tasks: Iterable[range], executor: Executor | None
) -> Generator[_Result, None, None]:
    """Yield in order, so that the first fault is the same one however the work is split."""
    if executor is None:
        yield from (_play_games(run, task) for task in tasks)
        return
    # Dask takes calls with equal arguments for the same call, and would answer with the result of
    # an earlier run, though a player had changed since. No other run has this token.
    token = os.urandom(16).hex()
    waiting: deque[tuple[range, Future[_Result]]] = deque()
    try:
        for task in tasks:
            with _executor_faults(run, task):
                waiting.append((task, executor.submit(_play_games, run, task, token)))
            if len(waiting) == _TASKS:
                yield _result(run, *waiting.popleft())
        while waiting:
            yield _result(run, *waiting.popleft())
    finally:
        for _, future in waiting:
            future.cancel()


def _result(run: _Run, task: range, future: Future[_Result]) -> _Result:
    with _executor_faults(run, task):
        return future.result()


@contextmanager
def _executor_faults(run: _Run, task: range) -> Iterator[None]:
    try:
        yield
    except SimulationError:
        raise
    except Exception as error:
        why = "a worker died" if isinstance(error, BrokenExecutor) else "the executor failed"
        message = f"{why}; the players must pickle, and not crash: {type(error).__name__}: {error}"
        raise SimulationError(message, *run.setting(task.start)) from error


def _play_games(run: _Run, numbers: range, token: str = "") -> _Result:
    tally, games = Tally(), [run.play(number) for number in numbers]
    for first in range(0, len(games), run.duplicates):
        duplicates = games[first : first + run.duplicates]
        tally.update(tally_round([played_in(game) for game in duplicates], run.rules))
    return tally, games if run.keep_games else []

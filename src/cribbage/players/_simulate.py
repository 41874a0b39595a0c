"""Play many games, here or on an executor."""

import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from pathlib import Path

import attrs

from cribbage._checks import as_flag, as_int, expect, in_order
from cribbage._progress import counter
from cribbage.errors import CribbageError, RulesError
from cribbage.game import check_scores, seed_text
from cribbage.known import played_in
from cribbage.players._results import Simulation
from cribbage.players._running import ProgramError
from cribbage.players._simple import Player
from cribbage.players._tally import Tally, report, tally_round
from cribbage.players._tasks import results_in_order
from cribbage.records import Game
from cribbage.rules import STANDARD, Rules

_ROUNDS = 5  # in one task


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
    duplicate: bool = True,
) -> Simulation:
    """Play games between players, who take each seat in turn, and return how each fared.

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
        duplicate: Whether each shuffle is played once with each player in each seat, which cancels
            much of the luck. With ``False``, each game has its own deals. Use that to study one
            player against itself, or each game is only played again.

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
    run = _Run(
        table, rules, seed_text(seed), start, on_game is not None, as_flag(duplicate, "duplicate")
    )
    total = Tally()
    with (
        counter(f"of {games:,} games", wanted=as_flag(progress, "progress")) as show,
        closing(_one_by_one(run, games, executor)) as results,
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
    duplicate: bool

    @property
    def seatings(self) -> int:
        """How many ways the players are seated, in turn."""
        return 1 if self.rules.captain and len(self.players) > 2 else self.rules.sides

    @property
    def games_a_shuffle(self) -> int:
        return self.seatings if self.duplicate else 1

    def tasks(self, games: int) -> Iterator[range]:
        """Split the numbers of the games into tasks."""
        size = _ROUNDS * self.seatings
        return (range(first, min(first + size, games)) for first in range(0, games, size))

    def setting(self, number: int) -> tuple[str, tuple[int, ...]]:
        """Give a game's seed, and who sits in each seat."""
        shuffle, shift = number // self.games_a_shuffle, number % self.seatings
        seats = range(self.rules.players)
        places = seats if len(self.players) == len(seats) else map(self.rules.side_of, seats)
        return f"{self.seed}/{shuffle}", tuple(
            (place + shift) % len(self.players) for place in places
        )

    def play_task(self, numbers: range) -> _Result:
        tally, games = Tally(), [self.play(number) for number in numbers]
        for first in range(0, len(games), self.games_a_shuffle):
            alike = [played_in(game) for game in games[first : first + self.games_a_shuffle]]
            tally.update(tally_round(alike, self.rules, numbers[first] % self.seatings))
        return tally, games if self.keep_games else []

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
                scores = f", scores={self.scores}" if self.scores else ""
                raise SimulationError(
                    f"player {seating[seat]}, in seat {seat}, failed in deal "
                    f"{game.state.deal_number} of Game.start(rules, seed={seed!r}, "
                    f"dealer=0{scores}), with the players seated {seating}: {_cause(error)}",
                    seed,
                    seating,
                ) from error
        return game


def _cause(error: BaseException) -> str:
    if isinstance(error, ProgramError):  # the fault is in no line of Python
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"


def _one_by_one(run: _Run, games: int, executor: Executor | None) -> Generator[_Result, None, None]:
    """Yield in order, so that the first fault is the same one however the work is split."""
    if executor is None:
        yield from map(run.play_task, run.tasks(games))
        return
    with closing(results_in_order(run.play_task, run.tasks(games), executor)) as results:
        for task in run.tasks(games):
            try:
                yield next(results)
            except SimulationError:
                raise
            except Exception as error:
                raise SimulationError(_executor_fault(error), *run.setting(task.start)) from error


def _executor_fault(error: Exception) -> str:
    why = "a worker died" if isinstance(error, BrokenExecutor) else "the executor failed"
    return f"{why}; the players must pickle, and not crash: {type(error).__name__}: {error}"

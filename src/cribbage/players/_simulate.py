"""Play many games, in this process or on an executor."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing

from cribbage._checks import as_flag, as_int, expect, in_order
from cribbage._progress import counter
from cribbage.errors import RulesError
from cribbage.game import check_scores, seed_text
from cribbage.players._results import Simulation
from cribbage.players._schedule import PlayedBatch, Schedule, SimulationError
from cribbage.players._simple import Player
from cribbage.players._summary import Totals
from cribbage.players._tasks import results_in_order
from cribbage.records import Game
from cribbage.rules import STANDARD, Rules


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
        raise TypeError(f"on_game must be a function, not {type(on_game).__name__}")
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

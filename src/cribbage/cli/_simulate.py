"""Play computer players against each other."""

import argparse
import json
import multiprocessing
import os
import pickle
import re
import signal
import threading
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager

from cribbage._wording import printable, quoted
from cribbage.cli._common import (
    INTERRUPTED,
    SUCCESS,
    add_rules_and_json,
    add_scheme,
    complain,
    rules_of,
)
from cribbage.cli._named_players import NAMES, named_player
from cribbage.errors import RulesError
from cribbage.players import SECONDS_A_MOVE, Player, ProgramPlayer, as_table, simulate
from cribbage.rules import seats_of

_MOST_JOBS = 61  # a process pool's limit on Windows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=f"one for each side: {NAMES}")
    parser.add_argument(
        "--games", type=int, default=1000, metavar="N", help="how many to play (default: 1000)"
    )
    parser.add_argument(
        "--seed", default="0", help="the same seed deals the same cards (default: 0)"
    )
    parser.add_argument(
        "--jobs",
        type=int,
        default=1,
        metavar="N",
        help="how many processes to play on (default: 1)",
    )
    parser.add_argument(
        "--scores",
        type=_read_scores,
        metavar="A-B",
        help="start each game from these scores, the first dealer's first",
    )
    parser.add_argument(
        "--no-duplicate",
        dest="duplicate",
        action="store_false",
        help="give each game its own deals, and do not replay them with the seats swapped",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=SECONDS_A_MOVE,
        metavar="N",
        help=f"the time allowed for a program's move (default: {SECONDS_A_MOVE})",
    )
    parser.add_argument(
        "--show-stderr", action="store_true", help="show what programs write to standard error"
    )
    add_scheme(parser, "the expert plays for game points")
    add_rules_and_json(parser)


def _read_scores(text: str) -> list[int]:
    if not re.fullmatch("[0-9]{1,5}([-,][0-9]{1,5})+", text):
        raise argparse.ArgumentTypeError(
            f"write one for each side, as in 100-90, not {quoted(text)}"
        )
    return list(map(int, re.split("[-,]", text)))


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= _MOST_JOBS:
        raise RulesError(f"--jobs must be from 1 to {_MOST_JOBS}, not {args.jobs}")
    players = [
        named_player(name, place, args.scheme, seconds=args.seconds, show_stderr=args.show_stderr)
        for place, name in enumerate(args.players)
    ]
    rules = rules_of(args)
    if args.jobs > 1:
        for name, player in zip(args.players, players, strict=True):
            _check_that_it_pickles(name, player)
    try:
        with process_pool(args.jobs) as executor:
            found = simulate(
                players,
                args.games,
                rules=rules,
                seed=args.seed,
                executor=executor,
                scores=args.scores,
                duplicate=args.duplicate,
            )
    except KeyboardInterrupt:
        complain("cribbage simulate: interrupted")
        return INTERRUPTED
    finally:
        for player in players:
            if isinstance(player, ProgramPlayer):
                player.close()
    names = args.players
    if len(names) > rules.sides:  # partners share a column
        names = ["+".join(names[seat] for seat in seats_of(rules, s)) for s in range(rules.sides)]
    if args.json:
        print(json.dumps({"players": names, "seed": args.seed, **found.as_dict()}))
    else:
        print(as_table(found, list(map(printable, names))))
    return SUCCESS


def _check_that_it_pickles(name: str, player: Player) -> None:
    """Raise if the player cannot be sent to a worker.

    The pool would find that out too, but it can deadlock if its workers are killed just then.
    """
    try:
        pickle.dumps(player)
    except Exception as error:
        raise RulesError(
            f"with --jobs, the player {quoted(name)} must pickle: {type(error).__name__}: {error}"
        ) from error


@contextmanager
def process_pool(jobs: int) -> Iterator[futures.Executor | None]:
    """Give a pool of ``jobs`` processes, or None for one job. Any error kills them at once."""
    if jobs == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = futures.ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    except BaseException:
        # The pool's own thread complains when its workers vanish, which would bury the cause.
        hook, threading.excepthook = threading.excepthook, lambda _: None
        try:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
                worker.join()
            pool.shutdown()
        finally:
            threading.excepthook = hook
        raise
    pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Wait for the parent process to end, even by SIGKILL, and then end this one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

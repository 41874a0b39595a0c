"""Play computer players against each other, with duplicate deals."""

import argparse
import json
import multiprocessing
import os
import pickle
import pkgutil
import re
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager

from cribbage._checks import counted, quoted
from cribbage.cli._common import (
    INTERRUPTED,
    SUCCESS,
    add_rules_and_json,
    add_scheme,
    complain,
    print_columns,
    rules_of,
)
from cribbage.errors import RulesError
from cribbage.players import (
    ExpertPlayer,
    GreedyPlayer,
    LevelPlayer,
    Player,
    RandomPlayer,
    Simulation,
    simulate,
)
from cribbage.rules import seats_of

_MOST_JOBS = 61  # a process pool's limit on Windows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="for each side: expert, greedy, random, level1 to level5, or your own module:name",
    )
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    parser.add_argument("--seed", default="0", help="it fixes every card (default: 0)")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    parser.add_argument(
        "--scores", type=_scores, metavar="A-B", help="start from these, the first dealer's first"
    )
    add_scheme(parser, "the expert plays for those")
    add_rules_and_json(parser)


def _scores(text: str) -> list[int]:
    if not re.fullmatch("[0-9]{1,5}([-,][0-9]{1,5})+", text):
        raise argparse.ArgumentTypeError(
            f"write one for each side, as in 100-90, not {quoted(text)}"
        )
    return list(map(int, re.split("[-,]", text)))


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= _MOST_JOBS:
        raise RulesError(f"--jobs must be from 1 to {_MOST_JOBS}, not {args.jobs}")
    players = [_player(name, place, args.scheme) for place, name in enumerate(args.players)]
    rules = rules_of(args)
    if args.jobs > 1:
        for name, player in zip(args.players, players, strict=True):
            _check_that_it_pickles(name, player)
    try:
        with _processes(args.jobs) as executor:
            found = simulate(
                players,
                args.games,
                rules=rules,
                seed=args.seed,
                executor=executor,
                scores=args.scores,
            )
    except KeyboardInterrupt:
        complain("cribbage simulate: interrupted")
        return INTERRUPTED
    names = args.players
    if len(names) > rules.sides:
        names = ["+".join(names[seat] for seat in seats_of(rules, s)) for s in range(rules.sides)]
    if args.json:
        print(json.dumps({"players": names, "seed": args.seed, **found.as_dict()}))
    else:
        _print_table(names, found)
    return SUCCESS


def _check_that_it_pickles(name: str, player: Player) -> None:
    """A pool can deadlock if its workers are killed just as a task fails to pickle."""
    try:
        pickle.dumps(player)
    except Exception as error:
        raise RulesError(
            f"with --jobs, the player {quoted(name)} must pickle: {type(error).__name__}: {error}"
        ) from error


@contextmanager
def _processes(jobs: int) -> Iterator[futures.Executor | None]:
    """Give a pool whose workers are killed at once if anything goes wrong."""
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
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _player(name: str, place: int, scheme: tuple[int, ...] | None) -> Player:
    ours: dict[str, Player] = {
        "expert": ExpertPlayer(scheme),
        "greedy": GreedyPlayer(),
        "random": RandomPlayer(place),
        **{f"level{level}": LevelPlayer(level, place) for level in range(1, 6)},
    }
    if name.lower() in ours:
        return ours[name.lower()]
    if ":" not in name:
        raise RulesError(f"there is no player {quoted(name)}; use {', '.join(ours)} or module:name")
    sys.path.append(os.getcwd())  # as under python -m
    try:
        found = pkgutil.resolve_name(name)
        player: Player = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise RulesError(
            f"cannot load the player {quoted(name)}: {type(error).__name__}: {error}"
        ) from error
    if not callable(player):
        raise RulesError(f"the player {quoted(name)} cannot be called")
    return player


def _print_table(names: list[str], found: Simulation) -> None:
    results = found.results
    rows: list[tuple[object, ...]] = [
        ("", *names),
        ("Wins", *(f"{each.wins:,}" for each in results)),
        ("Win rate", *(f"{each.win_rate:.1%}" for each in results)),
        ("95% interval", *("{:.1%} to {:.1%}".format(*each.interval) for each in results)),
        ("Skunks given", *(f"{each.skunks:,}" for each in results)),
        ("Skunks taken", *(f"{each.skunked:,}" for each in results)),
    ]
    for role, parts in (("dealer", ("pegging", "hand", "crib")), ("pone", ("pegging", "hand"))):
        for part in parts:
            means = (getattr(getattr(each, f"as_{role}"), part) for each in results)
            rows.append((f"{part.capitalize()} as {role}", *(f"{mean:.2f}" for mean in means)))
    print_columns(rows, "<" + ">" * len(results))
    share = found.first_dealer_wins / found.games
    print(f"{counted(found.games, 'game')}; the first dealer won {share:.1%}.")

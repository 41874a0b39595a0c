"""Play computer players against each other, with duplicate deals."""

import argparse
import json
import os
import pkgutil
import sys
from concurrent import futures
from contextlib import nullcontext

import attrs

from cribbage._checks import counted, quoted
from cribbage.cli._common import SUCCESS, add_rules_and_json, print_columns, rules_of
from cribbage.errors import RulesError
from cribbage.players import ExpertPlayer, GreedyPlayer, Player, RandomPlayer, Simulation, simulate

_MOST_JOBS = 61  # a process pool's limit on Windows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help="one for each side: expert, greedy, random, or module:name for your own",
    )
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    parser.add_argument("--seed", default="0", help="it fixes every card (default: 0)")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= _MOST_JOBS:
        raise RulesError(f"--jobs must be from 1 to {_MOST_JOBS}, not {args.jobs}")
    players = [_player(name, place) for place, name in enumerate(args.players)]
    rules = rules_of(args)
    with futures.ProcessPoolExecutor(args.jobs) if args.jobs > 1 else nullcontext() as executor:
        found = simulate(players, args.games, rules=rules, seed=args.seed, executor=executor)
    names = ["+".join(args.players[side :: rules.sides]) for side in range(rules.sides)]
    if args.json:
        print(json.dumps({"players": names, "seed": args.seed, **attrs.asdict(found)}))
    else:
        _print_table(names, found)
    return SUCCESS


def _player(name: str, place: int) -> Player:
    ours: dict[str, Player] = {
        "expert": ExpertPlayer(),
        "greedy": GreedyPlayer(),
        "random": RandomPlayer(place),
    }
    if name.lower() in ours:
        return ours[name.lower()]
    if ":" not in name:
        raise RulesError(f"there is no player {quoted(name)}; use {', '.join(ours)} or module:name")
    sys.path.append(os.getcwd())  # as under python -m
    try:
        found = pkgutil.resolve_name(name)
        player: Player = found() if isinstance(found, type) else found
    except Exception as error:
        raise RulesError(f"cannot load the player {quoted(name)}: {error}") from error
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

"""Play a game against the computer, and keep its record."""

import argparse
import os
import re
import shlex
from collections.abc import Iterator
from datetime import datetime

from cribbage._checks import printable
from cribbage._partial import PartView
from cribbage.cli._common import (
    INTERRUPTED,
    SUCCESS,
    add_rules,
    add_scheme,
    require_stdin,
    rules_of,
)
from cribbage.cli._game_file import GameFile
from cribbage.cli._sitting import YOU, Sitting
from cribbage.engine import has_chances
from cribbage.errors import RecordError
from cribbage.game import new_game, seed_or_secret, view_for
from cribbage.players import ExpertPlayer, LevelPlayer, Player
from cribbage.records import Game

_USUAL_LEVEL = 3
_EXPERT_LEVEL = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        type=int,
        metavar="N",
        help=f"the computer's strength, from 1 to {_EXPERT_LEVEL} "
        f"(default: {_USUAL_LEVEL}, or that of a resumed game)",
    )
    parser.add_argument("--count", action="store_true", help="count your own hands and cribs")
    parser.add_argument("--seed", help="the same seed deals the same cards (default: a secret one)")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--record", metavar="FILE", help="add the game to this file (default: game-DATE-TIME.crib)"
    )
    files.add_argument("--resume", metavar="FILE", help="go on with the last game in this file")
    add_scheme(parser, "the hints, and the computer at level 5, aim for game points")
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.resume and args.rules:
        raise RecordError("--rules is for a new game; a record names its own rules")
    require_stdin()  # before any file is made
    seed, now = seed_or_secret(args.seed), datetime.now()
    file = GameFile(args.resume or args.record or f"game-{now:%Y%m%d-%H%M%S}.crib")
    resumed = file.resume() if args.resume else None
    level = _level_of(resumed) if args.level is None else args.level
    computer = _computer(level, args)
    game = resumed or _new_game(args, seed, now)
    game = game.with_metadata(game.metadata | {"level": level})
    sitting = Sitting(game, computer, seed, args.scheme, you_count=args.count)
    status = SUCCESS
    file.save(game)
    try:
        sitting.play(after_each_move=file.save)
    except EOFError:
        print()
    except KeyboardInterrupt:
        status = INTERRUPTED
    _print_farewell(sitting, file.path, args)
    return status


def _level_of(resumed: Game | None) -> int:
    """Return the level that a resumed game's record names, or else the usual one."""
    written = resumed.metadata.get("level") if resumed else None
    for level in range(1, _EXPERT_LEVEL + 1):
        if str(level) == written:
            return level
    return _USUAL_LEVEL


def _computer(level: int, args: argparse.Namespace) -> Player:
    if level == _EXPERT_LEVEL:
        return ExpertPlayer(args.scheme)  # unlike a LevelPlayer, it can play for game points
    return LevelPlayer(level, args.seed)


def _print_farewell(sitting: Sitting, path: str, args: argparse.Namespace) -> None:
    """Say how your counting went, that the game is saved in ``path``, and what can be done next."""
    if sitting.claims_right:
        print(f"You counted {sum(sitting.claims_right)} of {len(sitting.claims_right)} right.")
    print(printable(f"The game is in {path}."))
    if path.startswith("-"):  # which would pass for a flag
        path = os.path.join(os.curdir, path)
    if not sitting.game.state.outcome:
        print(f"Go on with it: {_command('play', '--resume', path, *_flags_not_saved(args))}")
    start = PartView.of(view_for(new_game(sitting.game.rules), YOU))
    if has_chances(start):  # a review needs the tables of win chances for these rules
        print(f"Go over it: {_command('review', path)}")


def _flags_not_saved(args: argparse.Namespace) -> Iterator[str]:
    """Yield the flags that were given, and that a record does not keep."""
    if args.count:
        yield "--count"
    if args.scheme:
        yield f"--scheme={'-'.join(map(str, args.scheme))}"
    if args.seed is not None:
        yield f"--seed={args.seed}"


def _command(*words: str) -> str:
    """Return a command of ours, quoted so that this system's shell passes on each word as it is."""
    if os.name == "nt":  # both PowerShell and cmd take double quotes
        quoted = [word if re.fullmatch(r"[\w.:=/\\-]+", word) else f'"{word}"' for word in words]
        return printable(" ".join(["cribbage", *quoted]))
    return printable(shlex.join(["cribbage", *words]))


def _new_game(args: argparse.Namespace, seed: str, now: datetime) -> Game:
    rules = rules_of(args)
    others = ["Computer"] if rules.players == 2 else [f"Seat {n}" for n in range(1, rules.players)]
    metadata = {"names": ["You", *others], "date": f"{now:%Y-%m-%d}"}
    return Game.start(rules, seed=seed, metadata=metadata)

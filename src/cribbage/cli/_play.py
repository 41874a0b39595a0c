"""Play a game against the computer, and keep its record."""

import argparse
from datetime import datetime

from cribbage._checks import printable
from cribbage.cli._common import (
    INTERRUPTED,
    SUCCESS,
    add_rules,
    add_scheme,
    require_stdin,
    rules_of,
)
from cribbage.cli._game_file import check_has_only_games, check_writable, save, unfinished_game
from cribbage.cli._sitting import YOU, Sitting
from cribbage.engine import has_chances
from cribbage.errors import RecordError
from cribbage.game import new_game, seed_or_secret, view_for
from cribbage.known import KnownView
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
    resumed = unfinished_game(args.resume) if args.resume else None
    level = _level_of(resumed) if args.level is None else args.level
    computer = _computer(level, args)
    game = resumed or _new_game(args, seed, now)
    game = game.with_metadata(game.metadata | {"level": level})
    path = args.resume or args.record or f"game-{now:%Y%m%d-%H%M%S}.crib"
    if not resumed:  # a resumed game's file has just been read
        check_has_only_games(path)
    check_writable(path)
    sitting = Sitting(game, computer, seed, args.scheme, you_count=args.count)
    status = SUCCESS
    try:
        sitting.play()
    except EOFError:
        print()
    except KeyboardInterrupt:
        status = INTERRUPTED
    finally:
        save(path, sitting.game, in_place_of=resumed)
    _print_farewell(sitting, path)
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


def _print_farewell(sitting: Sitting, path: str) -> None:
    """Say how your counting went, that the game is saved in ``path``, and what can be done next."""
    if sitting.claims_right:
        print(f"You counted {sum(sitting.claims_right)} of {len(sitting.claims_right)} right.")
    print(printable(f"The game is in {path}."))
    if not sitting.game.state.outcome:
        print(printable(f"Go on with it: cribbage play --resume {path}"))
    start = KnownView.of(view_for(new_game(sitting.game.rules), YOU))
    if has_chances(start):  # a review needs the tables of win chances for these rules
        print(printable(f"Go over it: cribbage review {path}"))


def _new_game(args: argparse.Namespace, seed: str, now: datetime) -> Game:
    rules = rules_of(args)
    others = ["Computer"] if rules.players == 2 else [f"Seat {n}" for n in range(1, rules.players)]
    metadata = {"names": ["You", *others], "date": f"{now:%Y-%m-%d}"}
    return Game.start(rules, seed=seed, metadata=metadata)

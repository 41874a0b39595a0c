"""Play a game against the computer, and keep its record."""

import argparse
import os
import sys
from datetime import datetime

from cribbage._text import printable
from cribbage.cli._common import INTERRUPTED, SUCCESS, add_rules, add_scheme, rules_of
from cribbage.cli._game_file import check_writable, save, unfinished_game
from cribbage.cli._sitting import YOU, Sitting
from cribbage.engine import has_chances
from cribbage.errors import RecordError
from cribbage.game import new_game, view_for
from cribbage.known import KnownView
from cribbage.players import ExpertPlayer, LevelPlayer, Player
from cribbage.records import Game

_USUAL_LEVEL, _EXPERT = 3, 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=int, metavar="N", help=f"1 to 5 (default: {_USUAL_LEVEL})")
    parser.add_argument("--count", action="store_true", help="count your own hands and cribs")
    parser.add_argument("--seed", help="it fixes every card (default: a secret one)")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--record", metavar="FILE", help="add the game to this file (default: game-DATE-TIME.crib)"
    )
    files.add_argument("--resume", metavar="FILE", help="go on with the last game in this file")
    add_scheme(parser, "hints, and level 5, play for those")
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.resume and args.rules:
        raise RecordError("--rules is for a new game; a record names its own rules")
    if sys.stdin is None:
        raise OSError("standard input is closed")
    seed, now = os.urandom(16).hex() if args.seed is None else args.seed, datetime.now()
    resumed = unfinished_game(args.resume) if args.resume else None
    level = _level_of(resumed) if args.level is None else args.level
    computer: Player = (
        ExpertPlayer(args.scheme) if level == _EXPERT else LevelPlayer(level, args.seed)
    )
    game = resumed or _new_game(args, seed, now)
    game = game.with_metadata(game.metadata | {"level": level})
    path = args.resume or args.record or f"game-{now:%Y%m%d-%H%M%S}.crib"
    check_writable(path)
    sitting, status = Sitting(game, computer, seed, args.scheme, you_count=args.count), SUCCESS
    try:
        sitting.play()
    except EOFError:
        print()
    except KeyboardInterrupt:
        status = INTERRUPTED
    finally:
        save(path, sitting.game, in_place_of=resumed)
    if sitting.counts:
        print(f"You counted {sum(sitting.counts)} of {len(sitting.counts)} right.")
    print(printable(f"The game is in {path}."))
    if not sitting.game.state.outcome:
        print(printable(f"Go on with it: cribbage play --resume {path}"))
    if has_chances(KnownView.of(view_for(new_game(game.rules), YOU))):
        print(printable(f"Go over it: cribbage review {path}"))
    return status


def _level_of(resumed: Game | None) -> int:
    written = resumed.metadata.get("level") if resumed else None
    return next((level for level in range(1, _EXPERT + 1) if str(level) == written), _USUAL_LEVEL)


def _new_game(args: argparse.Namespace, seed: str, now: datetime) -> Game:
    rules = rules_of(args)
    others = ["Computer"] if rules.players == 2 else [f"Seat {n}" for n in range(1, rules.players)]
    metadata = {"names": ["You", *others], "date": f"{now:%Y-%m-%d}"}
    return Game.start(rules, seed=seed, metadata=metadata)

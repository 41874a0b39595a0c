"""Pick one player's games from a file, and review each."""

import argparse
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage._checks import counted, quoted
from cribbage.cli._common import complain
from cribbage.cli._input import games_in
from cribbage.cli._reviewed_game import ReviewedGame
from cribbage.errors import CribbageError, RecordError
from cribbage.notation import Record
from cribbage.players import names_of, review, seats_named
from cribbage.records import Game

_MOST_NAMES_LISTED = 20


class ChosenGame(NamedTuple):
    number: int  # in the file, from 1
    game: Game | Record | None  # made of the lines that can be read
    errors: Sequence[RecordError] = ()  # for the other lines


def add_whose_moves(parser: argparse.ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument(
        "--player", metavar="NAME", help="take this player's moves, in whichever seat"
    )
    whose.add_argument("--seat", type=int, metavar="N", help="take this seat's moves (default: 0)")
    parser.add_argument("--game", type=int, metavar="N", help="take only the Nth game of the file")


def chosen_games(args: argparse.Namespace) -> Iterator[ChosenGame]:
    """Yield the games that ``--game`` and ``--player`` ask for, or raise if there are none.

    At the end, it says how many games were left out because the player was not in them.
    """
    found_one = False
    left_out = []  # the players' names, for each such game
    for each in _numbered_games(args):
        if args.game not in (None, each.number):
            continue
        names = names_of(each.game) if each.game and args.player is not None else ()
        if each.game and names and not seats_named(each.game, args.player):
            left_out.append(names)
        else:
            found_one = True
            yield each
    if not found_one:
        raise RecordError(_why_no_games(args, left_out))
    if left_out:
        games = counted(len(left_out), "game")
        complain(f"cribbage {args.command}: left out {games} without {quoted(args.player)}")


def _why_no_games(args: argparse.Namespace, left_out: Sequence[Sequence[str]]) -> str:
    """Say why no game was chosen. ``left_out`` has the names in each game without the player."""
    if not left_out:
        return "the file has no games" if args.game is None else f"there is no game {args.game}"
    players = list(dict.fromkeys(quoted(name) for names in left_out for name in names))
    if len(players) > _MOST_NAMES_LISTED:
        players = [*players[:_MOST_NAMES_LISTED], "..."]
    return f"no player is {quoted(args.player)}; there are {', '.join(players)}"


def _numbered_games(args: argparse.Namespace) -> Iterator[ChosenGame]:
    """Yield the one game of a JSON save, or each game of a file of records."""
    held = games_in(args)
    if isinstance(held, Game):
        yield ChosenGame(1, held)
        return
    for number, reading in enumerate(held, 1):
        yield ChosenGame(number, reading.record, reading.errors)


def review_or_complain(chosen: ChosenGame, args: argparse.Namespace) -> ReviewedGame | None:
    """Return a game's review; or say why there is none, and return None, so the rest can go on."""
    number, game, errors = chosen
    for error in errors:
        complain(f"cribbage {args.command}: {error}")
    if game is None:
        return None
    seat = (args.seat or 0) if args.player is None else args.player
    try:
        found = review(game, seat, effort=args.effort, scheme=args.scheme)
    except CribbageError as error:
        if not errors:  # or else the unreadable lines are the likely cause
            complain(f"cribbage {args.command}: game {number}: {error}")
        return None
    return ReviewedGame(number, game, found)

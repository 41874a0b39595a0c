"""Be an engine for another program: read a view on each line, and write a move."""

import argparse
import sys
from contextlib import redirect_stdout

from cribbage.cli._common import SUCCESS, add_scheme, open_input
from cribbage.cli._named_players import NAMES, named_player
from cribbage.errors import CribbageError, RecordError
from cribbage.game import PlayerAction, View, seat_to_act
from cribbage.hosting import dumps, loads
from cribbage.players import Player

_MAX_LINE = 100_000  # a view is ASCII, so its characters are bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "player", nargs="?", default="expert", metavar="PLAYER", help=f"{NAMES} (default: expert)"
    )
    add_scheme(parser, "the expert plays for game points")


def run(args: argparse.Namespace) -> int:
    moves = sys.stdout
    with (
        redirect_stdout(sys.stderr),  # what a user's player prints must not pass for a move
        open_input("-") as file,
    ):
        player = named_player(args.player, 0, args.scheme)
        for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE + 1), b""), 1):
            try:
                if len(line) > _MAX_LINE:
                    raise RecordError(f"a line is limited to {_MAX_LINE:,} characters")
                if line.strip():
                    print(dumps(_move(player, loads(line, View))), file=moves, flush=True)
            except CribbageError as error:
                raise RecordError(f"line {number}: {error}") from None
    return SUCCESS


def _move(player: Player, view: View) -> PlayerAction:
    """Return the player's move. Raise a ``CribbageError`` if it fails or moves illegally."""
    seat_to_act(view)  # raises if it is not this seat's turn
    try:
        move = player(view)
    except (Exception, SystemExit) as error:
        raise CribbageError(f"the player failed: {type(error).__name__}: {error}") from error
    if move not in view.legal_actions:
        raise CribbageError(f"the player chose {move!r}, which is not one of its legal actions")
    return move

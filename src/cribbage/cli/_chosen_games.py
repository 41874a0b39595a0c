"""Pick one player's games from a file, and review each."""

import argparse
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage._checks import counted, quoted
from cribbage._text import numbered_lines
from cribbage.cli._common import complain, load_file, open_input
from cribbage.cli._report import Report
from cribbage.errors import CribbageError, RecordError
from cribbage.notation import Record
from cribbage.notation._files import read_games
from cribbage.players import review
from cribbage.players._seats import names_of, seats_named
from cribbage.records import Game


class Chosen(NamedTuple):
    number: int  # in the file, from 1
    game: Game | Record | None  # as much as can be read
    errors: Sequence[RecordError] = ()


def add_whose_moves(parser: argparse.ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--player", metavar="NAME", help="whose moves, in whichever seat")
    whose.add_argument("--seat", type=int, metavar="N", help="whose moves (default: 0)")
    parser.add_argument("--game", type=int, metavar="N", help="only this game of the file, from 1")


def chosen_games(args: argparse.Namespace) -> Iterator[Chosen]:
    """Yield the games that ``--game`` and ``--player`` ask for, and say how many are others'."""
    chosen, of_others = 0, []
    for each in _games_in(args.file, args.encoding):
        if args.game not in (None, each.number):
            continue
        names = names_of(each.game) if each.game and args.player is not None else ()
        if each.game and names and not seats_named(each.game, args.player):
            of_others.append(names)
        else:
            chosen += 1
            yield each
    if of_others and not chosen:
        known = list(dict.fromkeys(quoted(name) for names in of_others for name in names))
        players = ", ".join(known if len(known) <= 20 else [*known[:20], "..."])
        raise RecordError(f"no player is {quoted(args.player)}; there are {players}")
    if of_others:
        left_out = f"{counted(len(of_others), 'game')} without {quoted(args.player)}"
        complain(f"cribbage {args.command}: left out {left_out}")
    elif not chosen:
        raise RecordError(
            "the file has no games" if args.game is None else f"there is no game {args.game}"
        )


def _games_in(path: str, encoding: str) -> Iterator[Chosen]:
    if path.lower().endswith(".json"):
        yield Chosen(1, load_file(path, Game))
        return
    with open_input(path) as file, numbered_lines(file, encoding) as lines:
        for number, reading in enumerate(read_games(lines), 1):
            yield Chosen(number, reading.record, reading.errors)


def report_on(chosen: Chosen, args: argparse.Namespace) -> Report | None:
    """Review a game, or else say why not: one bad game need not hide the rest."""
    number, game, errors = chosen
    for error in errors:
        complain(f"cribbage {args.command}: {error}")
    seat = (args.seat or 0) if args.player is None else args.player
    try:
        if game is not None:
            return Report(number, game, review(game, seat, effort=args.effort, scheme=args.scheme))
    except CribbageError as error:
        if not errors:
            complain(f"cribbage {args.command}: game {number}: {error}")
    return None

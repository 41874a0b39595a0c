"""Go over a recorded game: what each move cost, and how much was luck."""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import islice

from cribbage._checks import counted
from cribbage._text import numbered_lines, printable
from cribbage.cli._common import (
    BAD_INPUT,
    SUCCESS,
    add_effort,
    add_encoding,
    add_scheme,
    complain,
    load_file,
    open_input,
    percent,
    print_columns,
)
from cribbage.errors import CribbageError, RecordError
from cribbage.notation import Record
from cribbage.notation.internal import names_in, read_games
from cribbage.players import Review, review
from cribbage.players.internal import as_effort
from cribbage.records import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, or a saved game as .json; - for standard input"
    )
    parser.add_argument("--seat", type=int, default=0, metavar="N", help="whose moves (default: 0)")
    parser.add_argument("--game", type=int, metavar="N", help="only this game of the file, from 1")
    parser.add_argument("--svg", metavar="FILE", help="draw the chance of winning into this file")
    add_effort(parser)
    add_scheme(parser, "costs are reckoned in those")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="write JSON, a line for each game")


def run(args: argparse.Namespace) -> int:
    as_effort(args.effort)  # once, and not for each game
    games = [*islice(_chosen(args), 2)] if args.svg else _chosen(args)
    if isinstance(games, list) and len(games) > 1:
        raise RecordError("a picture is of one game, and the file has more; choose with --game")
    number, status = 0, SUCCESS
    for number, game, errors in games:
        for error in errors:
            complain(f"cribbage review: {error}")
            status = BAD_INPUT
        if game is None:
            continue
        try:
            found = review(game, args.seat, effort=args.effort, scheme=args.scheme)
        except CribbageError as error:  # one game that cannot be reviewed need not hide the rest
            if not errors:
                complain(f"cribbage review: game {number}: {error}")
            status = BAD_INPUT
            continue
        if args.svg:
            found.picture().save(args.svg)
        if args.json:
            print(json.dumps({"game": number, **found.as_dict()}))
        else:
            _print_review(number, found, game)
    if not number:
        raise RecordError(
            "the file has no games" if args.game is None else f"there is no game {args.game}"
        )
    return status


def _chosen(
    args: argparse.Namespace,
) -> Iterator[tuple[int, Game | Record | None, Sequence[RecordError]]]:
    """Yield each game that is asked for: its number, what can be read of it, and its errors."""
    if args.file.lower().endswith(".json"):
        game = load_file(args.file, Game)
        if args.game in (None, 1):
            yield 1, game, ()
        return
    with open_input(args.file) as file, numbered_lines(file, args.encoding) as lines:
        for number, reading in enumerate(read_games(lines), 1):
            if args.game in (None, number):
                yield number, reading.record, reading.errors


def _print_review(number: int, found: Review, game: Game | Record) -> None:
    names = game.names if isinstance(game, Record) else names_in(game.metadata, game.rules.players)
    print(
        printable(f"Game {number}, seat {found.seat}" + (f": {names[found.seat]}" if names else ""))
    )
    style = "z.2f" if found.scheme else "z.1%"  # z: no "-0.0%"
    rows: list[tuple[object, ...]] = [("Deal", "Played", "Best", "Wins", "Cost", "Position")]
    for move in found.moves:
        data = move.as_dict()
        best, cost = (
            ("", "") if move.best == move.played else (data["best"] or "", f"{move.cost:{style}}")
        )
        rows.append((move.deal, data["played"], best, percent(move.chance), cost, move.position))
    print_columns(rows, "><<>><")
    if found.skipped:
        print(f"{counted(found.skipped, 'choice')} could not be judged: the cards are not given.")
    end = f"{found.end:+z.2f} game points" if found.scheme else percent(found.end)
    print(
        f"Start {found.start:{style}}, luck {found.luck:+{style}}, "
        f"mistakes {-found.cost:+{style}}: end {end}."
    )
    if isinstance(game, Record) and game.miscounts:
        wrong = counted(len(game.miscounts), "miscount")
        print(f"The scores are taken as pegged, with {wrong} that cribbage check will list.")

"""Go over a recorded game: what each move cost, and how much was luck."""

import argparse
import json
from collections.abc import Iterable, Iterator
from itertools import islice

from cribbage._checks import counted
from cribbage._text import numbered_lines
from cribbage.cli._common import (
    SUCCESS,
    add_effort,
    add_encoding,
    load_file,
    open_input,
    percent,
    print_columns,
)
from cribbage.errors import LineError, RecordError
from cribbage.notation import Record
from cribbage.notation.internal import records_or_errors
from cribbage.players import Review, review
from cribbage.records import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, or a saved game as .json; - for standard input"
    )
    parser.add_argument("--seat", type=int, default=0, metavar="N", help="whose moves (default: 0)")
    parser.add_argument("--game", type=int, metavar="N", help="only this game of the file, from 1")
    parser.add_argument("--svg", metavar="FILE", help="draw the chance of winning into this file")
    add_effort(parser)
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="write JSON, a line for each game")


def run(args: argparse.Namespace) -> int:
    games = _chosen(args)
    if args.svg and len(games := list(islice(games, 2))) > 1:
        raise RecordError("a picture is of one game, and the file has more; choose with --game")
    number = 0
    for number, game in games:
        found = review(game, args.seat, effort=args.effort)
        if args.svg:
            found.picture().save(args.svg)
        if args.json:
            print(json.dumps({"game": number, **found.as_dict()}))
        else:
            _print_review(number, found)
            if isinstance(game, Record) and game.miscounts:
                wrong = counted(len(game.miscounts), "miscount")
                print(
                    f"The scores are taken as pegged, with {wrong} that cribbage check will list."
                )
    if not number:
        raise RecordError(
            "the file has no games" if args.game is None else f"there is no game {args.game}"
        )
    return SUCCESS


def _chosen(args: argparse.Namespace) -> Iterable[tuple[int, Game | Record]]:
    for number, game in enumerate(_games(args), 1):
        if args.game in (None, number):
            if isinstance(game, LineError):
                raise game
            yield number, game


def _games(args: argparse.Namespace) -> Iterator[Game | Record | LineError]:
    if args.file.lower().endswith(".json"):
        yield load_file(args.file, Game)
        return
    with open_input(args.file) as file, numbered_lines(file, args.encoding) as lines:
        yield from records_or_errors(lines)


def _print_review(number: int, found: Review) -> None:
    print(f"Game {number}, seat {found.seat}")
    rows: list[tuple[object, ...]] = [("Deal", "Played", "Best", "Wins", "Cost", "Position")]
    for move in found.moves:
        data = move.as_dict()
        best, cost = (
            ("", "") if move.best == move.played else (data["best"] or "", f"{move.cost:.1%}")
        )
        rows.append((move.deal, data["played"], best, percent(move.chance), cost, move.position))
    print_columns(rows, "><<>><")
    if found.skipped:
        print(f"{counted(found.skipped, 'choice')} could not be judged: the cards are not given.")
    print(
        f"Start {found.start:.1%}, luck {found.luck:+.1%}, mistakes {-found.cost:+.1%}: "
        f"end {percent(found.end)}."
    )

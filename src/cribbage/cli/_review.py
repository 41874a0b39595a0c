"""Go over recorded games: which moves cost something and why, and how much was luck."""

import argparse
import json
from collections.abc import Iterable, Sequence
from itertools import islice

from cribbage._columns import in_columns
from cribbage.cli._chosen_games import ChosenGame, add_whose_moves, chosen_games, review_or_complain
from cribbage.cli._common import (
    BAD_INPUT,
    SUCCESS,
    add_encoding,
    add_scheme,
    percent,
    print_columns,
)
from cribbage.cli._effort import add_effort
from cribbage.cli._outputs import Output, check_outputs
from cribbage.cli._page import page
from cribbage.cli._reviewed_game import ReviewedGame, amount, reasons, summaries_of
from cribbage.engine import Scheme, as_effort
from cribbage.errors import RecordError
from cribbage.players import ReviewedMove


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, or a saved game; - for standard input"
    )
    add_whose_moves(parser)
    parser.add_argument("--all", action="store_true", help="show the good moves too")
    parser.add_argument("--html", metavar="FILE", help="also write the review as a web page")
    parser.add_argument("--svg", metavar="FILE", help="draw the chance of winning into this file")
    add_effort(parser)
    add_scheme(parser, "give the costs in game points")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="write JSON, a line for each game")


def run(args: argparse.Namespace) -> int:
    as_effort(args.effort)  # a bad effort is refused once, and not for each game
    html = Output("--html", args.html) if args.html else None
    svg = Output("--svg", args.svg) if args.svg else None
    check_outputs([each for each in (html, svg) if each], args.file)
    status = SUCCESS
    done: list[ReviewedGame] = []
    for chosen in _games_to_review(args):
        found = review_or_complain(chosen, args)
        if chosen.errors or found is None:
            status = BAD_INPUT
        if found is None:
            continue
        if svg:
            svg.write(found.review.picture())
        if args.json:
            print(json.dumps({"game": found.number, **found.review.as_dict()}))
        else:
            print(f"\n{found.heading}" if done else found.heading)
            _print_moves(found.moves_to_show(good_too=args.all), args.scheme)
            print(*found.closing_lines(), sep="\n")
        if args.html or not args.json:  # JSON alone has no summary, so it need keep nothing
            done.append(found)
    if len(done) > 1 and not args.json:
        _print_summary(done)
    if done and html:
        html.write(page(done, good_too=args.all))
    return status


def _games_to_review(args: argparse.Namespace) -> Iterable[ChosenGame]:
    """Return the games that the flags choose. With ``--svg``, refuse more than one."""
    if not args.svg:
        return chosen_games(args)
    games = list(islice(chosen_games(args), 2))
    if len(games) > 1:
        raise RecordError("a picture is of one game, and the file has more; choose with --game")
    return games


def _print_moves(moves: Sequence[ReviewedMove], scheme: Scheme) -> None:
    """Print a row for each of the ``moves``, with its reasons below it."""
    if not moves:
        return
    header = ("Deal", "Played", "Best", "Wins", "Cost", "Points", "Grade", "Position")
    rows = [_row(move, scheme) for move in moves]
    first_line, *lines = in_columns([header, *rows], "><<>>><<")
    print(first_line)
    for line, move in zip(lines, moves, strict=True):
        print(line)
        for name, why in reasons(move):
            print(f"        {name}: {why}")


def _row(move: ReviewedMove, scheme: Scheme) -> tuple[object, ...]:
    """Return the cells of a move's row. If it was the best, it has no better move and no cost."""
    said = move.as_dict()
    best = cost = points = ""
    if move.grade != "best":
        best = said["best"] or ""
        cost = amount(move.cost, scheme)
        points = f"{move.points_lost:.1f}"
    wins = percent(move.chance)
    return move.deal, said["played"], best, wins, cost, points, move.grade, move.position


def _print_summary(games: Sequence[ReviewedGame]) -> None:
    for summary in summaries_of(games):
        print(f"\n{summary.heading}")
        print_columns(summary.rows, "<>>>>")
        print(*summary.notes, sep="\n")

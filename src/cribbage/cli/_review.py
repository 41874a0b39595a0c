"""Go over recorded games: which moves cost something and why, and how much was luck."""

import argparse
import json
from itertools import islice
from pathlib import Path

from cribbage._columns import in_columns
from cribbage.cli._chosen_games import add_whose_moves, chosen_games, report_on
from cribbage.cli._common import (
    BAD_INPUT,
    SUCCESS,
    add_encoding,
    add_scheme,
    percent,
    print_columns,
)
from cribbage.cli._effort import add_effort
from cribbage.cli._page import page
from cribbage.cli._report import Report, amount, reasons, summary_of
from cribbage.engine import as_effort
from cribbage.errors import RecordError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, or a saved game as .json; - for standard input"
    )
    add_whose_moves(parser)
    parser.add_argument("--all", action="store_true", help="show the good moves too")
    parser.add_argument("--html", metavar="FILE", help="write the review as one web page too")
    parser.add_argument("--svg", metavar="FILE", help="draw the chance of winning into this file")
    add_effort(parser)
    add_scheme(parser, "costs are reckoned in those")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="write JSON, a line for each game")


def run(args: argparse.Namespace) -> int:
    as_effort(args.effort)  # once, and not for each game
    for output in filter(None, (args.html, args.svg)):
        if Path(output).resolve() == Path(args.file).resolve():
            raise RecordError(f"{output} is the file to review; choose another to write")
    games = [*islice(chosen_games(args), 2)] if args.svg else chosen_games(args)
    if isinstance(games, list) and len(games) > 1:
        raise RecordError("a picture is of one game, and the file has more; choose with --game")
    done, status = list[Report](), SUCCESS
    for chosen in games:
        found = report_on(chosen, args)
        if chosen.errors or found is None:
            status = BAD_INPUT
        if found is None:
            continue
        if args.svg:
            found.review.picture().save(args.svg)
        if args.json:
            print(json.dumps({"game": found.number, **found.review.as_dict()}))
        else:
            print(f"\n{found.heading}" if done else found.heading)
            _print_moves(found, every=args.all)
            print(*found.totals(), sep="\n")
        if args.html or not args.json:
            done.append(found)
    if len(done) > 1 and not args.json:
        summary = summary_of(done)
        print(f"\n{summary.heading}")
        print_columns(summary.rows, "<>>>>")
        print(*summary.notes, sep="\n")
    if done and args.html:
        Path(args.html).write_text(page(done, every=args.all), encoding="utf-8")
    return status


def _print_moves(found: Report, *, every: bool) -> None:
    moves = found.moves(every=every)
    if not moves:
        return
    rows: list[tuple[object, ...]] = [
        ("Deal", "Played", "Best", "Wins", "Cost", "Points", "Grade", "Position")
    ]
    for move in moves:
        words, lost = (
            move.as_dict(),
            (amount(move.cost, found.review.scheme), f"{move.points_lost:.1f}"),
        )
        best, cost, points = ("", "", "") if move.grade == "best" else (words["best"] or "", *lost)
        wins = percent(move.chance)
        rows.append(
            (move.deal, words["played"], best, wins, cost, points, move.grade, move.position)
        )
    headings, *lines = in_columns(rows, "><<>>><<")
    print(headings)
    for line, move in zip(lines, moves, strict=True):
        print(line)
        for name, why in reasons(move):
            print(f"        {name}: {why}")

"""Verify the scores claimed in a sheet, or in a record of games."""

import argparse

from cribbage._files import Text, Workbook
from cribbage.cli._check_records import check_records
from cribbage.cli._check_sheet import check_sheet, headers_given
from cribbage.cli._common import add_encoding, add_rules_and_json
from cribbage.cli._input import read_input
from cribbage.errors import RecordError
from cribbage.records import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a sheet or a record; - for standard input")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="WHAT=NAME",
        help="name a sheet's column for the hand, starter, points or crib, as in hand=Blatt",
    )
    add_encoding(parser)
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    headers = headers_given(args.column)
    held = read_input(args)
    if isinstance(held, Game):
        raise RecordError("this is a saved game, with no written scores; try cribbage replay")
    if isinstance(held, Text | Workbook):
        return check_sheet(args, held, headers)
    return check_records(args, held)

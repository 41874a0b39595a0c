"""Verify the scores claimed in a CSV sheet, or in a record of games."""

import argparse

from cribbage.cli._check_records import check_records
from cribbage.cli._check_sheet import check_sheet
from cribbage.cli._common import add_encoding, add_rules_and_json
from cribbage.cli._record_or_sheet import open_record_or_sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a sheet or a .crib record; - for standard input"
    )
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
    with open_record_or_sheet(args.file, args.encoding) as (is_record, lines):
        return check_records(args, lines) if is_record else check_sheet(args, lines)

"""Read a command's input, which may be a save, records or a sheet."""

import argparse
from collections.abc import Iterator

from cribbage._files import Text, Workbook
from cribbage.cli._common import complain, open_input
from cribbage.errors import RecordError
from cribbage.hosting import Game
from cribbage.notation import Games, Reading, games_or_sheet


def read_input(args: argparse.Namespace) -> Game | Iterator[Reading] | Text | Workbook:
    """Return the saved game or the records in ``args.file``; or the file, if it is a sheet."""
    with open_input(args.file) as source:
        file = games_or_sheet(source, args.encoding)
    if not isinstance(file, Games):
        return file
    for note in file.notes:
        complain(f"cribbage {args.command}: {args.file}: {note}")
    return file.held


def games_in(args: argparse.Namespace) -> Game | Iterator[Reading]:
    """Return the saved game or the records in ``args.file``. Refuse a sheet, which has no moves."""
    held = read_input(args)
    if isinstance(held, Text | Workbook):
        raise RecordError(
            f"{args.file} cannot be read as games: it looks like a sheet, since it has rows of "
            "cells before any deal, such as 76-61* 2-3-3-5"
        )
    return held

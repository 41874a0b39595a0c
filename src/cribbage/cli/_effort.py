"""The ``--effort`` flag. It stands apart so that only the commands that take it load the engine."""

import argparse

from cribbage.engine import THOROUGH


def add_effort(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--effort",
        type=int,
        default=THOROUGH,
        metavar="N",
        help=f"how hard to think, as a multiple of the expert's usual effort (default: {THOROUGH})",
    )

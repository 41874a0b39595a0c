"""The command line: arguments in, text out. Only the commands themselves are public."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cribbage import __version__
from cribbage.cli import _check, _discard, _peg, _replay, _score, _simulate
from cribbage.cli._common import BAD_INPUT, printable
from cribbage.errors import CribbageError

_COMMANDS = {
    "score": _score,
    "peg": _peg,
    "check": _check,
    "discard": _discard,
    "replay": _replay,
    "simulate": _simulate,
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports these signals


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parse(argv)
    try:
        status: int = _COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # Or Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (CribbageError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}"
        print(f"cribbage {args.command}: {printable(cause)}", file=sys.stderr)
        return BAD_INPUT
    return status


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    # No abbreviations: a new flag could make an old script's ambiguous.
    parser = _Parser(prog="cribbage", description="Score and play cribbage.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"cribbage {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.__doc__
        module.add_arguments(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    args, extra = parser.parse_known_args(argv)
    if extra and getattr(args, "hand", None):
        parser.error(f"unrecognized arguments: {' '.join(extra)}; put each hand in quotes")
    if extra and ("cards" not in args or any(word.startswith("-") for word in extra)):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if extra:  # cards on both sides of a flag
        args.cards += extra
    return args

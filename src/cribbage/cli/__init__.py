"""The command line: arguments in, text out. Only the commands themselves are public."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import IO, Any, NoReturn

from cribbage import __version__
from cribbage._text import printable
from cribbage.cli import (
    _advise,
    _check,
    _discard,
    _peg,
    _play,
    _quiz,
    _replay,
    _review,
    _score,
    _simulate,
    _standings,
)
from cribbage.cli._common import BAD_INPUT, INTERRUPTED, complain
from cribbage.errors import CribbageError

_COMMANDS = {
    "score": _score,
    "peg": _peg,
    "check": _check,
    "standings": _standings,
    "discard": _discard,
    "advise": _advise,
    "play": _play,
    "quiz": _quiz,
    "review": _review,
    "replay": _replay,
    "simulate": _simulate,
}
_PIPE_CLOSED = 141  # as a shell reports that signal


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse would hide a failure to write

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    name = "cribbage"
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed")
        try:
            args = _parse(argv)
            name += f" {args.command}"
            status: int = _COMMANDS[args.command].run(args)
        finally:
            _flush(sys.stdout)
    except BrokenPipeError:
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except (CribbageError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.strerror:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        complain(f"{name}: {cause}")
        return BAD_INPUT
    return status


def _flush(stream: IO[str]) -> None:
    try:
        stream.flush()
    except OSError:
        # Or Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    # No abbreviations: a new flag could make an old script's ambiguous.
    parser = _Parser(
        prog="cribbage", description="Score, study and play cribbage.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"cribbage {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.__doc__
        module.add_arguments(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    args, extra = parser.parse_known_args(argv)
    if args.command is None and not extra:
        parser.print_help()
        parser.exit()
    if extra and getattr(args, "hand", None):
        parser.error(f"unrecognized arguments: {' '.join(extra)}; put each hand in quotes")
    if extra and ("cards" not in args or any(word.startswith("-") for word in extra)):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if extra:  # cards on both sides of a flag
        args.cards += extra
    return args

"""The command line: arguments in, text out. Only the commands themselves are public.

To add a command, write a module with ``add_arguments`` and ``run``, whose docstring is its help,
and name it in ``_COMMANDS``. Every command loads ``_common.py``, so import nothing slow there. Open
games and sheets with ``_input.py``. For bad input, raise a ``CribbageError``: the user sees its
message, and the exit status is 2.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import IO, Any, NoReturn

from cribbage import __version__
from cribbage._wording import printable
from cribbage.cli._common import BAD_INPUT, INTERRUPTED, complain
from cribbage.errors import CribbageError

# Each command has a module here: score is in _score.py. The module's docstring is its help.
_COMMANDS = (
    "score peg check standings discard advise play quiz review replay simulate engine".split()
)
_PIPE_CLOSED = 141  # as a shell reports SIGPIPE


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
            args = _parse(sys.argv[1:] if argv is None else argv)
            name += f" {args.command}"
            status: int = args.run(args)
        finally:
            _flush(sys.stdout)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (CribbageError, OSError) as error:
        if _is_a_closed_pipe(error):
            return _PIPE_CLOSED
        complain(f"{name}: {_cause(error)}")
        return BAD_INPUT
    return status


def _cause(error: Exception) -> str:
    """Return an error's message, without the number that an ``OSError`` puts first."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def _is_a_closed_pipe(error: Exception) -> bool:
    """Say whether the error means that the reader of our output has gone, as ``head`` does."""
    # Windows gives EINVAL for a closed pipe and for a bad path. Only the path has a filename.
    if not isinstance(error, OSError) or error.filename:
        return False
    return isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL


def _flush(stream: IO[str]) -> None:
    try:
        stream.flush()
    except OSError:
        # Send what is left to the null device, or Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    """Return the parsed arguments, with the command's own function as ``run``."""
    # Flags cannot be abbreviated: a new flag could make an old script's abbreviation ambiguous.
    parser = _Parser(
        prog="cribbage", description="Score, study and play cribbage.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"cribbage {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in _commands_needed(argv):
        module = import_module(f"cribbage.cli._{name}")
        about = module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    args, extra = parser.parse_known_args(argv)
    if args.command is None and not extra:
        parser.print_help()
        parser.exit()
    if extra:
        _take_as_cards(extra, args, parser)
    return args


def _take_as_cards(extra: list[str], args: argparse.Namespace, parser: _Parser) -> None:
    """Add the words that argparse left over to ``args.cards``, or exit if they cannot be cards.

    They are left over when there are cards on both sides of a flag.
    """
    refusal = f"unrecognized arguments: {' '.join(extra)}"
    if getattr(args, "hand", None):
        parser.error(f"{refusal}; put each hand in quotes")
    if "cards" not in args or any(word.startswith("-") for word in extra):
        parser.error(refusal)
    args.cards += extra


def _commands_needed(argv: Sequence[str]) -> Sequence[str]:
    """Return the commands to load, which is slow: the one named, or else all, to list them."""
    first = argv[0] if argv else None
    if first == "--version":
        return []
    return [first] if first in _COMMANDS else _COMMANDS

"""Arguments and output that several commands share."""

import argparse
import re
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import IO

from cribbage._wording import in_columns, printable, quoted
from cribbage.errors import RecordError, RulesError
from cribbage.hosting import MAX_BYTES, loads
from cribbage.rules import PRESETS, STANDARD, Rules, as_scheme, read_rules

SUCCESS, WRONG_SCORE, BAD_INPUT = 0, 1, 2
INTERRUPTED = 130  # as a shell reports Ctrl-C


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        metavar="TEXT",
        help=f"one of {', '.join(PRESETS)}, with any changes, as in "
        "'five-card target=91 muggins'; or a .json file of saved rules (default: standard)",
    )


def add_rules_and_json(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument("--json", action="store_true", help="write JSON")


def rules_of(args: argparse.Namespace) -> Rules:
    """Return the rules that ``--rules`` gives, in words or as a file; or the standard ones."""
    if args.rules is None:
        return STANDARD
    if args.rules.lower().endswith(".json"):
        try:
            with open(args.rules, "rb") as file:
                return loads(file.read(MAX_BYTES + 1), Rules)
        except RecordError as error:
            raise RecordError(f"{args.rules}: {error}") from None
    return read_rules(args.rules)


def exit_status(*, unreadable: bool, wrong: bool) -> int:
    """Return the status of a command that checks scores. Unreadable input comes first."""
    if unreadable:
        return BAD_INPUT
    return WRONG_SCORE if wrong else SUCCESS


def require_stdin() -> None:
    if sys.stdin is None:
        raise OSError("standard input is closed")


def open_input(path: str) -> AbstractContextManager[IO[bytes]]:
    """Open a file for reading as bytes. The path ``-`` is standard input, which is left open."""
    if path == "-":
        require_stdin()
        return nullcontext(sys.stdin.buffer)
    return open(path, "rb")


def complain(message: str) -> None:
    """Write one line to standard error, after all the output so far."""
    if sys.stdout is not None:
        sys.stdout.flush()
    if sys.stderr is not None:
        with suppress(OSError):  # there is nowhere left to say so
            print(printable(message), file=sys.stderr)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the file's encoding, such as cp1251 (default: find it, of utf-8, utf-16 and cp1252)",
    )


def add_scheme(parser: argparse.ArgumentParser, use: str) -> None:
    """Add ``--scheme``. ``use`` says, for the help, what this command does with game points."""
    parser.add_argument(
        "--scheme",
        type=read_scheme,
        metavar="2,3,3",
        help=f"what a win, a skunk and a double skunk are worth; {use} (default: play to win)",
    )


def read_scheme(text: str) -> tuple[int, ...]:
    """Read the value of ``--scheme``: numbers with commas, hyphens or spaces between them."""
    if not re.fullmatch(r"\s*[0-9]{1,5}(\s*[-,\s]\s*[0-9]{1,5})*\s*", text):
        raise argparse.ArgumentTypeError(f"write three numbers, as in 2,3,3, not {quoted(text)}")
    try:
        return as_scheme(list(map(int, re.findall("[0-9]+", text))))
    except RulesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def percent(chance: float | None) -> str:
    """Return a chance as a percentage, or a dash for None. Only a certainty is 0% or 100%."""
    if chance is None:
        return "-"
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return f"{chance:.1%}" if chance < 0.9995 else ">99.9%"


def with_hint(text: str, hint: str | None) -> str:
    """Return ``text``, which is about a wrong claim, with any ``hint`` on a line below it."""
    return f"{text}\n    Hint: {hint}." if hint else text


def print_columns(rows: Sequence[Sequence[object]], align: str) -> None:
    """Print ``rows`` in columns. ``align`` has a ``<`` (left) or ``>`` (right) for each column."""
    for line in in_columns(rows, align):
        print(line)

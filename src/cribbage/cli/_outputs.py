"""The files that ``cribbage review`` writes, and the files that it will not write over."""

import os
import re
import sys
from contextlib import suppress
from typing import NamedTuple

from cribbage._files import replace_file
from cribbage.errors import RecordError

# How each kind of output begins, in every release.
_BEGINNINGS = {
    "--html": rb'(?s)<!doctype html>\s+<html lang="en">.*</style>\s+<title>Cribbage review</title>',
    "--svg": rb'<svg [^>]* role="img"[^>]*><title>(The chance of winning|Game points) went from ',
}
_BYTES_TO_TELL_BY = 10_000


class Output(NamedTuple):
    """A file to be written, with the flag that names it."""

    flag: str
    path: str

    def write(self, text: str) -> None:
        self.check_it_is_ours()  # again, since a long review may have gone by
        replace_file(self.path, text.encode())

    def check_it_is_ours(self) -> None:
        """Raise if the file has anything in it but an earlier output of this flag."""
        if not os.path.isfile(self.path):
            return
        with open(self.path, "rb") as file:
            beginning = file.read(_BYTES_TO_TELL_BY)
        if beginning and not re.match(_BEGINNINGS[self.flag], beginning):
            raise RecordError(
                f"{self.flag} would write over {self.path}, which is not an earlier output of "
                f"{self.flag}; choose another file to write"
            )


def check_outputs(outputs: list[Output], source: str) -> None:
    """Raise if writing the ``outputs`` would harm the ``source``, each other, or any other file."""
    for output in outputs:
        if _is_the_input(output.path, source):
            raise RecordError(f"{output.path} is the file to review; choose another to write")
        output.check_it_is_ours()
    if len(outputs) > 1 and _are_one_file(*[output.path for output in outputs]):
        raise RecordError("--html and --svg name the same file; give each its own")


def _is_the_input(path: str, source: str) -> bool:
    if source != "-":
        return _are_one_file(path, source)
    with suppress(OSError, AttributeError):  # there may be no such file, or no standard input
        return os.path.isfile(path) and os.path.samestat(
            os.stat(path), os.fstat(sys.stdin.fileno())
        )
    return False


def _are_one_file(one: str, other: str) -> bool:
    """Say whether two paths lead to one file by any links, or would once it is made."""
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)

"""Read a file whole, as text; and write one whole or not at all."""

import io
import math
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple, TypeAlias

from cribbage._checks import class_of
from cribbage._wording import quoted
from cribbage.errors import RecordError

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

MAX_BYTES = 200_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is taken
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and how .xls does
_ADVICE = "save it as UTF-8, or name its encoding with --encoding"


class Text(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()  # on how it was decoded


class Workbook(NamedTuple):
    data: bytes


def read_file(source: Source, encoding: str | None) -> Text | Workbook:
    """Return all that is in a path or an open file. With no ``encoding``, find which it has."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return read_file(file, encoding)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {class_of(source)}")
    try:
        data = _all_of(source)
        if isinstance(data, bytes) and data.startswith(_WORKBOOKS):
            return Workbook(data)
        text, notes = Text(data) if isinstance(data, str) else _decoded(data, encoding)
    except UnicodeError as error:
        raise RecordError(f"the file does not decode ({error}); {_ADVICE}") from None
    if "\0" in text:
        raise RecordError(f"the file has null characters, so it is not plain text; {_ADVICE}")
    return Text(text, notes)


def lines_in(text: str) -> Iterator[str]:
    """Yield each line with its ending. Unlike ``splitlines``, only CR and LF end a line."""
    return (line[0] for line in re.finditer(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+", text))


def _all_of(file: IO[Any]) -> str | bytes:
    pieces, size = [file.read(0)], 0
    while piece := file.read(2**20):
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_BYTES:
            raise RecordError(f"a file is limited to {MAX_BYTES // 10**6} MB")
    return "".join(pieces) if isinstance(pieces[0], str) else b"".join(pieces)


def _decoded(data: bytes, encoding: str | None) -> Text:
    if encoding is not None:
        try:
            return Text(io.TextIOWrapper(io.BytesIO(data), encoding, newline="").read())
        except LookupError:
            raise RecordError(f"there is no text encoding {quoted(encoding)}") from None
    from charset_normalizer import from_bytes

    # Names and figures are not prose, so how much a reading looks like prose must not count.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    best = min(fitting, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if best is None:
        raise RecordError(f"the file is not text in UTF-8, UTF-16 or cp1252; {_ADVICE}")
    name = best.encoding.replace("_", "-")
    return Text(str(best), () if name == "utf-8" else (f"not UTF-8, so it was read as {name}",))


if sys.platform == "win32":
    import time

    def _lock(folder: str) -> int:
        """Wait to make a file that Windows deletes when it is closed, and return its descriptor."""
        path = os.path.join(folder, ".cribbage.lock")
        flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
        for _ in range(500):
            with suppress(FileExistsError, PermissionError):
                return os.open(path, flags)
            time.sleep(0.01)
        return os.open(path, flags)

else:
    import fcntl

    def _lock(folder: str) -> int:
        """Wait for a folder's lock, and return the file descriptor that holds it."""
        handle = os.open(folder, os.O_RDONLY)
        fcntl.flock(handle, fcntl.LOCK_EX)
        return handle


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Make ``data`` the contents of a file. If that fails, the old file is as it was.

    A symbolic link is followed, and the file keeps its permissions.
    """
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # such as /dev/null, which must not be replaced
                device.write(data)
        else:
            _write_and_rename(os.path.realpath(path), data)
    except OSError as error:  # name the user's file, and not the temporary one
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _write_and_rename(path: str, data: bytes) -> None:
    mode = None
    with suppress(FileNotFoundError), open(path, "r+b") as old:  # raises if it is read-only
        mode = stat.S_IMODE(os.fstat(old.fileno()).st_mode)
    temporary = os.path.join(os.path.dirname(path), f".cribbage-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.remove(temporary)
        raise


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep our other processes waiting, while this one reads a file and then replaces it.

    The lock is on the folder, since the file itself is replaced. It ends if the process is killed.
    """
    handle = _lock(os.path.dirname(os.path.realpath(path)))
    try:
        yield
    finally:
        os.close(handle)

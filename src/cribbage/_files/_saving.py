"""Write a file whole or not at all, and take turns with other processes that write it."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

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

"""Run another program that answers each line with a line, and see that it never outlives us."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.util import Finalize
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import TIMEOUT_MAX, Thread
from typing import IO, NoReturn

from cribbage._checks import printable
from cribbage.errors import CribbageError

_LONGEST_ANSWER = 10_000  # bytes
_STDERR_KEPT = 10_000  # bytes, from the end of its standard error
_STDERR_QUOTED = 300  # characters of that, in an error's message
_SECONDS_TO_END = 1  # to wait for the exit status and last words of a program that has failed
# The guard is a tiny process in one process group with the program and its children. Its input
# closes when our process ends, even by SIGKILL, and it then kills the whole group.
_GUARD = "import os; os.read(0, 1); os.killpg(0, 9)"


class ProgramError(CribbageError):
    """The program of a :class:`ProgramPlayer` did not start, or gave no legal move in time."""


class RunningProgram:
    """A started program. It ends at ``close``, at a fault, or when this object is dropped.

    It has ``seconds`` for each answer, and as long to end once its input is closed.
    """

    def __init__(self, command: Sequence[str], seconds: float, *, show_stderr: bool) -> None:
        self._seconds = min(seconds, TIMEOUT_MAX)
        self._process, self._guard = _start(command, show_stderr)
        self._questions, self._answers = SimpleQueue[bytes](), SimpleQueue[bytes]()
        self._last_words = bytearray()
        # A pipe can block for ever, so only these threads touch the pipes.
        Thread(
            target=_relay, args=(self._process, self._questions, self._answers), daemon=True
        ).start()
        self._listener = Thread(
            target=_keep_last_words, args=(self._process.stderr, self._last_words), daemon=True
        )
        self._listener.start()
        # Unlike weakref.finalize, this also runs as a pool's worker ends, and never in a fork.
        self.close = Finalize(
            self,
            _close,
            (self._process, self._guard, self._questions, self._seconds),
            exitpriority=0,
        )

    def ask(self, line: str) -> bytes:
        """Send ``line``, and return the line that comes back in time, or else fail."""
        self._questions.put(line.encode() + b"\n")
        try:
            answer = self._answers.get(timeout=self._seconds)
        except Empty:
            self.fail(f"did not write and flush a whole line within {self._seconds:g} s")
        if not answer:
            self.fail(f"{self._how_it_ended()} before it answered")
        if len(answer) > _LONGEST_ANSWER:
            self.fail(f"wrote a line of over {_LONGEST_ANSWER:,} bytes")
        return answer

    def fail(self, what_it_did: str) -> NoReturn:
        """Kill the program, and raise an error that says why."""
        self.kill()
        self._listener.join(_SECONDS_TO_END)
        message = f"the program {what_it_did}"
        stderr = _without_the_stack(self._last_words.decode(errors="replace"))
        if stderr:
            message += f"; its standard error ends: {stderr[-_STDERR_QUOTED:]}"
        raise ProgramError(printable(message)) from None

    def kill(self) -> None:
        """End the program without giving it time to finish."""
        self._process.kill()
        self.close()

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_END)
        except TimeoutExpired:
            return "closed its output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def _start(command: Sequence[str], show_stderr: bool) -> tuple[Popen[bytes], Popen[bytes] | None]:
    """Start a program, and return its process and its guard's. On Windows there is no guard."""
    guard = None
    if sys.platform != "win32":
        python = [sys.executable, "-I", "-S", "-c", _GUARD]
        guard = Popen(python, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
    try:
        process = Popen(
            command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=None if show_stderr else PIPE,
            process_group=guard.pid if guard else None,
        )
    except (OSError, ValueError) as error:
        _kill_group(guard)
        raise ProgramError(f"the program did not start: {error}") from None
    return process, guard


def _relay(
    process: Popen[bytes], questions: SimpleQueue[bytes], answers: SimpleQueue[bytes]
) -> None:
    """Write each of the ``questions`` to the program, and put its next line in ``answers``.

    An empty question closes the pipes.
    """
    assert process.stdin is not None
    assert process.stdout is not None
    # A program that has ended can't be written to, but what it wrote first may say why.
    with suppress(OSError), process.stdout, process.stdin:
        while question := questions.get():
            with suppress(OSError):
                process.stdin.write(question)
                process.stdin.flush()
            answers.put(process.stdout.readline(_LONGEST_ANSWER + 1))


def _keep_last_words(stderr: IO[bytes] | None, last_words: bytearray) -> None:
    """Read ``stderr`` until it closes, and keep the end of it in ``last_words``."""
    if stderr is not None:
        with stderr:
            while more := os.read(stderr.fileno(), 65536):
                last_words[:] = (last_words + more)[-_STDERR_KEPT:]


def _without_the_stack(stderr: str) -> str:
    """Return the unindented lines as one. Most languages indent the frames of a stack trace."""
    return " ".join(line for line in stderr.splitlines() if line and not line[0].isspace())


def _close(
    process: Popen[bytes], guard: Popen[bytes] | None, questions: SimpleQueue[bytes], seconds: float
) -> None:
    """Close the program's input, give it ``seconds`` to end, and kill whatever is left."""
    try:
        questions.put(b"")  # an empty question tells the thread that relays them to close the pipes
        with suppress(TimeoutExpired):
            process.wait(seconds)
    finally:
        process.kill()
        _kill_group(guard)
        process.wait()


def _kill_group(guard: Popen[bytes] | None) -> None:
    """Kill the process group that ``guard`` leads, with the program and its children."""
    if guard:
        # Leaving the block closes the guard's pipe, and waits for it.
        with guard, suppress(ProcessLookupError, PermissionError):
            os.killpg(guard.pid, signal.SIGKILL)

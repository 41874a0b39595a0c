"""A player that is another program, in any language, which must never outlive us."""

import json
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from multiprocessing.util import Finalize, register_after_fork
from numbers import Real
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from textwrap import shorten
from threading import TIMEOUT_MAX, Thread
from typing import IO, Any, NoReturn, Self, final
from weakref import WeakValueDictionary

import attrs

from cribbage._checks import as_flag, class_of, in_order
from cribbage._wording import printable, quoted
from cribbage.errors import CribbageError, RecordError, RulesError
from cribbage.game import PlayerAction, View, seat_to_act
from cribbage.hosting import loads, shape_of
from cribbage.rules import MAX_PLAYERS

_LONGEST_ANSWER = 10_000  # bytes
_STDERR_KEPT = 10_000  # bytes, from the end of its standard error
_STDERR_QUOTED = 300  # characters of that, in an error's message
_SECONDS_TO_END = 1  # to wait for the exit status and last words of a program that has failed
# The guard is a tiny process in one process group with the program and its children. Its input
# closes when our process ends, even by SIGKILL, and it then kills the whole group.
_GUARD = "import os; os.read(0, 1); os.killpg(0, 9)"

SECONDS_A_MOVE = 10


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
        register_after_fork(self, RunningProgram._leave_to_the_parent)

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

    def _leave_to_the_parent(self) -> None:
        """In a fork, let go of the inputs. While it holds them, the parent cannot close them."""
        with open(os.devnull, "wb") as nothing:
            for process in (self._process, self._guard):
                if process and process.stdin and not process.stdin.closed:
                    os.dup2(nothing.fileno(), process.stdin.fileno(), inheritable=False)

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


class _IdlePrograms:
    """One player's running programs that are between moves. Each thread takes one for a move.

    A running program cannot be pickled. So a pickled copy holds only the ``token``, a random name
    for the player, by which all its copies in one process find the same programs.
    """

    def __init__(self, token: bytes) -> None:
        self._token = token
        _BY_TOKEN[token] = self
        # By process, since a fork must not talk to its parent's programs.
        self._by_process = defaultdict[int, list[RunningProgram]](list)

    def take(self) -> RunningProgram | None:
        try:
            return self._by_process[os.getpid()].pop()
        except IndexError:
            return None

    def put_back(self, program: RunningProgram) -> None:
        self._by_process[os.getpid()].append(program)

    def __reduce__(self) -> tuple[object, ...]:
        return _for_a_copy, (self._token,)


@final
@attrs.frozen(init=False)
class ProgramPlayer:
    """A player that asks another program for each move. :doc:`/protocol` says how they talk.

    The program starts when it is first needed. It ends when the player is closed, as at the end of
    a ``with`` block, or at the latest when Python ends. Each worker of an executor starts a program
    of its own. A worker in another process keeps its program until the worker ends, or has been
    sent five newer program players.

    >>> import sys
    >>> from cribbage.players import ProgramPlayer
    >>> with ProgramPlayer([sys.executable, "-m", "cribbage", "engine", "greedy"]) as player:
    ...     player(Game.start(seed=7, dealer=0).view(0))
    Discard(seat=0, cards=Hand('7C 8D'))

    Raises:
        RulesError: The command is empty, or ``seconds`` is not above 0.
        ProgramError: It is asked for a move, and the program gives no legal one in time. The
            program is then killed, and is started again for the next move.
        IllegalActionError: It is called with a view whose seat is not to act.
    """

    command: tuple[str, ...]
    """The program and its arguments. They are never passed to a shell."""
    seconds: float
    """The time allowed for each move, and for the program to end once it is closed. The first move
    includes the program's start."""
    show_stderr: bool
    """Whether its standard error goes to ours. If not, an error quotes the end of it."""
    _idle: "_IdlePrograms" = attrs.field(
        init=False, eq=False, repr=False, factory=lambda: _IdlePrograms(os.urandom(16))
    )

    def __init__(
        self,
        command: Iterable[str | os.PathLike[str]],
        *,
        seconds: float = SECONDS_A_MOVE,
        show_stderr: bool = False,
    ) -> None:
        self.__attrs_init__(
            _as_command(command), _as_seconds(seconds), as_flag(show_stderr, "show_stderr")
        )

    def __call__(self, view: View) -> PlayerAction:
        seat_to_act(view)  # raises if it is not this seat's turn
        program = self._idle.take() or RunningProgram(
            self.command, self.seconds, show_stderr=self.show_stderr
        )
        try:
            move = _move_from(program, view)
        except BaseException:  # even Ctrl-C, or its late answer would pass for the next move
            program.kill()
            raise
        self._idle.put_back(program)
        return move

    def close(self) -> None:
        """End the program, if it is running. Another move would start it again."""
        while program := self._idle.take():
            program.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _move_from(program: RunningProgram, view: View) -> PlayerAction:
    """Send the program a view, and return the legal move that it gives in time."""
    # This is no save, and the check that it would load would take most of a move's time.
    answer = program.ask(json.dumps(shape_of(View, checked=False).write(view))).strip()
    try:
        move = loads(answer, PlayerAction)
    except RecordError as error:
        text = quoted(answer.decode(errors="replace"))
        program.fail(f"wrote {text}, but each line of its output must be one whole move: {error}")
    if move not in view.legal_actions:
        legal = shorten(", ".join(map(str, view.legal_actions)), 80, placeholder=" ...")
        program.fail(
            f"chose '{move}' for seat {move.seat}, but the moves of seat {view.seat} are {legal}"
        )
    return move


def _as_command(command: Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    if isinstance(command, str | bytes):
        raise TypeError('a command is a list of arguments, as in ["./engine"], not one string')
    words = tuple(map(os.fsdecode, in_order(command, "command")))
    if not words:
        raise RulesError("the command is empty")
    return words


def _as_seconds(seconds: Any) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"seconds must be a number, not {class_of(seconds)}")
    if not float(seconds) > 0:  # which refuses NaN too
        raise RulesError(f"seconds must be above 0, not {seconds}")
    return float(seconds)


_BY_TOKEN = WeakValueDictionary[bytes, _IdlePrograms]()

# A worker gets a new copy of the player with each task, and should start the program only once.
# So this cache keeps alive the programs of as many players as one game can have.
_kept_between_tasks = lru_cache(maxsize=MAX_PLAYERS)(_IdlePrograms)


def _for_a_copy(token: bytes) -> _IdlePrograms:
    """Return the programs that all copies of one player share in this process."""
    return _BY_TOKEN.get(token) or _kept_between_tasks(token)

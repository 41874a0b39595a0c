"""A player that is another program, in any language."""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from numbers import Real
from textwrap import shorten
from typing import Any, Self, final
from weakref import WeakValueDictionary

import attrs

from cribbage._checks import as_flag, in_order, quoted
from cribbage.errors import RecordError, RulesError
from cribbage.game import PlayerAction, View, seat_to_act
from cribbage.players._running import RunningProgram
from cribbage.records import dumps, loads
from cribbage.rules import MAX_PLAYERS

SECONDS_A_MOVE = 10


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
    answer = program.ask(dumps(view)).strip()
    try:
        move: PlayerAction = loads(answer, PlayerAction)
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
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not float(seconds) > 0:  # which refuses NaN too
        raise RulesError(f"seconds must be above 0, not {seconds}")
    return float(seconds)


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


_BY_TOKEN = WeakValueDictionary[bytes, _IdlePrograms]()
# A worker gets a new copy of the player with each task, and should start the program only once.
# So this cache keeps alive the programs of as many players as one game can have.
_kept_between_tasks = lru_cache(maxsize=MAX_PLAYERS)(_IdlePrograms)


def _for_a_copy(token: bytes) -> _IdlePrograms:
    """Return the programs that all copies of one player share in this process."""
    return _BY_TOKEN.get(token) or _kept_between_tasks(token)

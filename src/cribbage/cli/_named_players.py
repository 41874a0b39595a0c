"""Find the player that a word on the command line names."""

import os
import pkgutil
import shlex
import sys
from importlib.machinery import PathFinder

from cribbage._wording import quoted
from cribbage.errors import RulesError
from cribbage.players import (
    SECONDS_A_MOVE,
    ExpertPlayer,
    GreedyPlayer,
    LevelPlayer,
    Player,
    ProgramPlayer,
    RandomPlayer,
)

NAMES = "expert, greedy, random, level1 to level5, your own module:name, or cmd:./program"


def named_player(
    name: str,
    seed: int,
    scheme: tuple[int, ...] | None,
    *,
    seconds: float = SECONDS_A_MOVE,
    show_stderr: bool = False,
) -> Player:
    """Return the player that ``name`` stands for, in one of the forms in ``NAMES``.

    ``seed`` is for the random player and the levels, ``scheme`` for the expert, and ``seconds`` and
    ``show_stderr`` for a program.
    """
    ours: dict[str, Player] = {
        "expert": ExpertPlayer(scheme),
        "greedy": GreedyPlayer(),
        "random": RandomPlayer(seed),
        **{f"level{level}": LevelPlayer(level, seed) for level in range(1, 6)},
    }
    if name.lower() in ours:
        return ours[name.lower()]
    if name.startswith("cmd:"):
        command = split_command(name.removeprefix("cmd:"))
        return ProgramPlayer(command, seconds=seconds, show_stderr=show_stderr)
    if ":" not in name:
        raise RulesError(f"there is no player {quoted(name)}; use {NAMES}")
    return _imported(name)


def _imported(name: str) -> Player:
    """Import the player named as ``module:name``. If it is a class, return an instance."""
    sys.path.insert(0, os.getcwd())  # as under python -m
    _check_the_name_is_free(name.partition(":")[0].partition(".")[0])
    try:
        found = pkgutil.resolve_name(name)
        player: Player = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise RulesError(
            f"cannot load the player {quoted(name)}: {type(error).__name__}: {error}"
        ) from error
    if not callable(player):
        raise RulesError(f"the player {quoted(name)} cannot be called")
    return player


def _check_the_name_is_free(module: str) -> None:
    """Raise if the user's module would be passed over, for a loaded one of the same name."""
    theirs = PathFinder.find_spec(module, [os.getcwd()])
    loaded = sys.modules.get(module)
    if theirs and theirs.origin and loaded and getattr(loaded, "__file__", None) != theirs.origin:
        raise RulesError(f"rename {theirs.origin}: Python has already loaded another {module}")


def split_command(text: str) -> list[str]:
    """Split a command into its arguments, as a shell would."""
    try:
        # On Windows a backslash is part of a path, and escapes nothing.
        return shlex.split(text.replace("\\", "\\\\") if os.sep == "\\" else text)
    except ValueError as error:
        raise RulesError(f"cannot read the command {quoted(text)}: {error}") from None

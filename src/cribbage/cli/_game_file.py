"""The file in which ``cribbage play`` keeps its games."""

import os
from pathlib import Path

from cribbage._files import numbered_lines
from cribbage.errors import RecordError
from cribbage.notation import Record
from cribbage.notation._files import read_games
from cribbage.records import Game


def _last_record(path: str) -> Record | None:
    """Return the last game in a file, or None if it has none. Raise if any game is unreadable."""
    last = None
    with numbered_lines(path, "utf-8") as lines:
        for reading in read_games(lines):
            error = reading.errors[0] if reading.errors else reading.empty
            if error:
                raise RecordError(f"{path} cannot be read as a file of games: {error}")
            last = reading.record
    return last


def check_has_only_games(path: str) -> None:
    """Raise if the file exists and has anything but games, since adding one could spoil it."""
    if Path(path).is_file():
        _last_record(path)


def check_writable(path: str) -> None:
    """Raise if the file cannot be written, so that nobody plays a game that cannot be kept."""
    open(path, "ab").close()


def unfinished_game(path: str) -> Game:
    """Return the last game in a file, or raise if it cannot be resumed."""
    record = _last_record(path)
    if record is None:
        raise RecordError(f"{path} has no game to resume")
    game = record.game()
    if game.state.outcome or record.winner is not None:
        raise RecordError(f"the last game in {path} is over")
    if game.state.scores != record.scores:
        raise RecordError(f"the last game in {path} has scores that its cards do not give")
    return game


def save(path: str, game: Game, *, in_place_of: Game | None) -> None:
    """Write ``game`` at the end of a file.

    ``in_place_of`` is the same game as it was when resumed. If the file still ends with that, just
    as it was written, it is overwritten. A game that was edited by hand is left alone.
    """
    if in_place_of:
        old, contents = _as_bytes(in_place_of), Path(path).read_bytes()
        if contents.endswith(old):
            with open(path, "r+b") as file:
                file.seek(len(contents) - len(old))
                file.write(_as_bytes(game))
                file.truncate()
            return
    with open(path, "a", encoding="utf-8") as file:
        blank_line = "\n" if file.tell() else ""  # between this game and the one before
        file.write(f"{blank_line}{Record.of(game)}")


def _as_bytes(game: Game) -> bytes:
    """Return a game's record as it stands in a file, with this system's line endings."""
    return str(Record.of(game)).replace("\n", os.linesep).encode()

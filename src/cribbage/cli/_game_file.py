"""The file in which ``cribbage play`` keeps its games."""

import os
from pathlib import Path

from cribbage._text import numbered_lines
from cribbage.errors import RecordError
from cribbage.notation import Record
from cribbage.notation._files import read_games
from cribbage.records import Game


def last_record(path: str) -> Record | None:
    """Return the last game of a file, once it is known that all of the file can be read."""
    last = None
    with numbered_lines(path, "utf-8") as lines:
        for reading in read_games(lines):
            if error := next(iter(reading.errors), reading.empty):
                raise RecordError(f"{path} cannot be read as a file of games: {error}")
            last = reading.record
    return last


def check_writable(path: str) -> None:
    """Raise now, so that nobody plays a game that cannot be kept."""
    if Path(path).is_file():
        last_record(path)
    open(path, "ab").close()


def unfinished_game(path: str) -> Game:
    record = last_record(path)
    if record is None:
        raise RecordError(f"{path} has no game to resume")
    game = record.game()
    if game.state.outcome or record.winner is not None:
        raise RecordError(f"the last game in {path} is over")
    if game.state.scores != record.scores:
        raise RecordError(f"the last game in {path} has scores that its cards do not give")
    return game


def save(path: str, game: Game, *, in_place_of: Game | None) -> None:
    """Add a game to a file. It replaces an earlier stage of itself, unless that was edited."""
    old = _as_bytes(in_place_of) if in_place_of else b""
    if old and (kept := Path(path).read_bytes()).endswith(old):
        with open(path, "r+b") as file:
            file.seek(len(kept) - len(old))
            file.write(_as_bytes(game))
            file.truncate()
    else:
        with open(path, "a", encoding="utf-8") as file:
            file.write(f"\n{Record.of(game)}" if file.tell() else str(Record.of(game)))


def _as_bytes(game: Game) -> bytes:
    return str(Record.of(game)).replace("\n", os.linesep).encode()

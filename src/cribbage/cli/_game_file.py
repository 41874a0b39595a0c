"""The file in which ``cribbage play`` keeps its games."""

import os
from pathlib import Path

from cribbage._files import locked, replace_file
from cribbage.errors import RecordError
from cribbage.notation import Games, Record, games_or_sheet, with_record
from cribbage.records import Game


class GameFile:
    """One game's place in a file of records, which other games may be using at the same time."""

    def __init__(self, path: str) -> None:
        """Raise if the file has anything but records, since adding one could spoil it."""
        if path == "-":
            raise RecordError("give the file by its name, since the moves come from standard input")
        self.path = path
        self._last = _last_record(path) if os.path.isfile(path) and os.path.getsize(path) else None
        self._saved: Record | None = None  # our game, as the file has it

    def resume(self) -> Game:
        """Return the file's last game, whose place later saves take. Raise if it cannot go on."""
        record, path = self._last, self.path
        if record is None:
            os.stat(path)  # which says so if there is no such file
            raise RecordError(f"{path} has no game to resume")
        game = record.game()
        if game.state.outcome or record.winner is not None:
            raise RecordError(f"the last game in {path} is over")
        if game.state.scores != record.scores:
            raise RecordError(f"the last game in {path} has scores that its cards do not give")
        open(path, "r+b").close()  # so that nobody plays a move that cannot be kept
        self._saved = Record.of(game)
        return game

    def save(self, game: Game) -> None:
        """Bring the game up to date in the file. If that fails, print its record and raise."""
        record = Record.of(game)
        if record == self._saved:
            return
        try:
            with locked(self.path):
                old = Path(self.path).read_bytes() if os.path.isfile(self.path) else b""
                text = with_record(old.decode(errors="surrogateescape"), record, self._saved)
                replace_file(self.path, text.encode(errors="surrogateescape"))
        except OSError as error:
            cause = f"cannot write {self.path}: {error.strerror or error}"
            if self._saved is None:  # no move has been made
                raise RecordError(f"{cause}. The file is untouched") from None
            print(f"\n{record}")
            raise RecordError(
                f"{cause}. The file is untouched. To go on, copy the record above into another file"
            ) from None
        self._saved = record


def _last_record(path: str) -> Record | None:
    """Return the last game in a file, or None if it has none. Raise if any game is unreadable."""
    refusal, last = f"{path} cannot be read as a file of records", None
    try:
        file = games_or_sheet(path, None)
    except RecordError as error:
        raise RecordError(f"{refusal}: {error}") from None
    if not isinstance(file, Games):
        raise RecordError(f"{refusal}: it looks like a sheet")
    if isinstance(file.held, Game):
        raise RecordError(f"{refusal}: it is a game in JSON")
    if file.notes:  # so what we add would be in another encoding
        raise RecordError(f"{refusal} to add to: it is not UTF-8; save it as that")
    for reading in file.held:
        if reading.faults:
            raise RecordError(f"{refusal}: {reading.faults[0]}")
        last = reading.record
    return last

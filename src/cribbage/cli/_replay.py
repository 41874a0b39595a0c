"""Tell a saved game, or the games of a record, move by move."""

import argparse

from cribbage._wording import counted, printable
from cribbage.cli._common import BAD_INPUT, SUCCESS, add_encoding, complain
from cribbage.cli._input import games_in
from cribbage.errors import RecordError
from cribbage.game import Phase, table_talk
from cribbage.hosting import Game
from cribbage.notation import Reading, names_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a saved game, or a record; - for standard input"
    )
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    held = games_in(args)
    if isinstance(held, Game):
        _tell(held)
        return SUCCESS
    told = [_tell_record(number, game) for number, game in enumerate(held, 1)]
    if not told:
        raise RecordError("the file has no games")
    return SUCCESS if all(told) else BAD_INPUT


def _tell_record(number: int, reading: Reading) -> bool:
    """Print game ``number`` of a file, or else say why not. Return whether it was printed."""
    try:
        record = reading.whole()
        game = record.game()
    except RecordError as error:
        complain(f"cribbage replay: {error}")
        return False
    if number > 1:
        print(f"\nGame {number}")
    _tell(game)
    if record.miscounts and not game.rules.muggins:
        wrong = counted(len(record.miscounts), "miscount")
        print(f"These are the right counts. The record has {wrong} that cribbage check will list.")
    return True


def _tell(game: Game) -> None:
    """Print a game as its players would say it, with the score after each deal."""
    names = list(map(printable, names_of(game))) or None
    for state, events in game.replay():
        for line in table_talk(events, names, rules=game.rules):
            print(line)
        if state.phase is Phase.DEAL and state.deal_number > 1:
            print(f"The score is {_score(state.scores)}\n")
    if game.state.outcome is None:
        print(f"The game is unfinished, at {_score(game.state.scores)}")


def _score(scores: tuple[int, ...]) -> str:
    return " to ".join(map(str, scores))

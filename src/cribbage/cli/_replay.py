"""Tell a saved game in table talk."""

import argparse

from cribbage.cli._common import SUCCESS, load_file, printable
from cribbage.game import Phase, table_talk
from cribbage.notation.internal import names_in
from cribbage.records import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game; - for standard input")


def run(args: argparse.Namespace) -> int:
    game = load_file(args.file, Game)
    names = _names(game)
    for state, events in game.replay():
        for line in table_talk(events, names, rules=game.state.rules):
            print(line)
        if state.phase is Phase.DEAL and state.deal_number > 1:
            print(f"The score is {_score(state.scores)}\n")
    if game.state.outcome is None:
        print(f"The game is unfinished, at {_score(game.state.scores)}")
    return SUCCESS


def _names(game: Game) -> list[str] | None:
    names = names_in(game.metadata, game.state.rules.players)
    return names and list(map(printable, names))


def _score(scores: tuple[int, ...]) -> str:
    return " to ".join(map(str, scores))

"""Give each move in a position its chance of winning, best first."""

import argparse
import json
from collections.abc import Sequence

from cribbage._coaching import against_par
from cribbage._expert import THOROUGH
from cribbage.cli._common import (
    SUCCESS,
    add_rules_and_json,
    add_scheme,
    percent,
    print_columns,
    rules_of,
)
from cribbage.game import Phase
from cribbage.notation import Position, view_in
from cribbage.players import Advice, advise, win_chance

# A skunk gets a column from this chance up. It is about twice the chance in a level game.
_LIKELY_SKUNK = 0.2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="POSITION", help='in quotes, such as "76-61* 2-3-3-5-9-Q"'
    )
    add_effort(parser)
    add_scheme(parser, "rank the moves by game points")
    add_rules_and_json(parser)


def run(args: argparse.Namespace) -> int:
    position = Position(" ".join(args.cards), rules=rules_of(args))
    advice = advise(position, effort=args.effort, scheme=args.scheme)
    chance = advice[0].win_chance if advice else win_chance(position, effort=args.effort)
    if args.json:
        data = {"position": str(position), "scores": position.scores, "win_chance": chance}
        print(json.dumps(data | {"advice": [each.as_dict() for each in advice]}))
        return SUCCESS
    print(scores_in_words(position))
    if advice:
        print_advice(advice, in_game_points=bool(args.scheme))
    else:
        waiting = f"It is not your turn, and your chance is {percent(chance)}."
        print(f"{waiting} {_what_to_add(position)}".rstrip())
    return SUCCESS


def scores_in_words(position: Position) -> str:
    """Return a line with both scores and, where it is known, how they stand against par."""
    ours, theirs = position.scores
    return f"You have {ours}, and they have {theirs}. {against_par(position) or ''}".rstrip()


def _what_to_add(position: Position) -> str:
    """Say what to add to a position so that it becomes our turn; or nothing, after the play."""
    view = view_in(position)
    if view.phase is Phase.DEAL:
        return "Add your cards to ask about a discard."
    if view.phase in (Phase.DISCARD, Phase.CUT):
        return 'Add the cut, or the word "play", to ask about the play.'
    if view.phase is not Phase.PLAY:
        return ""
    if not view.laid:
        return "Add their lead."
    return 'Add their card, or "go" if they could not play; write "go go" if neither of you could.'


def print_advice(advice: Sequence[Advice], *, in_game_points: bool) -> None:
    """Print a row for each move, with its figures and its reason."""
    columns = {"Wins": [percent(each.win_chance) for each in advice]}
    skunks = {
        "Skunks": [each.skunk_chance or 0 for each in advice],
        "Skunked": [each.skunked_chance or 0 for each in advice],
    }
    for name, chances in skunks.items():
        if max(chances) >= _LIKELY_SKUNK:
            columns[name] = list(map(percent, chances))
    if in_game_points and advice[0].game_points is not None:
        columns["Game points"] = [f"{each.game_points:+z.3f}" for each in advice]
    columns["Points"] = [f"{each.points:+z.2f}" for each in advice]
    cells = zip(advice, *columns.values(), strict=True)
    rows = [(each.move, *figures, each.reason) for each, *figures in cells]
    print_columns([("Move", *columns, "Why"), *rows], f"<{'>' * len(columns)}<")
    if advice[0].win_chance is None:
        print("These rules have no table of win chances.")


def add_effort(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--effort",
        type=int,
        default=THOROUGH,
        metavar="N",
        help=f"how hard to think, as a multiple of the expert's usual effort (default: {THOROUGH})",
    )

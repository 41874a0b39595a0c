"""Give each move in a position its chance of winning, best first."""

import argparse
import json
from collections.abc import Sequence

from cribbage.cli._common import (
    SUCCESS,
    add_rules_and_json,
    add_scheme,
    percent,
    print_columns,
    rules_of,
)
from cribbage.cli._effort import add_effort
from cribbage.game import Phase
from cribbage.models import model_for
from cribbage.notation import Position, scores_before, view_in
from cribbage.players import Advice, advise, win_chance
from cribbage.rules import STANDARD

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


# A side that begins a deal on one of these holes is on course for a level finish.
_DEALERS_HOLES = (-8, 18, 44, 70, 96)
_PONES_HOLES = (8, 34, 60, 86, 112)


def against_par(position: Position) -> str | None:
    """Return a sentence on how far each side was from its nearest par hole as the deal began.

    Return None for rules that the holes do not suit, or if the scores before the deal are in doubt.
    """
    rules, scores = position.rules, scores_before(position)
    if not model_for(rules).is_solved or rules.target != STANDARD.target or min(scores) < 0:
        return None
    sides = []
    for seat, (who, score) in enumerate(zip(("you", "they"), scores, strict=True)):
        deals = seat == view_in(position).dealer
        hole = _nearest(score, _DEALERS_HOLES if deals else _PONES_HOLES)
        place = f" (hole {hole})" if hole > 0 else ""
        sides.append(f"{who} are {score - hole:+} as {'dealer' if deals else 'pone'}{place}")
    return f"Against par, {' and '.join(sides)}."


def _nearest(score: int, holes: tuple[int, ...]) -> int:
    return min(holes, key=lambda hole: abs(score - hole))

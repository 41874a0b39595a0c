"""Practise: count hands, choose throws, or retry the moves that cost you most."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

from cribbage._coaching import ERROR_GRADES, judge
from cribbage._expert import Scheme, as_effort
from cribbage._partial import Choice, PartView, as_held, holding_each, read_known
from cribbage.cli._advise import add_effort
from cribbage.cli._common import (
    BAD_INPUT,
    INTERRUPTED,
    SUCCESS,
    add_encoding,
    add_rules,
    add_scheme,
    rules_of,
)
from cribbage.cli._reviewed_game import (
    add_whose_moves,
    chosen_games,
    cost_of,
    reasons,
    review_or_complain,
)
from cribbage.cli._terminal import ask, ask_for_the_score, prompt_for, with_symbols
from cribbage.errors import HandError, RecordError, RulesError
from cribbage.game import Phase, Shown, seed_or_secret
from cribbage.hosting import Game
from cribbage.notation import position_of, view_in
from cribbage.players import GreedyPlayer, ReviewedMove, win_chance
from cribbage.rules import Rules, endless

# Calling a question asks it, after an opening such as "3. ", and returns whether it was got right.
Question = Callable[[str], bool]

_MOST_QUESTIONS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a file of your games, to retry your worst moves"
    )
    parser.add_argument("--discards", action="store_true", help="ask what to throw")
    parser.add_argument(
        "--questions", type=int, default=10, metavar="N", help="how many to ask (default: 10)"
    )
    parser.add_argument("--seed", help="the same seed deals the same cards (default: a new one)")
    add_whose_moves(parser)
    add_effort(parser)
    add_scheme(parser, "judge the answers by game points")
    add_encoding(parser)
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    _check_flags(args)
    seed, status = seed_or_secret(args.seed), SUCCESS
    questions: Iterator[Question]
    if args.file is not None:
        views, status = _worst_positions(args)
        if not views:
            print("There is no error to ask about, among the moves that could be judged.")
            return status
        questions = (partial(_ask_for_a_move, view, args.effort, args.scheme) for view in views)
    elif args.discards:
        deals = _deals(rules_of(args), seed)
        questions = (partial(_ask_for_a_move, view, args.effort, args.scheme) for view in deals)
    else:
        questions = (partial(ask_for_the_score, hand) for hand in _hands(rules_of(args), seed))
    print("Type quit to stop.")
    answers = []
    try:
        for number, question in enumerate(islice(questions, args.questions), 1):
            answers.append(question(f"\n{number}. "))
    except EOFError:
        print()
    except KeyboardInterrupt:
        status = INTERRUPTED
    print(f"\nYou had {sum(answers)} of {len(answers)} right.")
    return status


def _check_flags(args: argparse.Namespace) -> None:
    as_effort(args.effort)
    if not 1 <= args.questions <= _MOST_QUESTIONS:
        raise RulesError(f"--questions must be from 1 to {_MOST_QUESTIONS:,}, not {args.questions}")
    if args.file is None and (args.player, args.seat, args.game) != (None, None, None):
        raise RecordError("--player, --seat and --game need a file of games")
    if args.file == "-":
        raise RecordError("give the file by its name, since the answers come from standard input")
    if args.file is not None and args.rules:
        raise RecordError("--rules is for new deals; a record names its own rules")


def _hands(rules: Rules, seed: str) -> Iterator[Shown]:
    """Yield the hands and cribs of real games, which score more than random cards do."""
    for number in count(1):
        game = Game.start(endless(rules), seed=f"{seed}/{number}")  # a short game may have no show
        while game.state.to_act:
            game = game.apply(GreedyPlayer()(game.view(game.state.to_act[0])))
            yield from (event for event in game.last_events if isinstance(event, Shown))


def _deals(rules: Rules, seed: str) -> Iterator[PartView]:
    """Return endless views of a game's first deal, as pone and as dealer by turns."""
    win_chance(Game.start(rules).view(0))  # so that rules with no table are refused at once
    games = (Game.start(rules, seed=f"{seed}/{n}", dealer=n % 2) for n in count(1))
    return (PartView.of(game.view(0)) for game in games)


def _worst_positions(args: argparse.Namespace) -> tuple[list[PartView], int]:
    """Return the views in which a throw or a card was an error, worst first, and an exit status.

    The status says whether all of the file could be read and reviewed. Raise if no such move could
    be judged.
    """
    status = SUCCESS
    kinds = ("discard",) if args.discards else ("discard", "lead", "peg")
    moves: list[ReviewedMove] = []
    reviewed_one = False
    for chosen in chosen_games(args):
        found = review_or_complain(chosen, args)
        if chosen.errors or found is None:
            status = BAD_INPUT
        if found is not None:
            reviewed_one = True
            moves += [move for move in found.review.moves if move.kind in kinds]
    if not reviewed_one:
        raise RecordError("no game could be reviewed, so there is nothing to ask about")
    if not moves:
        raise RecordError(
            f"none of this player's {'throws' if args.discards else 'throws or cards'} could be "
            "judged, so there is nothing to ask about; choose another with --player or --seat"
        )
    moves.sort(key=lambda move: -move.cost)
    views = [view_in(move.position) for move in moves if move.grade in ERROR_GRADES]
    return list(dict.fromkeys(views)), status


def _ask_for_a_move(view: PartView, effort: int, scheme: Scheme, opening: str) -> bool:
    """Ask for a throw or a card in ``view``, and say how good it is. Return whether it was sound.

    ``opening`` goes before the question. ``effort`` and ``scheme`` are as for a review.
    """
    if view.phase is Phase.PLAY:
        opening += f"{position_of(view)}\n"  # which has all of the play so far
    action = ask(opening + prompt_for(view), partial(_read_move, view))
    judged = judge(1, view, action, effort, scheme)
    assert judged is not None  # every question has more than one move
    move = judged.move
    if move.grade in ERROR_GRADES:
        print(f"A {move.grade}: it costs {cost_of(move, scheme)}.")
    elif move.grade == "good":
        print("Good: the expert cannot be sure that its own move is better.")
    else:
        print("Right.")
    for name, why in reasons(move):
        print(f"    {name}: {why}")
    return move.grade not in ERROR_GRADES


def _read_move(view: PartView, text: str) -> Choice:
    """Return the throw or the card that ``text`` names, or raise if it is not legal in ``view``."""
    cards = tuple(sorted(read_known(text)))
    is_a_throw = view.phase is Phase.DISCARD
    wanted = view.rules.discarded if is_a_throw else 1
    held = holding_each(view.playable, cards)  # with any suit that only the answer gives
    if len(cards) != wanted or not held:
        raise HandError(f"choose {wanted} from {with_symbols(view.playable)}")
    return Choice(view.seat, tuple(as_held(held, cards)), is_a_throw)

"""Practise: count hands, choose throws, or meet your own worst positions again."""

import argparse
import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

from cribbage.cards import UNKNOWN, all_known, as_held, as_known, holding_each, read_known
from cribbage.cli._chosen_games import add_whose_moves, chosen_games, report_on
from cribbage.cli._common import (
    BAD_INPUT,
    INTERRUPTED,
    SUCCESS,
    add_encoding,
    add_rules,
    add_scheme,
    rules_of,
)
from cribbage.cli._effort import add_effort
from cribbage.cli._report import cost_of, reasons
from cribbage.cli._terminal import ask, ask_for_the_count, move_wanted, with_symbols
from cribbage.engine import Scheme, as_effort
from cribbage.errors import HandError, RecordError, RulesError
from cribbage.game import Phase, Shown
from cribbage.known import KnownDiscard, KnownPlayCard, KnownView, endless
from cribbage.notation import Position
from cribbage.players import GreedyPlayer, ReviewedMove, win_chance
from cribbage.players._judging import is_an_error, judge
from cribbage.records import Game
from cribbage.rules import Rules
from cribbage.scoring import KnownHand

Question = Callable[[str], bool]  # it takes its number as text, and says if the answer was right


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="your games, to be asked where you went wrong"
    )
    parser.add_argument("--discards", action="store_true", help="ask what to throw")
    parser.add_argument(
        "--questions", type=int, default=10, metavar="N", help="how many (default: 10)"
    )
    parser.add_argument("--seed", help="it fixes the cards (default: new ones each time)")
    add_whose_moves(parser)
    add_effort(parser)
    add_scheme(parser, "answers are judged by those")
    add_encoding(parser)
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    _check(args)
    seed, status = os.urandom(16).hex() if args.seed is None else args.seed, SUCCESS
    questions: Iterator[Question]
    if args.file is not None:
        views, status = _worst_positions(args)
        if not views:
            print("There is no error in these games to ask about.")
            return status
        questions = (partial(_ask_for_a_move, view, args.effort, args.scheme) for view in views)
    elif args.discards:
        deals = _deals(rules_of(args), seed)
        questions = (partial(_ask_for_a_move, view, args.effort, args.scheme) for view in deals)
    else:
        questions = (partial(ask_for_the_count, hand) for hand in _hands(rules_of(args), seed))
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


def _check(args: argparse.Namespace) -> None:
    as_effort(args.effort)
    if not 1 <= args.questions <= 10_000:
        raise RulesError(f"--questions must be from 1 to 10,000, not {args.questions}")
    if args.file is None and (args.player, args.seat, args.game) != (None, None, None):
        raise RecordError("--player, --seat and --game need a file of games")
    if args.file == "-":
        raise RecordError("give the file by its name, since the answers come from standard input")
    if args.file is not None and args.rules:
        raise RecordError("--rules is for new deals; a record names its own rules")


def _hands(rules: Rules, seed: str) -> Iterator[KnownHand]:
    """Yield the hands and cribs of real games, which have more in them than random cards do."""
    for number in count(1):
        game = Game.start(endless(rules), seed=f"{seed}/{number}")  # a short game may have no show
        while game.state.to_act:
            game = game.apply(GreedyPlayer()(game.view(game.state.to_act[0])))
            for shown in game.last_events:
                if isinstance(shown, Shown):
                    yield KnownHand(all_known(shown.cards), as_known(shown.starter), shown.is_crib)


def _deals(rules: Rules, seed: str) -> Iterator[KnownView]:
    """Return first deals, as pone and as dealer by turns."""
    win_chance(Game.start(rules).view(0))  # so that rules with no table are refused at once
    games = (Game.start(rules, seed=f"{seed}/{n}", dealer=n % 2) for n in count(1))
    return (KnownView.of(game.view(0)) for game in games)


def _worst_positions(args: argparse.Namespace) -> tuple[list[KnownView], int]:
    """Return the views in which a throw or a card cost most, and the exit status so far."""
    kinds = ("discard",) if args.discards else ("discard", "lead", "peg")
    errors, status = list[ReviewedMove](), SUCCESS
    for chosen in chosen_games(args):
        found = report_on(chosen, args)
        if chosen.errors or found is None:
            status = BAD_INPUT
        if found:
            errors += [move for move in found.moves(every=False) if move.kind in kinds]
    errors.sort(key=lambda move: -move.cost)
    return list(dict.fromkeys(KnownView.of(move.position) for move in errors)), status


def _ask_for_a_move(view: KnownView, effort: int, scheme: Scheme, opening: str) -> bool:
    def read(text: str) -> ReviewedMove:
        cards, is_a_throw = tuple(sorted(read_known(text))), view.phase is Phase.DISCARD
        wanted = view.rules.discarded if is_a_throw else 1
        if len(cards) != wanted or UNKNOWN in cards or not holding_each(view.playable, cards):
            raise HandError(f"choose {wanted} from {with_symbols(view.playable)}")
        cards = tuple(as_held(view.hand, cards))
        action = KnownDiscard(0, cards) if is_a_throw else KnownPlayCard(0, *cards)
        judged = judge(1, view, action, effort, scheme)
        assert judged is not None  # each question has a choice
        return judged.move

    if view.phase is Phase.PLAY:
        opening += f"{Position.of(view)}\n"  # which has all of the play so far
    move = ask(opening + move_wanted(view), read)
    if is_an_error(move):
        print(f"A {move.grade}: it costs {cost_of(move, scheme)}.")
    elif move.grade == "good":
        print("Good: the expert cannot be sure that its own move is better.")
    else:
        print("Right.")
    for name, why in reasons(move):
        print(f"    {name}: {why}")
    return not is_an_error(move)

"""Play a game against the computer, and keep its record."""

import argparse
import sys
from datetime import datetime

from cribbage._checks import quoted
from cribbage._text import printable
from cribbage.cards import as_card, rank_alone, read_known
from cribbage.cli._advise import print_advice
from cribbage.cli._common import INTERRUPTED, SUCCESS, add_rules, add_scheme, rules_of
from cribbage.engine import THOROUGH, Scheme, has_chances, owns_crib
from cribbage.errors import CribbageError, NotationError
from cribbage.game import (
    Action,
    Challenge,
    Claim,
    Discard,
    Phase,
    PlayCard,
    Resign,
    Show,
    View,
    events_for,
    new_game,
    table_talk,
    view_for,
)
from cribbage.known import KnownView
from cribbage.notation import Record
from cribbage.players import ExpertPlayer, LevelPlayer, Player, advise
from cribbage.records import Game

_YOU = 0
_EXPERT = 5  # its level
_HELP = "Type cards such as 5h, or just ranks. Or type: ? for a hint, resign, or quit."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=int, default=3, metavar="N", help="1 to 5 (default: 3)")
    parser.add_argument("--seed", help="it fixes every card (default: a secret one)")
    parser.add_argument(
        "--record", metavar="FILE", help="add the game to this file (default: game-DATE-TIME.crib)"
    )
    add_scheme(parser, "hints, and level 5, play for those")
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    rules, now = rules_of(args), datetime.now()
    computer: Player = (
        ExpertPlayer(args.scheme) if args.level == _EXPERT else LevelPlayer(args.level, args.seed)
    )
    if sys.stdin is None:
        raise OSError("standard input is closed")
    others = ["Computer"] if rules.players == 2 else [f"Seat {n}" for n in range(1, rules.players)]
    names = ["You", *others]
    metadata = {"names": names, "date": f"{now:%Y-%m-%d}", "level": args.level}
    game, status = Game.start(rules, seed=args.seed, metadata=metadata), SUCCESS
    path = args.record or f"game-{now:%Y%m%d-%H%M%S}.crib"
    # Opened first, so that nobody plays a game that cannot be kept.
    with open(path, "a", encoding="utf-8") as file:
        try:
            print(_HELP)
            _tell(game, names)
            while game.state.to_act:
                seat = game.state.to_act[-1]
                if seat == _YOU:
                    game = _your_move(game, args.scheme)
                else:
                    game = game.apply(computer(game.view(seat)))
                _tell(game, names)
        except EOFError:
            print()
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            file.write("\n" * bool(file.tell()) + str(Record.of(game)))
    advice = f" Go over it with: cribbage review {path}" * has_chances(
        KnownView.of(view_for(new_game(rules), _YOU))
    )
    print(printable(f"The game is in {path}.{advice}"))
    return status


def _tell(game: Game, names: list[str]) -> None:
    events = events_for(game.last_events, _YOU)
    for line in table_talk(events, names, you=_YOU, rules=game.state.rules):
        print(line)


def _your_move(game: Game, scheme: Scheme) -> Game:
    view = game.view(_YOU)
    if view.phase is Phase.SHOW:
        return game.apply(Show(_YOU))
    while True:
        text = input(_prompt(view)).strip()
        try:
            if text.lower() in ("?", "hint"):
                advice = advise(view, effort=THOROUGH, scheme=scheme)
                print_advice(advice[:4], in_game_points=bool(scheme))
            elif text.lower() in ("quit", "exit"):
                raise EOFError
            elif text.lower() in ("", "help"):
                print(_HELP)
            else:
                return game.apply(_action(view, text), by=_YOU)
        except CribbageError as error:  # a slip changes nothing, so ask again
            print(printable(str(error)))


def _prompt(view: View) -> str:
    whose = "your" if owns_crib(view) else "their"
    asked = {
        Phase.DISCARD: f"Throw {view.rules.discarded} to {whose} crib",
        Phase.PLAY: f"Play on {view.play.total}",
        Phase.CLAIM: "Claim how many",
        Phase.CHALLENGE: "Muggins for how many (0 lets it stand)",
    }
    return f"[{'-'.join(map(str, view.scores))}] {view.hand}. {asked[view.phase]}: "


def _action(view: View, text: str) -> Action:
    if text.lower() == "resign":
        return Resign(_YOU)
    if view.phase is Phase.DISCARD:
        return Discard(_YOU, view.hand.pick(text))
    if view.phase is Phase.PLAY:
        # Cards of one rank peg alike, so a rank is always enough.
        written = read_known(text)
        alike = [card for card in view.hand if written == [rank_alone(card.rank)]]
        return PlayCard(_YOU, alike[0] if alike else as_card(view.hand.pick(text)))
    if not (text.isascii() and text.isdigit() and len(text) < 4):
        raise NotationError(f"give a number of points, not {quoted(text)}")
    return (Claim if view.phase is Phase.CLAIM else Challenge)(_YOU, int(text))

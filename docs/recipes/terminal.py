from contextlib import suppress

from cribbage import (
    CribbageError,
    Discard,
    Game,
    Phase,
    PlayCard,
    PlayerAction,
    View,
    events_for,
    table_talk,
)
from cribbage.players import ExpertPlayer, advise

HUMAN, COMPUTER = 0, 1
NAMES = ["Human", "Computer"]


def ask(view: View) -> PlayerAction:
    if view.phase is Phase.SHOW:
        return view.legal_actions[0]
    verb = "Throw two" if view.phase is Phase.DISCARD else f"Play on {view.play.total}"
    while (text := input(f"{view.scores} {view.hand}. {verb} (? for a hint): ")).strip() == "?":
        match advise(view)[0].action:
            case Discard(_, cards):
                print(f"Try {cards}")
            case PlayCard(_, card):
                print(f"Try {card}")
    return Discard(HUMAN, text) if view.phase is Phase.DISCARD else PlayCard(HUMAN, text)


def tell(game: Game) -> None:
    for line in table_talk(events_for(game.last_events, HUMAN), NAMES):
        print(line)


def main() -> None:
    game, expert = Game.start(), ExpertPlayer()
    tell(game)
    while game.state.outcome is None:
        if COMPUTER in game.state.to_act:
            game = game.apply(expert(game.view(COMPUTER)))
        else:
            try:
                game = game.apply(ask(game.view(HUMAN)))
            except CribbageError as error:  # a slip changes nothing, so ask again
                print(error)
                continue
        tell(game)


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        main()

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
from cribbage.players import ExpertPlayer, Player, advise


def ask(view: View) -> PlayerAction:
    if view.phase is Phase.SHOW:
        return view.legal_actions[0]
    while (text := input(f"{view.hand}: {view.phase} (? for a hint) ")) == "?":
        print("Try", advise(view)[0].move.partition(" ")[2])
    cards = view.hand.pick(text)
    return Discard(0, cards) if view.phase is Phase.DISCARD else PlayCard(0, cards)


def told(game: Game) -> Game:
    print(*table_talk(events_for(game.last_events, 0), you=0), sep="\n")
    return game


players: list[Player] = [ask, ExpertPlayer()]
game = told(Game.start())
while game.state.to_act:
    seat = game.state.to_act[0]
    try:
        game = told(game.apply(players[seat](game.view(seat))))
    except CribbageError as error:  # a slip changes nothing, so ask again
        print(error)

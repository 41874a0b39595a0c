import random

from cribbage import (
    Cut,
    Deal,
    Discard,
    PlayCard,
    PlayerAction,
    View,
    apply,
    new_game,
    sample_state,
    view_for,
)
from cribbage.batch import Games

WORLDS = 200


def monte_carlo(view: View) -> PlayerAction:
    actions = view.legal_actions
    if len(actions) == 1:
        return actions[0]
    rng = random.Random(f"{view.hand}/{view.play}")  # so that one view gets one move
    worlds = [sample_state(view, rng) for _ in range(WORLDS)]
    starts = [apply(world, action) for action in actions for world in worlds]
    winners = Games.from_states(starts, seed=rng.getrandbits(64)).playout().winner
    wins = (winners == view.seat).reshape(len(actions), WORLDS).sum(axis=1)
    return actions[int(wins.argmax())]


if __name__ == "__main__":
    state = new_game(dealer=0, scores=(119, 119))
    state = apply(state, Deal(["AC 2C 3C 8C QC KC", "AD 2D 3D 4D 7D 9D"]))
    state = apply(apply(state, Discard(0, "AC 2C")), Discard(1, "AD 2D"))
    state = apply(apply(state, Cut("5S")), PlayCard(1, "7D"))
    print(monte_carlo(view_for(state, 0)))

import random

from cribbage import Phase, PlayerAction, State, View, apply, legal_actions, sample_state
from cribbage.players import GreedyPlayer, RandomPlayer, simulate

SAMPLES = 20


def lead_after_the_play(state: State, seat: int, rng: random.Random) -> int:
    while state.phase is Phase.PLAY:
        state = apply(state, rng.choice(legal_actions(state)))
    return state.scores[seat] - state.scores[1 - seat]


def monte_carlo(view: View) -> PlayerAction:
    if view.phase is not Phase.PLAY or view.seat is None:
        return GreedyPlayer()(view)
    seat = view.seat
    rng = random.Random(f"{view.hand}/{view.play}")  # so that one view gets one move
    worlds = [sample_state(view, rng) for _ in range(SAMPLES)]
    return max(
        view.legal_actions,
        key=lambda card: sum(
            lead_after_the_play(apply(world, card), seat, rng) for world in worlds
        ),
    )


if __name__ == "__main__":
    found = simulate([monte_carlo, RandomPlayer(1)], games=10)
    print(f"Won {found.results[0].wins} of {found.games}")

"""Time loading a game against playing it, and long games against standard ones."""

import random
from collections import deque
from collections.abc import Iterator

import cribbage as cb
from benchmarks._common import in_turn, print_table

GAMES = 20


def play(rules: cb.Rules) -> Iterator[cb.Game]:
    for seed in range(GAMES):
        rng, game = random.Random(seed), cb.Game.start(rules, seed=seed)
        while game.state.to_act:
            game = game.apply(rng.choice(cb.legal_actions(game.state, game.state.to_act[0])))
        yield game


def main() -> None:
    long = cb.Rules(target=1210)
    saved, saved_long = ([cb.dumps(game) for game in play(rules)] for rules in (cb.STANDARD, long))
    # Each game is dropped before the next, or the garbage collector's work on all would count.
    playing, loading, playing_long, loading_long = in_turn(
        lambda: deque(play(cb.STANDARD), 0),
        lambda: deque((cb.loads(text, cb.Game) for text in saved), 0),
        lambda: deque(play(long), 0),
        lambda: deque((cb.loads(text, cb.Game) for text in saved_long), 0),
    )
    print_table(
        ("Work", "Beside", "Times as long"),
        ("Loading a game", "Playing it", f"{loading / playing:.1f}"),
        ("Playing a game to 1,210", "One to 121", f"{playing_long / playing:.1f}"),
        ("Loading a game to 1,210", "One to 121", f"{loading_long / loading:.1f}"),
    )


if __name__ == "__main__":
    main()

"""Measure what the training recipe gains by its play, and what by its discards."""

import runpy
from functools import partial
from pathlib import Path

import cribbage as cb
from benchmarks._common import print_table
from cribbage import rl
from cribbage.players import GreedyPlayer, Player, simulate

GAMES = 3_000
RECIPE = Path(__file__).parent.parent / "docs" / "recipes" / "train.py"


def mixed(throws: Player, play: Player, view: cb.View) -> cb.PlayerAction:
    return throws(view) if view.phase is cb.Phase.DISCARD else play(view)


def main() -> None:
    recipe = runpy.run_path(str(RECIPE))
    learned, greedy = rl.player(partial(recipe["policy"], recipe["train"](seed=1))), GreedyPlayer()
    rows = [("Discards", "Play", "Wins", "95% interval")]
    for names, player in (
        (("``best_discards``", "Learned"), learned),
        (("Greedy", "Learned"), partial(mixed, greedy, learned)),
        (("``best_discards``", "Greedy"), partial(mixed, learned, greedy)),
    ):
        result = simulate([player, greedy], GAMES, seed="benchmark").results[0]
        low, high = result.interval
        rows.append((*names, f"{result.win_rate:.1%}", f"{low:.1%} to {high:.1%}"))
    print_table(*rows)


if __name__ == "__main__":
    main()

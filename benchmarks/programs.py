"""Time the command line's start, and a move through a program. Weigh a run on Dask."""

import argparse
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

import attrs
from distributed import Client, LocalCluster

import cribbage as cb
from benchmarks._common import COMPILED, afresh, in_turn, print_table, seconds, time_text
from benchmarks._peak import peak_megabytes
from cribbage.players import Player, ProgramPlayer, RandomPlayer, simulate

# It thinks for no time, but it does parse each view, and that is counted against us.
_ENGINE = """
import json, sys
for line in sys.stdin:
    print(json.dumps(json.loads(line)["legal_actions"][0]), flush=True)
"""


def start() -> None:
    run = partial(subprocess.run, env=COMPILED, stdout=subprocess.DEVNULL, check=True)
    script = shutil.which("cribbage", path=Path(sys.executable).parent)
    assert script is not None
    score = partial(run, [script, "score", "5H", "5D", "5S", "JC", "5C"])
    bare = partial(run, [sys.executable, "-c", "import cribbage"])
    score()
    pairs = [(seconds(score), seconds(bare)) for _ in range(101)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    # A shared machine changes pace within seconds, so each run is compared with the next.
    ratio = median(one / other for one, other in pairs)
    print_table(
        ("Process", "Time"),
        ('``python -c "import cribbage"``', time_text(theirs)),
        ("``cribbage score 5H 5D 5S JC 5C``", f"{time_text(ours)}: {ratio:.2f} times"),
    )


def move() -> None:
    views = []
    for seed in range(10):
        game = cb.Game.start(seed=seed)
        while game.state.to_act:
            views.append(game.view(game.state.to_act[0]))
            game = game.apply(RandomPlayer()(views[-1]))
    with ProgramPlayer([sys.executable, "-c", _ENGINE]) as player:
        player(views[0])
        through, saving = in_turn(
            lambda: list(map(player, views)), lambda: list(map(cb.dumps, views))
        )
    print_table(
        (f"Mean of {len(views):,} moves", "Time"),
        ("Through ``ProgramPlayer``", time_text(through / len(views))),
        ("``dumps`` of the view, with its check", time_text(saving / len(views))),
    )


@attrs.frozen
class _Heavy:
    weights: bytes

    def __call__(self, view: cb.View) -> cb.PlayerAction:
        return view.legal_actions[0]


def _growth_on_dask(megabytes: int) -> float:
    """Return how many megabytes this process, which has the client and the scheduler, grows by."""
    players: list[Player] = [_Heavy(os.urandom(megabytes * 10**6)), RandomPlayer()]
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        before = peak_megabytes()
        simulate(players, 1000, executor=client.get_executor(), progress=False)
        return peak_megabytes() - before


def dask() -> None:
    rows = [(f"{size} MB", f"{afresh(partial(_growth_on_dask, size)):.0f} MB") for size in (0, 4)]
    print_table(("Player", "Growth over 1,000 games"), *rows)


def main() -> None:
    parts = {"start": start, "move": move, "dask": dask}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for name in [chosen] if chosen else parts:
        parts[name]()


if __name__ == "__main__":
    main()

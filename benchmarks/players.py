"""Measure the expert's strength and speed, the win table's accuracy, and two processes."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from time import perf_counter

import cribbage as cb
from benchmarks._common import in_turn, peer_shows, print_table, seconds
from cribbage.analysis import win_probability
from cribbage.players import ExpertPlayer, GreedyPlayer, simulate
from cribbage.players.internal import Tally, report, tally_round

SEED = "benchmark"  # no table or setting was chosen with this seed
EXPERT, GREEDY = ExpertPlayer(), GreedyPlayer()


def strength(games: int) -> None:
    with ProcessPoolExecutor() as pool:
        found = simulate([EXPERT, GREEDY], games, seed=SEED, executor=pool)
    print_table(
        (f"{games:,} games", "Wins", "95% interval", "Pegs as dealer", "Pegs as pone"),
        *(
            (
                name,
                f"{each.win_rate:.1%}",
                "{:.1%} to {:.1%}".format(*each.interval),
                f"{each.as_dealer.pegging:.2f}",
                f"{each.as_pone.pegging:.2f}",
            )
            for name, each in zip(("Expert", "Greedy"), found.results, strict=True)
        ),
    )


def expert_game(number: int) -> tuple[Tally, list[float], bool]:
    """Return a game's totals, the first dealer's forecasts, and whether the first dealer won."""
    game = cb.Game.start(seed=f"{SEED}/self/{number}", dealer=0)
    while game.state.to_act:
        game = game.apply(EXPERT(game.view(game.state.to_act[0])))
    positions = [state for state, _ in game.replay() if state.phase is cb.Phase.DEAL]
    forecasts = [win_probability(state.scores, state.dealer) for state in positions]
    return tally_round([game.events], cb.STANDARD), forecasts, game.state.scores[0] == 121


def self_play(games: int) -> None:
    # Not simulate: with like players, its second game of each pair only repeats the first.
    total, tenths = Tally(), [list[tuple[float, bool]]() for _ in range(10)]
    with ProcessPoolExecutor() as pool:
        for tally, forecasts, won in pool.map(expert_game, range(games), chunksize=20):
            total.update(tally)
            for forecast in forecasts:
                tenths[min(9, int(forecast * 10))].append((forecast, won))
    found = report(total, cb.STANDARD)
    rows = [(f"{games:,} games", "Pegging", "Hand", "Crib", "In all")]
    for role in ("dealer", "pone"):
        both = [getattr(result, f"as_{role}") for result in found.results]
        means = (
            mean(getattr(each, part) for each in both)
            for part in ("pegging", "hand", "crib", "total")
        )
        pegging, hand, crib, whole = (f"{points:.2f}" for points in means)
        rows.append((role.capitalize(), pegging, hand, crib, whole))
    print_table(*rows)
    print(
        "The first dealer won {:.1%} ({:.1%} to {:.1%}).\n".format(
            found.results[0].win_rate, *found.results[0].interval
        )
    )
    print_table(
        ("Positions", "Mean forecast", "Won"),
        *(
            (f"{len(seen):,}", *(f"{mean(column):.1%}" for column in zip(*seen, strict=True)))
            for seen in tenths
            if seen
        ),
    )


def speed(games: int) -> None:
    spent, choices, peer, shows = 0.0, 0, 0.0, peer_shows(1_000)
    for number in range(games):
        game = cb.Game.start(seed=f"{SEED}/speed/{number}")
        while game.state.to_act:
            view = game.view(game.state.to_act[0])
            start = perf_counter()
            action = EXPERT(view)
            spent += perf_counter() - start
            choices += len(view.legal_actions) > 1
            game = game.apply(action)
        peer += seconds(shows) / 1_000 / games
    print(
        f"A decision takes {spent / choices * 1e3:.1f} ms, or {spent / choices / peer:.0f} calls."
    )

    def on(processes: int) -> None:
        with ProcessPoolExecutor(processes) as pool:
            simulate([EXPERT, GREEDY], games, seed=SEED, executor=pool)

    one, two = in_turn(lambda: on(1), lambda: on(2), rounds=3)
    print(f"Two processes are {one / two:.2f} times as fast as one.")


def main() -> None:
    parts = {
        "strength": (strength, 10_000),
        "self-play": (self_play, 4_000),
        "speed": (speed, 200),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int)
    args = parser.parse_args()
    measure, games = parts[args.part]
    measure(args.games or games)


if __name__ == "__main__":
    main()

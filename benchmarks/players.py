"""Measure the expert's strength, speed and noise, its chances against results, and the levels."""

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean
from time import perf_counter

import cribbage as cb
from benchmarks._common import print_table, seconds, with_interval
from benchmarks._peak import peak_megabytes
from cribbage._expert import THOROUGH, WIN_CHANCE, expected, weigh
from cribbage._models import CLOSE
from cribbage._partial import PartView, action_of
from cribbage.players import (
    ExpertPlayer,
    GreedyPlayer,
    LevelPlayer,
    Player,
    RandomPlayer,
    Simulation,
    advise,
    review,
    simulate,
    win_chance,
)

SEED = "benchmark"  # no table or setting was chosen with this seed
EXPERT = ExpertPlayer()


def _duel(players: list[Player], games: int, rules: cb.Rules = cb.STANDARD) -> Simulation:
    with ProcessPoolExecutor() as pool:
        return simulate(players, games, rules=rules, seed=SEED, executor=pool)


def _row(name: str, found: Simulation) -> tuple[str, ...]:
    ours = found.results[0]
    return (
        name,
        f"{found.games:,}",
        f"{ours.win_rate:.1%}",
        "{:.1%} to {:.1%}".format(*ours.interval),
    )


def strength(games: int) -> None:
    """Play the standard game against the two fixed players."""
    rows = [
        _row("The greedy player", _duel([EXPERT, GreedyPlayer()], games)),
        _row("The random player", _duel([EXPERT, RandomPlayer()], games // 10)),
    ]
    print_table(("Against", "Games", "Wins", "95% interval"), *rows)


def variants(games: int) -> None:
    """Play each other preset against the greedy player. Of three sides, a fair share is a third."""
    print("Preset, games, wins, 95% interval")
    for name, rules in cb.PRESETS.items():
        if rules != cb.STANDARD:
            players: list[Player] = [EXPERT, *[GreedyPlayer()] * (rules.sides - 1)]
            print(*_row(name, _duel(players, games, rules)), sep=", ", flush=True)


def game_points(games: int) -> None:
    """Play for game points at 2, 3, 3 against the expert that plays only to win."""
    scheme, gains = (2, 3, 3), list[int]()

    def add(game: cb.Game) -> None:
        points = cb.Match(max(scheme), scheme=scheme).add(game).points
        ours = len(gains) % 2  # the two change seats for each shuffle's second game
        gains.append(points[ours] - points[1 - ours])

    with ProcessPoolExecutor() as pool:
        players: list[Player] = [ExpertPlayer(scheme=scheme), EXPERT]
        simulate(players, games, seed=SEED, executor=pool, on_game=add)
    by_shuffle = [mean(pair) for pair in zip(gains[::2], gains[1::2], strict=True)]
    print(f"In {games:,} games it gains {with_interval(by_shuffle)} game points a game.")


def levels(games: int) -> None:
    pairs: dict[str, list[Player]] = {
        f"Level {n} against level {n - 1}": [LevelPlayer(n, 1), LevelPlayer(n - 1, 2)]
        for n in range(2, 6)
    }
    pairs["Greedy against level 1"] = [GreedyPlayer(), LevelPlayer(1)]
    rows = [_row(name, _duel(players, games)) for name, players in pairs.items()]
    print_table(("Players", "Games", "Wins", "95% interval"), *rows)


def _forecast_game(number: int) -> list[tuple[str, float, bool]]:
    """Return when each forecast was made, the forecast, and whether that seat won."""
    game, made = cb.Game.start(seed=f"{SEED}/self/{number}", dealer=0), []
    while game.state.to_act:
        view = game.view(game.state.to_act[0])
        action = view.legal_actions[0]
        if len(view.legal_actions) > 1:
            known = PartView.of(view)
            best = weigh(known)[0]  # the first of advise, without the cost of the others' reasons
            made.append(("mid-deal", expected(known, best.forecast, WIN_CHANCE), view.seat))
            action = action_of(best.action)
        game = game.apply(action)
    for state, _ in game.replay():
        if state.phase is cb.Phase.DEAL:
            made += [("before a deal", win_chance(cb.view_for(state, s)), s) for s in (0, 1)]
    assert game.state.outcome is not None
    return [(when, chance, seat == game.state.outcome.winner) for when, chance, seat in made]


def chances(games: int) -> None:
    """Hold the expert's chances against how its games with itself turn out."""
    with ProcessPoolExecutor() as pool:
        made = [
            each for game in pool.map(_forecast_game, range(games), chunksize=10) for each in game
        ]
    rows: list[tuple[str, ...]] = [("Forecast", "Before a deal", "Won", "In mid-deal", "Won")]
    for tenth in range(10):
        row = [f"{tenth * 10}% to {tenth * 10 + 10}%"]
        for when in ("before a deal", "mid-deal"):
            seen = [(c, won) for w, c, won in made if w == when and min(9, int(c * 10)) == tenth]
            row += [f"{mean(column):.1%}" for column in zip(*seen, strict=True)]
        rows.append(tuple(row))
    print_table(*rows)


def _first_cards(positions: int) -> Iterator[cb.View]:
    for number in range(positions):
        game = cb.Game.start(seed=f"{SEED}/noise/{number}", scores=(105, 105))
        while len(game.state.laid) < number % 2 or game.state.phase is not cb.Phase.PLAY:
            game = game.apply(EXPERT(game.view(game.state.to_act[0])))
        yield game.view(game.state.to_act[0])


def _errors(view: cb.View, effort: int) -> tuple[float, float, float]:
    """Return the mean and worst error of the chances, and what the first move loses."""
    true = {each.action: 100 * (each.win_chance or 0) for each in advise(view, effort=50)}
    advice = advise(view, effort=effort)
    errors = [abs(100 * (each.win_chance or 0) - true[each.action]) for each in advice]
    return mean(errors), max(errors), max(true.values()) - true[advice[0].action]


def noise(positions: int) -> None:
    """Compare the chances of the first two cards near the end with those at an effort of 50."""
    rows = [("Effort", "Mean error", "Worst error", "Best card changes", "Mean loss")]
    views = list(_first_cards(positions))
    with ProcessPoolExecutor() as pool:
        for effort in (1, THOROUGH):
            means, worst, lost = zip(*pool.map(partial(_errors, effort=effort), views), strict=True)
            changes = f"{sum(loss > 0 for loss in lost)} of {positions}"
            rows.append(
                (
                    str(effort),
                    f"{mean(means):.2f}",
                    f"{max(worst):.1f}",
                    changes,
                    f"{mean(lost):.2f}",
                )
            )
    print_table(*rows)


def speed(games: int) -> None:
    """Time each turn that has more than one legal move, from a cold start; then the last throws."""
    rows: list[tuple[str, ...]] = [("Rules", "Mean", "Slowest", "Last throw, mean", "Slowest")]
    for name in ("standard", "five-card", "seven-card", "lowball", "four-player"):
        rules, turns = cb.PRESETS[name], []
        for number in range(games if name == "standard" else games // 4):
            game = cb.Game.start(rules, seed=f"{SEED}/speed/{number}")
            while game.state.to_act:
                view, start = game.view(game.state.to_act[0]), perf_counter()
                game, spent = game.apply(EXPERT(view)), perf_counter() - start
                if len(view.legal_actions) > 1:
                    turns.append(spent)
        throws = [seconds(partial(EXPERT, view)) for view in _last_throws(rules, games)]
        figures = mean(turns), max(turns), mean(throws), max(throws)
        rows.append((name, *(f"{spent * 1e3:.1f} ms" for spent in figures)))
    print_table(*rows)
    reviews = [seconds(partial(review, _played(number), number % 2)) for number in range(10)]
    print(f"A review takes {mean(reviews):.2f} s; the slowest of ten took {max(reviews):.2f} s.")


def _last_throws(rules: cb.Rules, deals: int) -> Iterator[cb.View]:
    """Yield two seats' views of each of so many ``deals``, with both sides in a close finish."""
    for number in range(deals):
        seed = f"{SEED}/last/{number}"
        scores = [rules.target - holes for holes in Random(seed).choices(range(1, CLOSE + 1), k=2)]
        yield from map(cb.Game.start(rules, seed=seed, scores=scores).view, (0, 1))


def _played(number: int) -> cb.Game:
    game = cb.Game.start(seed=f"{SEED}/review/{number}")
    while game.state.to_act:
        game = game.apply(EXPERT(game.view(game.state.to_act[0])))
    return game


def memory(games: int) -> None:
    """Watch the process grow, and what the expert's own moves cost in a review."""
    EXPERT(cb.Game.start().view(0))
    before = peak_megabytes()
    for number in range(1, games + 1):
        _played(number)
        if number % (games // 3) == 0:
            grown = peak_megabytes() - before
            print(f"After {number} games it has grown by {grown:.0f} MB.")
    costs = [review(_played(number), number % 2).cost for number in range(20)]
    print(f"In 20 reviews of the expert's games, its moves cost {mean(costs):.2%} a game.")


def main() -> None:
    parts: dict[str, tuple[Callable[[int], None], int]] = {
        "strength": (strength, 2_000),
        "variants": (variants, 600),
        "game-points": (game_points, 3_000),
        "levels": (levels, 200),
        "chances": (chances, 1_000),
        "noise": (noise, 60),
        "speed": (speed, 16),
        "memory": (memory, 150),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int)
    args = parser.parse_args()
    measure, games = parts[args.part]
    measure(args.games or games)


if __name__ == "__main__":
    main()

import json
import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from statistics import mean, stdev

import attrs
import pytest

import cribbage as cb
from cribbage.analysis import rank_discards
from cribbage.notation import Record
from cribbage.players import (
    Averages,
    ExpertPlayer,
    GreedyPlayer,
    PlayerResult,
    RandomPlayer,
    Simulation,
    SimulationError,
    _simulate,
    advise,
    simulate,
    summarize,
)
from tests import plain
from tests.helpers import PRESETS, VARIANTS, sides, texts
from tests.marks import slow_except

SHORT = cb.Rules(target=31, skunk_margins=(10, 20))
PAIR = [RandomPlayer(1), RandomPlayer(2)]
MIXED = [ExpertPlayer(), RandomPlayer(2)]


def play(players, seed, rules=SHORT):
    game = cb.Game.start(rules, seed=seed, dealer=0)
    while game.state.to_act:
        seat = game.state.to_act[0]
        game = game.apply(players[seat](game.view(seat)))
    return game


def test_the_report_is_that_of_the_games_played_one_by_one():
    counts, rates, seen = Counter(), [], {}
    for number in range(100):
        games = [play(PAIR, f"s/{number}"), play(PAIR[::-1], f"s/{number}")]
        rates.append(mean(game.state.outcome.winner == seat for seat, game in enumerate(games)))
        for seat, game in enumerate(games):
            outcome = game.state.outcome
            counts.update(first=outcome.winner == 0, skunked=outcome.skunks[seat] > 0)
            counts.update(skunks=outcome.skunks[1 - seat] > 0)
            for state, events in game.replay():
                role = "dealer" if state.dealer == seat else "pone"
                if state.phase is cb.Phase.DISCARD:
                    before = state.scores[seat]
                if state.phase is cb.Phase.SHOW and not state.shows:
                    pegged = state.scores[seat] - before
                for e in events:
                    if isinstance(e, cb.Shown) and e.seat != state.dealer and not e.is_crib:
                        seen.setdefault((role, "pegging"), []).append(pegged)
                    if isinstance(e, cb.Shown) and e.seat == seat:
                        points = plain.show(texts(e.cards), str(e.starter), e.is_crib)
                        seen.setdefault(
                            ("dealer", "crib") if e.is_crib else (role, "hand"), []
                        ).append(points)
    found = simulate(PAIR, 200, rules=SHORT, seed="s")
    first, second = found.results
    assert (found.games, found.first_dealer_wins) == (200, counts["first"])
    assert (first.wins, second.wins) == (2 * sum(rates), 200 - 2 * sum(rates))
    assert (
        (first.skunks, first.skunked)
        == (counts["skunks"], counts["skunked"])
        == (second.skunked, second.skunks)
    )
    for (role, part), points in seen.items():
        assert getattr(getattr(first, f"as_{role}"), part) == pytest.approx(mean(points))
    assert first.as_pone.total == first.as_pone.pegging + first.as_pone.hand
    margin = 1.96 * stdev(rates) / 10
    assert first.interval == pytest.approx((mean(rates) - margin, mean(rates) + margin), abs=0.003)


def test_duplicate_deals_cancel_the_luck():
    first, second = simulate([GreedyPlayer(), GreedyPlayer()], 20, rules=SHORT).results
    assert first == second
    assert first.interval[0] < first.win_rate == 0.5 < first.interval[1]


@pytest.mark.parametrize("name", slow_except(VARIANTS, *PRESETS))
def test_any_rules_and_any_number_of_games(name):
    rules = VARIANTS[name]
    for count in (rules.sides, rules.players):
        found = simulate(map(RandomPlayer, range(count)), 5, rules=rules)
        assert len(found.results) == rules.sides
        assert sum(result.wins for result in found.results) == found.games == 5


@pytest.mark.slow
def test_a_process_pool_gives_the_same_result(monkeypatch):
    here = simulate(MIXED, 13, rules=SHORT, seed=3)
    monkeypatch.setattr(_simulate, "_GAMES_A_SEATING", 1)
    monkeypatch.setattr(_simulate, "_MOST_IN_FLIGHT", 3)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert simulate(MIXED, 13, rules=SHORT, seed=3, executor=pool) == here
    assert simulate(MIXED, 13, rules=SHORT, seed=4) != here


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        there = simulate(MIXED, 24, rules=SHORT, executor=client.get_executor())
        # Dask must not answer with an earlier run's result, though the arguments look the same.
        kept, submit = [], client.submit
        client.submit = lambda *args, **named: kept.append(submit(*args, **named)) or kept[-1]
        for _ in range(2):
            simulate(PAIR, 2, rules=SHORT, executor=client.get_executor())
        assert len({future.key for future in kept}) == 2
    assert there == simulate(MIXED, 24, rules=SHORT)


def test_tasks_in_flight_are_bounded_and_cancelled_after_a_fault():
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *args):
            self.submitted += 1
            return super().submit(*args)

    with Counting(1) as pool, pytest.raises(SimulationError):
        simulate([hates_fives, hates_fives], 10**12, executor=pool)
    assert pool.submitted == 256


@pytest.mark.parametrize(("workers", "most"), [(1, 6), (20, 44), (1000, 256)])
def test_a_cluster_is_sent_only_what_its_workers_need(workers, most):
    class Answered(Future):
        def result(self):
            cluster.in_flight.append(cluster.in_flight[-1] - 1)
            return super().result()

    class Cluster(Executor):
        def __init__(self):
            self.in_flight = [0]

        def submit(self, signed, work, task, token):
            self.in_flight.append(self.in_flight[-1] + 1)
            future = Answered()
            future.set_result((task % workers, work(task)))
            return future

    cluster = Cluster()
    assert list(_simulate.results_in_order(str, range(999), cluster)) == list(map(str, range(999)))
    assert max(cluster.in_flight) == most


def test_an_executor_that_fails_names_the_first_game_lost():
    with ProcessPoolExecutor(1) as pool, pytest.raises(SimulationError) as caught:
        simulate([lambda view: view.legal_actions[0]] * 2, 4, seed=5, executor=pool)
    assert "the executor failed; the players must pickle" in str(caught.value)
    assert (caught.value.seed, caught.value.seating) == ("5/0", (0, 1))


def test_without_duplicates_each_game_has_its_own_deals_and_the_seats_still_turn():
    games = []
    found = simulate(PAIR, 23, rules=SHORT, seed=3, duplicate=False, on_game=games.append)
    by_hand = [play(PAIR[::-1] if n % 2 else PAIR, f"3/{n}") for n in range(23)]
    assert [game.actions for game in games] == [game.actions for game in by_hand]
    assert len({game.actions[0] for game in games}) == 23
    winners = [game.state.outcome.winner for game in by_hand]
    assert found.first_dealer_wins == winners.count(0)
    assert found.results[0].wins == sum(winner == n % 2 for n, winner in enumerate(winners))
    with ThreadPoolExecutor(2) as pool:
        assert simulate(PAIR, 23, rules=SHORT, seed=3, duplicate=False, executor=pool) == found


@pytest.mark.parametrize("name", slow_except(VARIANTS, *PRESETS))
def test_without_duplicates_each_win_goes_to_whoever_sat_there(name):
    rules = VARIANTS[name]
    for count in (rules.sides, rules.players):
        games, players = [], map(RandomPlayer, range(count))
        found = simulate(players, 4, rules=rules, duplicate=False, on_game=games.append)
        wins = Counter()
        for game in games:
            seat = sides(rules).index(game.state.outcome.winner)
            place = game.metadata["seating"][seat]
            wins[place if count == rules.sides else sides(rules)[place]] += 1
        assert [each.wins for each in found.results] == [wins[n] for n in range(rules.sides)]


def test_without_duplicates_the_interval_is_that_of_independent_games():
    result = simulate([RandomPlayer()] * 2, 200, rules=SHORT, duplicate=False).results[0]
    margin = 1.96 * (result.win_rate * (1 - result.win_rate) / 200) ** 0.5
    assert result.interval == pytest.approx(
        (result.win_rate - margin, result.win_rate + margin), abs=0.003
    )
    with pytest.raises(TypeError, match="duplicate must be bool"):
        simulate(PAIR, 2, duplicate="no")


def test_a_simulation_prints_as_a_table():
    one = PlayerResult(1500, 0.75, (0.7, 0.8), 3, 4, Averages(1, 2, 3), Averages(4, 5, 0))
    other = attrs.evolve(one, wins=500, win_rate=0.25)
    assert str(Simulation(2000, (one, other), 1100)).splitlines() == [
        "                         Player 0        Player 1",
        "Wins                        1,500             500",
        "Win rate                    75.0%           25.0%",
        "95% interval       70.0% to 80.0%  70.0% to 80.0%",
        "Skunks given                    3               3",
        "Skunks taken                    4               4",
        "Pegging as dealer            1.00            1.00",
        "Hand as dealer               2.00            2.00",
        "Crib as dealer               3.00            3.00",
        "Pegging as pone              4.00            4.00",
        "Hand as pone                 5.00            5.00",
        "2,000 games; the first dealer won 55.0%.",
    ]


def hates_fives(view):
    if "5H" in view.hand:
        raise KeyError("5H")
    return view.legal_actions[0]


def test_a_player_that_raises_gives_a_seed_that_reproduces_it():
    players = [RandomPlayer(1), hates_fives]
    with pytest.raises(SimulationError, match=r"player 1.*seed='x/\d+'.*KeyError") as caught:
        simulate(players, 50, rules=SHORT, seed="x")
    error = pickle.loads(pickle.dumps(caught.value))
    with pytest.raises(KeyError):
        play([players[place] for place in error.seating], error.seed)


@pytest.mark.parametrize(
    ("cheat", "cause"),
    [
        (lambda view: None, "expected an action"),
        (lambda view: cb.Show(view.seat), "Discard is due"),
        (lambda view: attrs.evolve(view.legal_actions[0], seat=1 - view.seat), "only for itself"),
    ],
)
def test_an_illegal_move_stops_the_run(cheat, cause):
    with pytest.raises(SimulationError, match=cause):
        simulate([cheat, RandomPlayer(1)], 2)


def test_bad_input():
    with pytest.raises(cb.RulesError, match="expected 3 players"):
        simulate(PAIR, rules=cb.THREE_PLAYER)
    with pytest.raises(cb.RulesError, match="at least 1"):
        simulate(PAIR, 0)
    with pytest.raises(TypeError, match="an instance"):
        simulate([GreedyPlayer, GreedyPlayer])


def test_from_a_position_with_each_game_handed_over():
    games = []
    with ThreadPoolExecutor(2) as pool:
        found = simulate(PAIR, 24, scores=(120, 60), seed="s", on_game=games.append, executor=pool)
    assert (found.first_dealer_wins, found.results[0].wins) == (24, 12)  # a dealer always pegs
    assert [cb.to_data(game)["seed"] for game in games] == [f"s/{n // 2}" for n in range(24)]
    assert [game.metadata["seating"] for game in games[:2]] == [[0, 1], [1, 0]]


def test_captains_change_sides_and_not_seats():
    games = []
    simulate(PAIR, 2, rules=cb.CAPTAINS, on_game=games.append)
    assert [game.metadata["seating"] for game in games] == [[0, 1, 1], [1, 0, 0]]


@pytest.mark.parametrize("rules", slow_except([SHORT, cb.FIVE_CARD, cb.CAPTAINS], SHORT), ids=repr)
def test_the_same_figures_from_games_already_played(rules):
    games = []
    found = simulate([PAIR[0]] * 2, 12, rules=rules, on_game=games.append)
    summary = summarize(games)
    assert summary == summarize(map(Record.of, games))
    assert (summary.games, summary.first_dealer_wins) == (12, found.first_dealer_wins)
    assert summary.results[0].wins == sum(game.state.outcome.winner == 0 for game in games)
    for bad, cause in (
        ([], "no games"),
        ([cb.Game.start()], "unfinished"),
        ([*games, play(PAIR, 1, cb.LOWBALL)], "game 13"),
    ):
        with pytest.raises(cb.RulesError, match=cause):
            summarize(bad)


def test_results_go_into_a_data_frame():
    import pandas as pd

    view = cb.Game.start(seed=1).view(0)
    rows = [
        simulate(PAIR, 2, rules=SHORT).results,
        advise(view),
        rank_discards(view.hand, dealer=True),
    ]
    for results, column in zip(rows, ("win_rate", "win_chance", "net"), strict=True):
        data = [each.as_dict() for each in results]
        assert json.loads(json.dumps(data)) == data
        assert pd.DataFrame(data)[column].tolist() == [getattr(each, column) for each in results]


def test_a_result_alone_is_left_out_of_the_first_dealers_share():
    result_alone, dealer_won = Record("121-88"), Record("99-119* 2-4-6-8 (9-K) cut J")
    found = summarize([result_alone, dealer_won, result_alone])
    assert str(found).splitlines()[-1] == (
        "3 games; the first dealer won 100.0% of the 1 whose first dealer is known."
    )
    assert list(found.as_dict()) == ["games", "results", "first_dealer_wins"]
    assert str(summarize([result_alone] * 2)).splitlines()[-1] == "2 games."

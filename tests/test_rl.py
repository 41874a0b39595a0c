import pickle
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import cribbage as cb
from cribbage import rl
from cribbage.batch import Games
from cribbage.players import RandomPlayer, simulate


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # it advises against any dict
@pytest.mark.filterwarnings("ignore:reset ignores 'options'")
@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD, cb.LOWBALL], ids=repr)
def test_pettingzoos_own_tests(rules):
    # The rest don't apply: state_test and max_cycles_test need a parallel environment,
    # test_save_obs an image, and bombardment_test an observation that is not a dict.
    api_test(rl.env(rules), num_cycles=300)
    seed_test(lambda: rl.env(rules))
    render_test(partial(rl.env, rules))


def highest(observation, mask):
    return np.flatnonzero(mask)[-1]


def test_the_environment_and_the_player_see_what_the_arrays_do():
    env, games, rewards = rl.env(render_mode="ansi"), Games(1, seed=5), {}
    env.reset(seed=5)
    assert f"player_1{'*' * games.state(0).dealer} 0: {games.state(0).hands[1]}" in env.render()
    for agent in env.agent_iter():
        seen, rewards[agent], over, _, _ = env.last()
        if over:
            env.step(None)
            continue
        assert (seen["observation"] == games.observe()[0]).all()
        assert (seen["action_mask"] == games.legal[0]).all()
        assert not env.observe(f"player_{1 - games.to_act[0]}")["action_mask"].any()
        asked, view = [], cb.view_for(games.state(0), int(agent[-1]))
        rl.player(lambda *both: asked.append(both[0]) or highest(*both))(view)  # noqa: B023
        assert any((each == seen["observation"]).all() for each in asked)
        with pytest.raises(cb.IllegalActionError):
            env.step(seen["action_mask"].argmin())
        env.step(card := highest(*seen.values()))
        games = games.step([card])
    assert rewards == {f"player_{games.winner[0]}": 1, f"player_{1 - games.winner[0]}": -1}


def test_a_seed_fixes_the_games_after_it():
    def hands():
        env = rl.env()
        return [
            env.reset(seed=seed) or env.last()[0]["observation"].tolist()
            for seed in (1, None, None)
        ]

    assert hands() == hands()
    assert hands()[1] != hands()[2]


def test_a_person_is_shown_each_position(capsys):
    shown, told, positions = rl.env(render_mode="human"), rl.env(render_mode="ansi"), []
    for env in (shown, told):
        env.reset(seed=1)
    for _ in range(4):
        positions.append(told.render())
        for env in (shown, told):
            env.step(highest(*env.last()[0].values()))
    assert shown.render() is None
    assert capsys.readouterr().out == "\n".join([*positions, told.render(), told.render(), ""])


@pytest.mark.parametrize("truncated", [["player_0"], ["player_1"], ["player_0", "player_1"]])
def test_truncation_ends_the_game_with_no_reward(truncated):
    env, left = rl.env(), {}
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(truncated, True))
    for agent in env.agent_iter(10):
        seen, reward, over, cut_short, _ = env.last()
        if cut_short:
            with pytest.raises(ValueError, match="only valid action is None"):
                env.step(0)
            left[agent] = (reward, over)
        env.step(None if cut_short else highest(*seen.values()))
    assert (env.agents, left) == ([], {"player_0": (0, False), "player_1": (0, False)})


def start(env):
    """Return the dealer and the scores, from the columns that the manual gives for them."""
    seen = env.observe("player_1")["observation"]
    return seen[353], (round(seen[355] * 121), round(seen[354] * 121))


@pytest.mark.parametrize("seed", range(4))
def test_a_reset_takes_a_dealer_and_scores(seed):
    env, usual = rl.env(), Games(1, seed=seed)
    dealer = usual.state(0).dealer
    for options, expected in (
        ({"dealer": 0, "scores": (100, 90)}, (0, (100, 90))),
        ({"dealer": np.int64(1)}, (1, (0, 0))),
        ({"scores": np.array([5, 120])}, (dealer, (5, 120))),
        ({}, (dealer, (0, 0))),
    ):
        env.reset(seed=seed, options=options)
        assert start(env) == expected
    assert (env.last()[0]["observation"] == usual.observe()[0]).all()


def test_a_game_from_a_position_is_played_out_from_there():
    env = rl.env()
    env.reset(seed=1, options={"dealer": 0, "scores": (120, 0)})
    for _ in range(4 + 8):  # the dealer always pegs in the play, so one deal is enough
        if not env.terminations["player_0"]:
            env.step(highest(*env.last()[0].values()))
    assert env.rewards == {"player_0": 1, "player_1": -1}


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"dealer": 2}, cb.RulesError, "the dealer must be a seat"),
        ({"dealer": "player_0"}, TypeError, "dealer must be int"),
        ({"scores": (121, 0)}, cb.RulesError, "not 121"),
        ({"scores": (1, 2, 3)}, cb.RulesError, "expected 2 scores"),
        ({"scores": 100}, TypeError, "scores must be a list"),
        (["dealer"], TypeError, "options must be Mapping"),
    ],
)
def test_a_refused_reset_changes_nothing(options, error, cause):
    env, twin = rl.env(render_mode="ansi"), rl.env(render_mode="ansi")
    for each in (env, twin):
        each.reset(seed=1)
    for seed in (None, 2):
        with pytest.raises(error, match=cause):
            env.reset(seed=seed, options=options)
    assert env.render() == twin.render()
    for each in (env, twin):
        each.reset()
    assert env.render() == twin.render()


def test_an_unknown_option_is_named():
    env = rl.env()
    with pytest.warns(UserWarning, match="ignores 'score': its options are dealer and") as caught:
        env.reset(options={"score": (100, 90), "dealer": 1})
    assert (caught[0].filename, start(env)) == (__file__, (1, (0, 0)))


def test_a_policy_in_a_simulation():
    player = pickle.loads(pickle.dumps(rl.player(highest)))
    assert simulate([player, RandomPlayer()], 2, rules=cb.Rules(target=31)).games == 2
    view = cb.Game.start(seed=1).view(1)  # seat 1 may throw first
    assert player(view) == cb.Discard(1, view.hand.cards[-2:])


def test_bad_input():
    for call in (lambda: rl.env(cb.CAPTAINS), lambda: rl.env(render_mode="rgb_array")):
        with pytest.raises(cb.RulesError):
            call()
    with pytest.raises(TypeError, match="a policy"):
        rl.player(3)

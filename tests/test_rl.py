import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import cribbage as cb
from cribbage import rl
from cribbage.batch import Games
from cribbage.players import RandomPlayer, simulate


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # it advises against any dict
@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD, cb.LOWBALL], ids=repr)
def test_pettingzoos_own_tests(rules):
    api_test(rl.env(rules), num_cycles=300)
    seed_test(lambda: rl.env(rules))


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


def test_a_policy_in_a_simulation():
    player = pickle.loads(pickle.dumps(rl.player(highest)))
    assert simulate([player, RandomPlayer()], 2, rules=cb.Rules(target=31)).games == 2
    view = cb.Game.start(seed=1).view(1)  # seat 1 may throw first
    assert player(view) == cb.Discard(1, view.hand.cards[-2:])


def test_bad_input():
    for call in (lambda: rl.env(cb.CAPTAINS), lambda: rl.env(render_mode="human")):
        with pytest.raises(cb.RulesError):
            call()
    with pytest.raises(TypeError, match="a policy"):
        rl.player(3)

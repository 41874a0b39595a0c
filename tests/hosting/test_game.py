import copy
import datetime
import pickle
from functools import reduce

import attrs
import pytest

import cribbage as cb
from cribbage import Game
from tests.helpers import random_game


def test_a_game_cuts_for_the_deal_and_deals():
    game = Game.start(seed=7)
    *cuts, dealt = game.events
    assert tuple(cuts) == cb.cut_for_deal(seed=7)
    assert dealt.dealer == game.state.dealer == cuts[-1].dealer
    assert game.last_events == game.events
    assert game.actions == (cb.chance_action(cb.new_game(), 7),)


def test_the_default_seed_is_secret_and_128_bits():
    seeds = {cb.to_data(Game.start())["seed"] for _ in range(5)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 5
    assert repr(Game.start(seed="hush", dealer=0)) == "<Game: deal 1, discard, scores (0, 0)>"


def test_the_history_replays():
    game = random_game(dealer=1)
    states = [state for state, _ in game.replay()]
    assert states[0] == cb.new_game(dealer=1)
    assert states[1:] == list(map(cb.apply, states, game.actions))
    assert reduce(cb.apply, game.actions, states[0]) == game.state
    assert game.view(0).outcome == game.events[-1].outcome


def test_undo_takes_back_one_player_action_and_what_followed():
    for moves in range(1, 16):
        before, after = random_game(moves=moves - 1), random_game(moves=moves)
        assert after.undo() == before != after
        assert after.events == before.events + after.last_events
    with pytest.raises(cb.IllegalActionError) as caught:
        Game.start().undo()
    assert caught.value.reason == "nothing_to_undo"


def test_a_real_table():
    dealt = random_game(dealer=1)
    game = Game.at_table(cuts=["9H 9S", "KD 4C"])
    for action in dealt.actions:
        assert game.apply(action).undo() == game
        game = cb.loads(cb.dumps(game.apply(action)), Game)
    assert game.events == (cb.CutForDeal("9H 9S"), cb.CutForDeal("KD 4C"), *dealt.events)
    assert Game.at_table(cuts="KD 4C").state.dealer == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "give the first dealer"),
        ({"cuts": ["9H 9S"]}, "not tied"),
        ({"cuts": ["9H 8S", "2C 3C"]}, "only after a tie"),
        ({"cuts": ["9H 8S 2C"]}, "has 2 cards"),
        ({"cuts": ["9H 8S"], "dealer": 0}, "to seat 1, not 0"),
    ],
)
def test_a_real_table_needs_one_first_dealer(options, cause):
    with pytest.raises(cb.RulesError, match=cause):
        Game.at_table(**options)


def test_a_sender_acts_only_for_itself():
    game = Game.start(seed=1)
    own, others = game.view(0).legal_actions[0], game.view(1).legal_actions[0]
    assert game.apply(own, by=0) == game.apply(own)
    for action in (others, cb.Cut("AC")):
        with pytest.raises(cb.IllegalActionError) as caught:
            game.apply(action, by=0)
        assert caught.value.reason == "not_your_seat"


def test_metadata_is_a_copy_and_is_saved():
    notes = {"names": ["Süd", "North"], "round": {"n": 1.5, "final": None}}
    game = Game.start(metadata=notes)
    game.metadata["names"].clear()
    game = game.apply(game.view(0).legal_actions[0]).undo()
    assert cb.loads(cb.dumps(game), Game).metadata == notes
    assert game.with_metadata({}) != game


def test_metadata_that_json_would_change():
    endless = {}
    endless["again"] = endless
    for metadata in ({"n": float("nan")}, endless):
        with pytest.raises(cb.RecordError, match="metadata"):
            Game.start(metadata=metadata)
    for metadata in ({1: "North"}, {"date": datetime.date(2026, 3, 14)}, ["North"]):
        with pytest.raises(TypeError, match="metadata"):
            Game.start(metadata=metadata)


def test_a_long_game_needs_no_recursion():
    game = random_game(cb.Rules(target=3_000))
    assert len(game.actions) > 3_000
    assert pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == game != game.state


def test_a_spectator_cannot_act():
    game = Game.start(seed=1)
    with pytest.raises(cb.IllegalActionError, match="spectator") as caught:
        game.apply(game.view(0).legal_actions[0], by=None)
    assert caught.value.reason == "not_your_seat"


def test_a_long_game_is_undone_through_each_of_its_states():
    game = random_game(cb.Rules(target=500))
    for state in reversed([state for state, _ in game.replay() if state.to_act]):
        game = game.undo()
        assert game.state == state


def test_a_game_as_a_dict():
    assert attrs.asdict(random_game(moves=3))["state"]["deal_number"] == 1

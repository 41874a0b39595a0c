from itertools import product

import attrs
import pytest
from hypothesis import given, settings

import cribbage as cb
from cribbage import Phase, testing
from cribbage.analysis import rank_discards
from cribbage.players import ExpertPlayer, GreedyPlayer, LevelPlayer, RandomPlayer, advise
from tests import plain
from tests.helpers import VARIANTS, in_play, lay, random_game, texts
from tests.marks import slow_except

PLAYERS = [RandomPlayer(1), GreedyPlayer(), ExpertPlayer()]
CASES = list(product(PLAYERS, VARIANTS))
QUICK = [*product(PLAYERS[:2], ["FIVE_CARD", "THREE_PLAYER", "muggins"]), (PLAYERS[2], "FIVE_CARD")]


@pytest.mark.parametrize("case", slow_except(CASES, *QUICK), ids=str)
def test_legal_and_truthful_in_every_variant(case):
    player, name = case
    rules = VARIANTS[name]
    game = cb.Game.start(rules, seed=name, scores=[max(0, t - 45) for t in rules.targets])
    while game.state.to_act:
        view = game.view(game.state.to_act[-1])
        action = player(view)
        assert action == player(cb.loads(cb.dumps(view), cb.View))
        if view.phase is Phase.CLAIM and view.shown:
            shown = view.shown[-1]
            assert action.points == plain.show(
                texts(shown.cards), str(shown.starter), shown.is_crib
            )
        elif view.phase is Phase.CLAIM:
            assert action.points == plain.peg(texts(view.play))
        elif view.phase is Phase.CHALLENGE:
            assert action.points == 0
        game = game.apply(action, by=view.seat)


@pytest.mark.parametrize("name", slow_except(["muggins", "muggins_captains"], "muggins"))
def test_a_level_is_legal_and_truthful_too(name):
    test_legal_and_truthful_in_every_variant((LevelPlayer(2), name))


def five_to_claim():
    state = in_play(["4H 5S KC QC", "6D 9C 9D KD"], "2C")
    state = attrs.evolve(lay(state, "4H 6D")[0], rules=cb.Rules(muggins=True))
    return cb.apply(state, cb.PlayCard(0, "5S"))


@pytest.mark.parametrize("player", PLAYERS, ids=repr)
def test_missed_points_are_taken(player):
    assert player(cb.view_for(cb.apply(five_to_claim(), cb.Claim(0, 2)), 1)) == cb.Challenge(1, 3)


def test_advice_on_calls():
    values = {each.action.points: each.points for each in advise(cb.view_for(five_to_claim(), 0))}
    assert [values[points] for points in (0, 3, 5, 7)] == [-5, 1, 5, 3]
    view = cb.view_for(cb.apply(five_to_claim(), cb.Claim(0, 5)), 1)
    assert [(each.action.points, each.points) for each in advise(view)[:2]] == [(0, 0), (1, -1)]


@pytest.mark.parametrize("player", PLAYERS, ids=repr)
def test_a_view_with_no_move(player):
    for view in (
        random_game().view(0),
        cb.Game.start().view(None),
        cb.view_for(five_to_claim(), 1),
    ):
        assert advise(view) == ()
        with pytest.raises(cb.IllegalActionError, match=r"over|no move"):
            player(view)
    with pytest.raises(TypeError, match="View"):
        player(cb.new_game())


def test_the_random_player_makes_every_move():
    view = cb.Game.start(seed=1).view(0)
    assert {RandomPlayer(seed)(view) for seed in range(150)} == set(view.legal_actions)


def test_the_greedy_player():
    for seed in range(20):
        view = cb.Game.start(seed=seed).view(0)
        best = rank_discards(view.hand, dealer=view.dealer == 0, opponent="random")[0]
        assert GreedyPlayer()(view).cards == best.discard
    state = in_play(["4H 5S QC KC", "2D 9C 9D JD"], "3C")
    assert GreedyPlayer()(cb.view_for(state, 0)).card == cb.Card("KC")
    assert GreedyPlayer()(cb.view_for(lay(state, "4H 9C 5S")[0], 1)).card == cb.Card("JD")
    state = in_play(["6H 5S QC KC", "2D 6C 9D JD"], "3C")
    assert GreedyPlayer()(cb.view_for(lay(state, "6H")[0], 1)).card == cb.Card("9D")


@pytest.mark.slow
@settings(max_examples=150)
@given(testing.states() | testing.states(cb.STANDARD))
def test_advice_covers_every_action(state):
    for seat in state.to_act:
        view = cb.view_for(state, seat)
        advice = advise(view)
        assert len(advice) == len(view.legal_actions)
        assert {each.action for each in advice} == set(view.legal_actions)
        assert advice[0].action == ExpertPlayer()(view)
        for each in advice:
            assert sum(each.parts.values()) == pytest.approx(each.points)
            assert each.win_chance is None or 0 <= each.win_chance <= 1


def test_the_expert_does_not_lead_a_five():
    view = cb.view_for(in_play(["4H 5S QC KC", "2D 9C 9D JD"], "3C"), 0)
    assert advise(view)[-1].action.card == cb.Card("5S")


def test_the_expert_pegs_out():
    state, _ = lay(in_play(["7H 5S QC KC", "7D 2C 3D JD"], "3C", scores=(120, 119)), "7H")
    best = advise(cb.view_for(state, 1))[0]
    assert (best.action.card, best.win_chance) == (cb.Card("7D"), 1)


def test_near_the_end_the_expert_keeps_a_sure_count_whatever_the_crib():
    def kept(scores):
        state = cb.new_game(dealer=1, scores=scores)
        for seed in range(40):
            view = cb.view_for(cb.apply(state, cb.chance_action(state, seed)), 0)
            least = {o.discard: o.hand_min for o in rank_discards(view.hand, dealer=False)}
            if max(least.values()) >= 5:
                yield least[ExpertPlayer()(view).cards] >= 5

    assert all(kept((116, 109)))
    assert not all(kept((0, 0)))


def test_in_lowball_the_expert_avoids_points():
    state, _ = lay(in_play(["7H 5S QC KC", "7D 8C 3D JD"], "3C", cb.LOWBALL), "7H")
    assert ExpertPlayer()(cb.view_for(state, 1)).card in cb.Hand("3D JD")

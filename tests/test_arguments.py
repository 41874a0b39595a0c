"""NumPy's scalars are taken everywhere, and sets and mappings nowhere that order matters."""

import numpy as np
import pytest

import cribbage as cb
from cribbage import svg, testing
from cribbage.analysis import rank_discards, win_probability
from cribbage.players import RandomPlayer, simulate

GAME = cb.Game.start(seed=1)
CALLS = [
    lambda n, b: cb.Rules(target=n(61), muggins=b(True), skunk_margins=[n(9)]),
    lambda n, b: cb.CAPTAINS.side_of(n(1)),
    lambda n, b: cb.new_game(dealer=n(1), scores=[n(3), n(4)]),
    lambda n, b: cb.dumps(cb.Game.start(seed=n(7), dealer=n(1), metadata={"a": [n(1), b(True)]})),
    lambda n, b: cb.Game.at_table(dealer=n(1)).state,
    lambda n, b: (GAME.view(n(1)), cb.legal_actions(GAME.state, n(1))),
    lambda n, b: GAME.apply(cb.Resign(n(1)), by=n(1)).state,
    lambda n, b: cb.events_for(GAME.events, n(1)),
    lambda n, b: (cb.Claim(n(0), n(2)), cb.Played(n(0), "5H", n(5))),
    lambda n, b: (cb.Shown(n(0), "5H", "6H", b(True)), cb.Outcome(n(0), [n(0), n(1)], n(1))),
    lambda n, b: cb.ScoreItem(cb.ScoreKind.GO, "5H", n(1)),
    lambda n, b: cb.Match(n(5), scheme=[n(1)] * 3).add([n(121), n(3)]),
    lambda n, b: cb.flush("2H 4H 6H 8H", "KS", crib=b(True)),
    lambda n, b: cb.chance_action(cb.new_game(), n(7)),
    lambda n, b: cb.table_talk(GAME.events, you=n(1), symbols=b(True)),
    lambda n, b: rank_discards("2C 5D 8H 9S JC KD", dealer=b(True))[0],
    lambda n, b: win_probability([n(3), n(4)], n(1)),
    lambda n, b: RandomPlayer(n(3)),
    lambda n, b: simulate([RandomPlayer()] * 2, n(2), seed=n(1), progress=b(False)),
    lambda n, b: testing.hands(n(2)),
]


@pytest.mark.parametrize("call", CALLS, ids=range(len(CALLS)))
def test_numpy_scalars_are_stored_as_plain_values(call):
    assert repr(call(np.int64, np.bool_)) == repr(call(np.uint8, np.bool_)) == repr(call(int, bool))


@pytest.mark.parametrize("wrong", [np.True_, np.float64(1), np.array([1]), True])
def test_other_things_are_not_numbers(wrong):
    with pytest.raises(TypeError, match="seat must be int"):
        cb.Show(wrong)


@pytest.mark.parametrize("unordered", [{0: 100, 1: 90}, {100, 90}, {0: 1, 1: 2}.keys()])
@pytest.mark.parametrize(
    "call",
    [
        lambda given: cb.new_game(scores=given),
        lambda given: cb.Game.start(scores=given),
        lambda given: cb.Game.at_table(cuts=given),
        lambda given: cb.Rules(skunk_margins=given),
        lambda given: cb.Match(5).add(given),
        lambda given: cb.Match(5, scheme=given),
        lambda given: cb.Match(5, results=[given]),
        lambda given: win_probability(given, 0),
        lambda given: svg.board(GAME, names=given),
        lambda given: simulate(given),
    ],
)
def test_sets_and_mappings_are_refused(call, unordered):
    with pytest.raises(TypeError, match="in order"):
        call(unordered)


@pytest.mark.parametrize(
    "call",
    [
        cb.Play,
        cb.CutForDeal,
        lambda given: cb.play_points(given, "2S"),
        lambda given: cb.score_play(given, "2S"),
        lambda given: cb.score_pegging(["9C", "2D"], given),
    ],
)
def test_cards_whose_order_matters_cannot_be_a_set(call):
    with pytest.raises(TypeError, match="in order"):
        call({"9C", "2D"})


def test_a_mappings_values_are_in_order():
    assert cb.new_game(scores={"N": 100, "S": 90}.values()).scores == (100, 90)

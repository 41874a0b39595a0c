import pytest
from hypothesis import Phase, find, settings

import cribbage as cb
from cribbage import testing

QUICK = settings(max_examples=3_000, phases=[Phase.generate])


@pytest.mark.parametrize("phase", cb.Phase)
def test_states_reach_every_phase(phase):
    assert find(testing.states(), lambda state: state.phase is phase, settings=QUICK).phase is phase


def test_plays_reach_31():
    assert find(testing.plays(), lambda play: play.total == 31, settings=QUICK).total == 31


def test_a_hand_of_an_impossible_size():
    with pytest.raises(cb.HandError, match="not 53"):
        testing.hands(53)

import pytest

import cribbage as cb
from cribbage._models import ONE, chance_of
from cribbage.analysis import win_probability
from tools.fitting import win_table


def test_the_first_dealer_wins_about_56_per_cent():
    assert win_probability((0, 0), 0) == pytest.approx(0.56, abs=0.01)


def test_the_seats_are_alike():
    for a, b in ((0, 0), (60, 75), (118, 100)):
        assert win_probability((a, b), 0) + win_probability((b, a), 1) == pytest.approx(1)


def test_the_order_of_counting():
    assert win_probability((114, 114), 0) < 0.4  # the pone shows first
    assert win_probability((120, 90), 0) == 1  # the dealer always pegs something


def test_a_point_more_never_hurts():
    for other in range(0, 121, 5):
        chances = [win_probability((score, other), 0) for score in range(122)]
        assert chances == sorted(chances)
    assert (win_probability((121, 3), 1), win_probability((3, 121), 1)) == (1, 0)


@pytest.mark.parametrize(
    ("scores", "dealer"), [((121, 121), 0), ((122, 0), 0), ((-1, 0), 0), ((0,), 0), ((0, 0), -1)]
)
def test_positions_that_do_not_exist(scores, dealer):
    with pytest.raises(cb.RulesError):
        win_probability(scores, dealer)


def test_the_table_is_worked_out_award_by_award():
    # In three deals of four the dealer pegs 1 and then the pone 2. In the fourth the pone is first.
    usual, other = [(0, 1), (1, 2)], [(1, 2), (0, 1)]
    table = win_table([usual] * 3 + [other], {}, 3)
    chances = [chance_of(entry / ONE) for row in table for entry in row]
    # By the dealer's holes to go, then the pone's. At 2 and 3, each is then 1 short, and they swap.
    assert chances == pytest.approx([0.75, 0.75, 1, 0, 0, 0.25, 0, 0, 0.25], abs=0.001)

"""The table of the solved finishes, against what the rules make plain."""

from itertools import product

import pytest

from cribbage._models import solved_finish
from cribbage._models._keeps import CLOSE_FINISHES
from cribbage._models._solved import SHORTFALLS
from cribbage.scoring import rank_sets
from tests import plain

FAR_SHORT = SHORTFALLS[-1]


def shortfalls(deals, holes, laid, held):
    shortfall = solved_finish(deals, holes, laid)
    return {rank: shortfall(held, rank) for rank in held}


def pegs(*ranks):
    return plain.peg([f"{'A23456789TJQK'[rank - 1]}C" for rank in ranks])


@pytest.mark.parametrize("deals", [True, False])
def test_every_hand_has_a_best_card_in_every_finish(deals):
    for holes, laid in product(CLOSE_FINISHES, [(), (1,), (13,), (2, 9), (13, 12)]):
        for held in rank_sets(4 - len(laid) // 2):
            assert min(shortfalls(deals, holes, laid, held).values()) == 0


def test_a_dealer_who_needs_two_takes_them_and_one_who_needs_three_may_not():
    passed_up = {2: 0, 3: 0}
    for holes, lead, held in product(passed_up, range(1, 14), rank_sets(4)):
        if held.count(lead) < 3:
            found = shortfalls(True, holes, (lead,), held)
            passed_up[holes] += any(found[rank] for rank in held if pegs(lead, rank))
    assert passed_up[2] == 0 < passed_up[3]


def test_a_pone_who_needs_three_makes_a_run_for_them():
    assert shortfalls(False, 3, (3, 4), (5, 9, 13)) == {5: 0, 9: FAR_SHORT, 13: FAR_SHORT}


@pytest.mark.parametrize("deals", [True, False])
def test_a_five_is_not_led_to_a_dealer_who_needs_one(deals):
    assert shortfalls(deals, 1, (), (4, 5, 9, 13))[5] == FAR_SHORT


def test_the_finish_is_the_one_that_the_play_began_in():
    # After a pair, a dealer with a hole to go began with three, and is not out.
    assert solved_finish(True, 1, (8, 8))
    # A pone with a hole to go fears a dealer who would be.
    assert not solved_finish(False, 1, (8, 8))
    assert solved_finish(False, 1, (8, 9))

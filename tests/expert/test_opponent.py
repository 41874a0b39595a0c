"""What the opponent is expected to lay."""

from collections import Counter
from math import exp, fsum

import pytest

import cribbage as cb
from cribbage._expert import _opponent
from cribbage._expert._opponent import SPREAD, Finish, Policy, finish_of
from cribbage._models import count_of, solved_finish
from cribbage.scoring import rank_sets
from tests.expert.reducer import objective

LATE = (1,) * 4  # enough cards laid that the solved table has run out


def turn(count, *, holes=99, other_cards=1, laid=LATE, rules=cb.STANDARD):
    return Policy(objective(rules), count_of(count), laid, holes, other_cards)


def chances(turn, *held):
    return {rank: chance for chance, rank, _ in turn.chances(held)}


def odds(gain):
    return 1 / (1 + exp(-gain / SPREAD))


def test_with_no_reply_to_fear_the_order_of_two_cards_is_worked_out():
    # On a ten, 5 then K is fifteen and a go. K then 5 is only the go.
    assert chances(turn([10], other_cards=0), 5, 13)[5] == pytest.approx(odds(2))
    assert chances(turn([10], other_cards=0, rules=cb.LOWBALL), 5, 13)[5] == pytest.approx(odds(-2))


def test_a_reply_and_the_answer_to_it_are_allowed_for():
    # On 20, with a 9 and a king, against one card of any rank.
    # After the king: an ace makes 31 against us, and anything else leaves us the go.
    king = (-2 + 12 * 1) / 13
    # After the 9: a 2 makes 31, an ace takes the go, and anything else leaves it to us.
    nine = (-2 - 1 + 11 * 1) / 13
    assert chances(turn([10, 12]), 9, 13)[13] == pytest.approx(odds(king - nine), abs=1e-6)


def test_a_pair_is_led_in_the_hope_of_a_pair_royal():
    assert turn([], other_cards=2).likeliest((8, 8, 9)) == (8, (8, 9))
    assert turn([], other_cards=2).likeliest((8, 9, 9)) == (9, (8, 9))


def test_the_way_that_python_sums_never_decides_between_two_cards(monkeypatch):
    def leads():
        return list(map(turn([], other_cards=3).likeliest, rank_sets(3)))

    before = leads()
    monkeypatch.setattr(_opponent, "sum", lambda terms: fsum(terms) * (1 + 1e-15), raising=False)
    assert leads() == before


def test_the_first_cards_of_the_standard_play_go_by_the_solved_table():
    lead = chances(turn([], laid=(), other_cards=4), 4, 5, 9, 13)
    assert sum(lead.values()) == pytest.approx(1)
    assert lead[5] < 1e-4 < 0.5 < lead[4]


def test_anyone_takes_a_card_that_goes_out_and_in_lowball_nobody_does():
    assert chances(turn([8], holes=2, laid=(8,), other_cards=3), 7, 8, 9, 10)[10] < 1e-9
    assert chances(turn([8], holes=2, rules=cb.LOWBALL), 4, 8)[8] == pytest.approx(0)
    assert chances(turn([8], holes=3, rules=cb.LOWBALL), 4, 8)[8] > 1e-6


def test_of_two_cards_that_go_out_the_one_with_more_points_is_likelier():
    # On 7 8, a 9 is a run of three and an 8 is a pair. Nothing can follow either but a go.
    found = chances(turn([7, 8], holes=1, other_cards=0), 8, 9)
    assert found[9] == pytest.approx(chances(turn([7, 8], other_cards=0), 8, 9)[9])
    assert found[9] != pytest.approx(0.5)


def finishing(count, holes, other_holes, *, deals, other_cards=3):
    finish = Finish(deals, holes, other_holes)
    return Policy(objective(), count_of(count), LATE, holes, other_cards, finish)


def test_a_pair_is_not_led_to_a_seat_that_would_go_out_by_pairing_it():
    # Two eights are left, and four sevens make fifteen. Only a pair can score off the 4.
    assert turn([], other_cards=3).likeliest((4, 8, 8))[0] == 8
    assert finishing([], 6, 2, deals=True).likeliest((4, 8, 8))[0] == 4


def test_two_points_are_taken_or_left_by_who_needs_them():
    # Pairing the 9 pegs 2 and risks 6. Nothing but a pair can score off the king.
    assert finishing([9], 3, 14, deals=True).likeliest((9, 12, 13))[0] == 9
    assert finishing([9], 5, 6, deals=False, other_cards=3).likeliest((9, 12, 13))[0] != 9


def test_a_card_is_drawn_as_often_as_its_chance():
    policy, held = turn([10], other_cards=2), (3, 4, 9)
    drawn = Counter(policy.drawn(held, (n + 0.5) / 1_000)[0] for n in range(1_000))
    assert {rank: n / 1_000 for rank, n in drawn.items()} == pytest.approx(
        chances(policy, *held), abs=0.001
    )


def test_a_seat_that_sees_the_other_hand_avoids_its_trap():
    # On a count of 4, the king lets an ace make fifteen, and the 9 lets a 2.
    policy = finishing([4], 6, 2, deals=True)
    assert policy.foreseen((9, 13, 13), (1, 6, 7))[0] == 9
    assert policy.foreseen((9, 13, 13), (2, 6, 7))[0] == 13


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize("they_deal", [True, False])
def test_both_seats_lay_their_first_cards_by_the_finish_that_was_solved_for_them(they_deal, ours):
    laid = (7,) if they_deal != ours else ()
    finish = finish_of(objective(), they_deal, 6, ours=ours)
    policy = Policy(objective(), count_of(laid), laid, 6, 4 - len(laid), finish)
    shortfall = solved_finish(they_deal, 6, laid)
    for held in rank_sets(4)[::7]:
        weights = {rank: exp(-shortfall(held, rank)) for rank in held}
        whole = sum(weights.values())
        assert chances(policy, *held) == pytest.approx({r: w / whole for r, w in weights.items()})

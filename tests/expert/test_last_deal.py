"""The last deal, against a solution of it, and against the expert's own later figures."""

from statistics import mean

import pytest

import cribbage as cb
from cribbage._coaching._facts import pegging_odds
from cribbage._expert import weigh
from cribbage._expert._beliefs import guesses
from cribbage.analysis import win_probability
from cribbage.notation import Position, view_in
from cribbage.players import advise, win_chance
from tests.expert.reducer import objective
from tests.marks import slow_except

# By the holes that the pone and the dealer need: how often the pone wins, unless a jack is cut.
# These and the chances below are from a solution by counterfactual regret minimisation.
SOLVED = {(1, 1): 0.38, (1, 2): 0.41, (2, 1): 0.33, (2, 2): 0.39, (6, 2): 0.14}


def chances(text, **options):
    return {each.move: each.win_chance for each in advise(Position(text, **options))}


@pytest.mark.parametrize(("pone", "dealer"), SOLVED)
def test_the_win_table_ends_as_the_solution_does(pone, dealer):
    found = win_probability((121 - pone, 121 - dealer), 1)
    assert found == pytest.approx(SOLVED[pone, dealer] * 12 / 13, abs=0.03)


def test_the_throws_of_a_solved_finish():
    found = chances("119-120* 2-5-5-7-8-Q")
    assert found["Throw 5 5"] > max(found.values()) - 0.02
    assert (found["Throw 5 5"], found["Throw 2 5"]) == pytest.approx((0.29, 0.17), abs=0.08)
    dealing = win_chance(Position("120*-119 3-8-Q-Q-K-K"), effort=5)
    assert dealing == pytest.approx(0.57, abs=0.08)


FINISHES = [
    ("120-119*", "3-4-7-7-Q-K", cb.STANDARD),
    ("116-115*", "A-8-8-9-K-K", cb.STANDARD),
    ("58-59*", "2-3-7-9-K", cb.FIVE_CARD),
    ("178-179*", "A-3-4-7-9-Q-K", cb.SEVEN_CARD),
    ("115-117*", "A-3-7-9-Q-K", cb.LOWBALL),
]


@pytest.mark.parametrize("finish", slow_except(FINISHES, FINISHES[0]), ids=repr)
def test_a_throw_is_worth_the_mean_of_the_leads_that_follow_it(finish):
    scores, dealt, rules = finish
    best = advise(Position(f"{scores} {dealt}", rules=rules))[0]
    kept, thrown = dealt.split("-"), best.as_dict()["cards"]
    for card in thrown:
        kept.remove(card)
    before = f"{scores} {'-'.join(kept)} ({'-'.join(thrown)})"
    is_out_by_heels = int(scores[:-1].split("-")[1]) + 2 >= rules.target
    after = []
    for rank in "A23456789TJQK":
        chance = 0
        if not (rank == "J" and is_out_by_heels):
            chance = win_chance(Position(f"{before} cut {rank} play", rules=rules))
        after += [chance] * (4 - dealt.count(rank))
    assert best.win_chance == pytest.approx(mean(after), abs=0.04)


def test_his_heels_come_before_the_play_unless_the_stinkhole_voids_them():
    def with_a_jack(rules):
        view = view_in(Position("100-120* 2-2-2-2-5-K", rules=rules))
        throw = next(each for each in weigh(view) if str(each.action) == "Throw 5 K")
        return throw.forecast[-1]

    chance, outlook = with_a_jack(cb.STANDARD)
    assert (chance, outlook.holes) == (pytest.approx(4 / 46), (21, -1))
    assert with_a_jack(cb.Rules(stinkhole=True)) != (chance, outlook)


def test_a_plain_cut_reweighs_the_sample_that_the_throws_had():
    def sample(text):
        return {
            ranks: chance for ranks, chance, _ in guesses(view_in(Position(text)), objective(), 1)
        }

    before = sample("115-116* 3-4-7-7-Q-K")
    after = sample("115-116* 3-4-7-7 (Q-K) cut 9 play")
    assert after.keys() == before.keys()
    nines = [
        sum(chance for ranks, chance in each.items() if 9 in ranks) for each in (before, after)
    ]
    assert nines[1] == pytest.approx(nines[0] * 3 / 4, rel=0.15)


def test_only_a_certainty_has_a_chance_of_one():
    # The pone has its 8 in hand, but one dealer in a hundred pegs 11.
    assert 0.99 < win_chance(Position("113-110* 2-5-5-9-T-K")) < 1
    assert 0.98 < win_chance(Position("113-110* 5-5-T-K (2-9) cut 3 play")) < 1
    # Every ace is seen, so they cannot lay on 30, and ours makes 31.
    assert chances("119-120* A-3-T-K (A-A) cut A play T Q")["Play K"] == 1
    assert chances("120*-115 8-8-9-K (A-A) cut 3 play 8")["Play 8"] == 1


def test_twenty_holes_out_a_pair_risks_six_as_often_as_they_hold_a_third():
    view = view_in(Position("101*-101 2-8-9-K (J-Q) cut 5 play 8"))
    has_another = sum(chance for ranks, chance, _ in guesses(view, objective(), 1) if 8 in ranks)
    pairing = next(each for each in weigh(view) if str(each.action) == "Play 8")
    _, theirs = pegging_odds(view, pairing.forecast)
    assert sum(theirs[6:]) > has_another - 0.01 > 0.2

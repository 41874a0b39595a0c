"""The tables, and the small pieces of arithmetic that go with them."""

import random
import subprocess
import sys

import attrs
import pytest

import cribbage as cb
from cribbage._models import (
    added,
    count_of,
    each_rank,
    mean_of,
    model_for,
    odds_of,
    solved_pegs,
    tilted,
    turn_after,
)
from cribbage._models._model import MEASURED
from cribbage.scoring import rank_sets
from tests import plain


def test_the_graph_of_counts_pegs_as_the_plain_scorer_does():
    rng = random.Random(1)
    for _ in range(3_000):
        count, laid = count_of(), []
        for card in rng.sample(plain.PACK[: rng.choice([24, 36, 52])], 8):
            assert (plain.order(card) <= count.highest) == (plain.count([*laid, card]) <= 31)
            if plain.order(card) <= count.highest:
                laid.append(card)
                assert count.points[plain.order(card)] == plain.peg(laid)
                count = count.after(plain.order(card))
                assert count.go == (plain.count(laid) < 31)


def test_odds_add_up_as_two_dice_do():
    die = odds_of((face, 1) for face in range(1, 7))
    assert added(die, die) == pytest.approx(
        [n / 36 for n in (0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)]
    )
    assert mean_of(die) == pytest.approx(3.5)


@pytest.mark.parametrize("mean", [0.7, 1.6])
def test_tilting_gives_the_mean_asked_for_and_makes_nothing_newly_possible(mean):
    found = tilted((0.4, 0.4, 0, 0.2), mean)
    assert (sum(found), mean_of(found), found[2]) == pytest.approx((1, mean, 0), abs=0.001)


def test_a_pones_holding_is_worth_about_its_best_lead():
    """One file has the leads, and another the holdings. A near tie is sometimes led."""
    pone = model_for(cb.STANDARD).pone
    for keep in rank_sets(4):
        leads = [solved_pegs((rank,), rest) for rank, rest in each_rank(keep)]
        ours, theirs = pone.pegs_with(keep)
        assert max(own - other for own, other in leads) == pytest.approx(ours - theirs, abs=0.08)


def test_the_solved_table_knows_what_every_player_does():
    # The dealer is sure to peg.
    assert (
        min(solved_pegs((r,), rest)[1] for keep in rank_sets(4) for r, rest in each_rank(keep)) >= 1
    )
    # The lead of a five gives points away.
    assert solved_pegs((5,), (1, 2, 9))[1] > solved_pegs((2,), (1, 5, 9))[1] + 0.5


def test_the_solved_table_is_read_only_when_a_card_is_to_be_laid():
    program = """
import sys
sys.addaudithook(lambda name, args: name == "open" and "solved.bin" in str(args) and print("read"))
from cribbage.notation import Position
from cribbage.players import advise
advise(Position("0-0* 2-5-8-9-J-K"))
print("thrown")
advise(Position("0-0* 2-5-J-K (8-9) cut 3 play"))
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"thrown", b"read"]


@pytest.mark.parametrize("name", MEASURED)
def test_each_measured_variant_has_tables_of_its_own_size(name):
    rules = cb.PRESETS[name]
    model = model_for(rules)
    assert (model.is_measured, model.is_solved) == (True, name == "standard")
    assert {len(model.wins), *map(len, model.wins)} == {rules.target}
    for role in (model.dealer, model.pone):
        assert len(role.keeps) == len(role.pegs_by_keep) == len(rank_sets(rules.kept))
    assert model_for(attrs.evolve(rules, target=31, muggins=True)) is model


@pytest.mark.parametrize("rules", [cb.THREE_PLAYER, cb.Rules(dealt=5, dealt_to_crib=2)], ids=repr)
def test_a_stand_in_says_that_it_is_one_and_borrows_no_keeps_or_throws(rules):
    model = model_for(rules)
    assert (model.is_measured, model.is_solved) == (False, False)
    assert len(set(model.pone.keeps.values())) == len(set(model.pone.throws.rates)) == 1


def test_a_go_that_ends_the_game_ends_the_play():
    count, hands = count_of([13, 12, 9]), [(5,), (7,)]
    assert turn_after(cb.STANDARD, count, hands, 0, 2) == (1, count_of(), 1)
    assert turn_after(cb.STANDARD, count, hands, 0, 1) == (None, count_of(), 0)
    assert turn_after(cb.Rules(stinkhole=True), count, hands, 0, 1) == (1, count_of(), 1)

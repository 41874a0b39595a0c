import random
from collections import Counter
from itertools import combinations
from math import comb, prod
from statistics import mean, stdev

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st

import cribbage as cb
from cribbage import batch
from cribbage._models._model import table
from cribbage.analysis import rank_discards
from tests import plain
from tests.helpers import PRESETS, every_shape_of_rules, texts

HANDS = ["2H 4H 6H 8H TH QH", "JC JD JH JS 5C 5D", "5C 5D 5H 5S JH QH", "JH 2H 3H 9C KD AS"]


def completions(dealt, others=2):
    """Return a row for each throw by the others and each starter."""
    unseen = [card.index for card in cb.DECK if card not in cb.Hand(dealt)]
    return np.array([(*t, s) for t in combinations(unseen, others) for s in unseen if s not in t])


def cribs(discard, rows):
    ours = np.tile([card.index for card in discard], (len(rows), 1))
    return batch.crib_points(np.hstack([ours, rows]))


@pytest.mark.parametrize("dealt", HANDS)
def test_a_random_opponent_is_exact(dealt):
    rows, starters = completions(dealt), [card for card in plain.PACK if card not in dealt]
    assert len(rows) == 45_540
    for option in rank_discards(dealt, dealer=False, opponent="random"):
        points = {starter: plain.show(texts(option.keep), starter) for starter in starters}
        assert option.keep.add(option.discard) == cb.Hand(dealt)
        assert {str(card): each for card, each in option.by_starter.items()} == points
        assert option.distribution == Counter(points.values())
        assert (option.hand_min, option.hand_max) == (min(points.values()), max(points.values()))
        assert option.hand_mean == sum(points.values()) / 46
        assert option.crib_mean == cribs(option.discard, rows).sum() / 45_540
        assert option.net == option.hand_mean - option.crib_mean


@pytest.mark.slow
def test_a_crib_against_the_plain_scorer():
    option = next(
        o
        for o in rank_discards(HANDS[3], dealer=True, opponent="random")
        if o.discard == cb.Hand("JH 2H")
    )
    rows = [[plain.PACK[index] for index in row] for row in completions(HANDS[3])]
    total = sum(plain.show(["JH", "2H", *row[:2]], row[2], crib=True) for row in rows)
    assert option.crib_mean == total / 45_540


def test_a_crib_with_a_card_from_the_pack():
    dealt = "JH 5H 5C 9H KD"
    rows = completions(dealt, 3)
    for option in rank_discards(dealt, dealer=True, rules=cb.THREE_PLAYER):
        assert option.crib_mean == cribs(option.discard, rows).sum() / len(rows)


@pytest.mark.slow
def test_a_seven_card_crib():
    dealt, rules = "JH 5H 5C 9H KD 2S 2C", cb.SEVEN_CARD
    options = rank_discards(dealt, dealer=True, rules=rules, opponent="random")
    option = next(o for o in options if o.discard == cb.Hand("JH 5H"))
    rows = [[cb.DECK[index] for index in row] for row in completions(dealt, 3).tolist()]
    total = sum(cb.crib_points(["JH", "5H", *row[:3]], row[3], rules=rules) for row in rows)
    assert option.crib_mean == total / len(rows)


@pytest.mark.parametrize(("dealer", "role"), [(True, "pone"), (False, "dealer")])
def test_the_model_weights_each_completion_as_the_manual_says(dealer, role):
    dealt, throws = HANDS[3], table("throws")
    places = {pair: n for n, pair in enumerate((a, b) for a in range(13) for b in range(a, 13))}
    rows, ours, weights = completions(dealt), [card.rank - 1 for card in cb.Hand(dealt)], []
    for one, other, starter in (rows // 4).tolist():
        absent = throws[f"{role}_absent"][places[one, other]]
        rate = throws[f"{role}_throws"][places[one, other]]
        weights.append(rate * prod(absent[rank] / 1000 for rank in (*ours, starter)))
    for option in rank_discards(dealt, dealer=dealer):
        expected = np.average(cribs(option.discard, rows), weights=weights)
        assert option.crib_mean == pytest.approx(expected, abs=1e-4)


def test_a_good_opponent_starves_our_crib_and_feeds_their_own():
    def means(**options):
        return {o.discard: o.crib_mean for o in rank_discards("2C 5D 8H 9S JC KD", **options)}

    ours, theirs, random = (
        means(dealer=True),
        means(dealer=False),
        means(dealer=True, opponent="random"),
    )
    assert all(ours[discard] < random[discard] < theirs[discard] for discard in random)


def test_our_own_discards_cannot_be_the_starter():
    options = rank_discards("5H 5D JS QC 5C 5S", dealer=True)
    assert next(o for o in options if o.discard == cb.Hand("5C 5S")).hand_mean == 563 / 46


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset(name):
    rules = PRESETS[name]
    options = rank_discards(cb.DECK[3::6][: rules.dealt], dealer=True, rules=rules)
    nets = [option.net for option in options]
    assert len({option.discard for option in options}) == comb(rules.dealt, rules.kept)
    assert nets == sorted(nets, reverse=name != "LOWBALL")
    assert nets == [option.hand_mean + option.crib_mean for option in options]
    modelled = rules.players == 2
    assert {option.opponent for option in options} == {"modelled" if modelled else "random"}


def test_bad_input():
    with pytest.raises(cb.HandError, match="from 6 cards, not 2"):
        rank_discards("2C 5D", dealer=True)
    with pytest.raises(cb.RulesError, match="not 'expert'"):
        rank_discards(HANDS[0], dealer=True, opponent="expert")
    with pytest.raises(TypeError, match="dealer must be bool"):
        rank_discards(HANDS[0], dealer=0)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.sampled_from(list(every_shape_of_rules())), st.booleans(), st.randoms())
@example(cb.Rules(players=3, dealt=5, dealt_to_crib=2), True, random.Random(1))
def test_any_rules_that_can_be_built(rules, dealer, rng):
    cards = rng.sample(plain.PACK, rules.dealt)
    options = rank_discards(cards, dealer=dealer, rules=rules, opponent="random")
    option, unseen = rng.choice(options), [card for card in plain.PACK if card not in cards]
    hands = [plain.show(texts(option.keep), starter) for starter in unseen]
    assert option.hand_mean == pytest.approx(sum(hands) / len(hands))
    cribs = []
    for seed in range(250):
        starter, *rest = random.Random(seed).sample(unseen, rules.crib_size - rules.discarded + 1)
        cribs.append(plain.show([*texts(option.discard), *rest], starter, crib=True))
    assert option.crib_mean == pytest.approx(mean(cribs), abs=4.5 * stdev(cribs) / 250**0.5)

"""The chance of winning, term by term, in positions that can be worked by hand."""

from collections import Counter
from itertools import combinations

import pytest

import cribbage as cb
from cribbage.analysis import win_probability
from cribbage.engine import Model
from cribbage.engine._board import Board, TheShow, crib_odds
from cribbage.engine._model import model_for
from cribbage.engine._odds import NO_POINTS, exactly, odds_of, tilt_to
from cribbage.engine._throwing import TheDeal
from tests import plain
from tests.helpers import in_play, known_view, texts


def board(scores, dealer, rules=cb.STANDARD, model=None):
    return Board(
        known_view(cb.new_game(rules, dealer, scores=scores), 0), model or model_for(rules)
    )


@pytest.mark.parametrize(("dealer", "wins"), [(1, 1), (0, 0)])
def test_the_pone_counts_first(dealer, wins):
    assert TheShow(board((115, 115), dealer), exactly(6), exactly(29)).chance() == wins
    assert (
        TheShow(board((115, 115), dealer, cb.LOWBALL), exactly(6), exactly(9)).chance() == 1 - wins
    )


def test_the_crib_is_the_dealers_and_then_the_deal_passes():
    show = TheShow(board((100, 110), 1), exactly(4), exactly(3), [0.75, *[0] * 7, 0.25])
    assert show.chance(2, 0) == pytest.approx(0.75 * win_probability((106, 113), 0))
    show = TheShow(board((100, 110), 0), exactly(4), exactly(3), exactly(5))
    assert show.chance(1, 2) == pytest.approx(win_probability((110, 115), 1))
    assert show.between(1.25, 2) == pytest.approx(
        0.75 * show.chance(1, 2) + 0.25 * show.chance(2, 2)
    )


def test_pegging_out_comes_before_any_hand():
    show = TheShow(board((119, 119), 1), exactly(10), NO_POINTS)
    assert [show.after_the_play(*pegs) for pegs in ((0, 2), (0, 1, 29), (2, 0))] == [0, 1, 1]


@pytest.mark.parametrize("dealer", [0, 1])
def test_without_a_table_a_lead_still_helps(dealer):
    for rules, sign in ((cb.Rules(target=500), 1), (cb.Rules(target=500, lowball=True), -1)):
        show = TheShow(board((300, 300), dealer, rules), NO_POINTS, NO_POINTS)
        assert sign * (show.chance(9, 0) - 0.5) > 0 > sign * (show.chance(0, 9) - 0.5)


def test_the_cribs_odds_are_those_of_every_pair_of_cards():
    rules = cb.LOWBALL  # with no table of throws, every pair is as likely
    state = in_play(["KS 4C AC AD", "QD 8C 7S 9C"], "5H", rules, crib="2C 3C 6H 7H")
    view = known_view(state, 0)
    unseen = set(plain.PACK) - {*texts(view.hand), "6H", "7H", "5H"}
    cribs = Counter(plain.show(["6H", "7H", *two], "5H", True) for two in combinations(unseen, 2))
    assert crib_odds(view, Model({})) == pytest.approx(odds_of(cribs.items()))


@pytest.mark.parametrize(
    ("scores", "dealer", "chance"),
    [
        ((119, 60), 0, 0.75),  # the dealer pegs 2 in three deals of four
        ((60, 119), 1, 0.25),
        ((119, 120), 0, 0.5 + 0.25 * 0.8),  # and is first in four of five where both peg out
        ((120, 119), 1, 0.25 + 0.25 * 0.2),
    ],
)
def test_pegging_out_before_the_cut(scores, dealer, chance):
    # The pone's hand is so big that it wins whenever nobody pegs out.
    tables = {"results": [[2, 0, 2], [2, 1, 1], [1, 1, 1]], "dealer_first": [[800] * 2] * 2}
    huge = [0] * 70 + [1]
    deal = TheDeal(
        board(scores, dealer, model=Model(tables | {"pone_hand": huge, "dealer_hand": [1]})), None
    )
    assert deal.with_odds(huge if dealer else [1], [1], None) == pytest.approx(chance)


def test_tilting_gives_the_mean_asked_for():
    odds = [0.3, 0.4, 0.2, 0.1]
    for mean in (0.7, 1.6):
        tilted = odds_of(enumerate(a * b for a, b in zip(odds, tilt_to(odds, mean), strict=True)))
        assert sum(points * share for points, share in enumerate(tilted)) == pytest.approx(
            mean, abs=0.01
        )

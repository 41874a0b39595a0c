"""What may follow from each moment of a game, and that moves are chosen by the same figures."""

from collections import Counter
from functools import cache
from itertools import combinations
from statistics import mean

import attrs
import pytest

import cribbage as cb
from cribbage._expert import SKUNK_CHANCE, WIN_CHANCE, expected, forecast_now, played_for, weigh
from cribbage._expert._objective import Objective
from cribbage._expert._throwing import weigh_discards
from cribbage._models import added, mean_of, model_for, odds_of
from cribbage._models._model import random_throws
from cribbage._partial import UNKNOWN
from cribbage.analysis import win_probability
from cribbage.notation import Position, view_in
from cribbage.players import advise, win_chance
from tests import plain
from tests.helpers import in_play, known_view, lay, run

MUGGINS = cb.Rules(muggins=True)


@pytest.mark.parametrize("scheme", [None, (1, 2, 4)])
@pytest.mark.parametrize("scores", ["30-40", "100-104", "112-111", "84-110"])
@pytest.mark.parametrize(
    "text",
    [
        "{}-{}* 7H-2C-4D-9D cut 6H play 7H 8H",
        "{}-{}* 7H-2C-4D-9D cut 6H play 7H 8H 2C 3H",
        "{}-{}* 7H-2C-4D-9D play 7H 8H 2C 3H",
        "{}*-{} 8H-3H-4D-9D cut 6H play 7H 8H 2C",
        "{}*-{} 8H-3H-4D-9D play 7H 8H 2C",
    ],
)
def test_a_card_is_chosen_by_the_worth_of_what_it_forecasts(text, scores, scheme):
    """The search adds up the worth as it goes. The forecast is gathered from its endings."""
    view = view_in(Position("now " + text.format(*scores.split("-"))))
    objective = Objective(cb.STANDARD, 0, played_for(scheme), model_for(cb.STANDARD))
    for choice in weigh(view, scheme=scheme):
        assert sum(chance for chance, _ in choice.forecast) == pytest.approx(1)
        for_points = choice.worth - objective.of_forecast(choice.forecast)
        assert for_points == pytest.approx(1e-9 * choice.net, abs=1e-12)


@pytest.mark.parametrize(
    ("before", "card"),
    [
        ("30*-30 5-7-8-K (2-3) cut 9 play T", "5"),
        ("30-30* 5-7-8-K (2-3) cut 9 play 7 3", "5"),
        ("95-103* A-2-4-K (2-3) cut 9 play A 6 4 3", "2"),
    ],
)
def test_the_chance_given_for_a_card_is_the_chance_once_it_is_laid(before, card):
    """Any card fits on these counts, so it is no news that the other seat can play."""
    given = next(each for each in advise(Position(before)) if each.move == f"Play {card}")
    assert win_chance(Position(f"{before} {card}")) == pytest.approx(given.win_chance, abs=1e-4)


@pytest.mark.parametrize("played", ["4C 4H", "4C 2H 5C", "4C 2H 5C 3S", "4C 2H 5C 3S AH"])
def test_a_claim_that_is_due_changes_no_chance(played):
    state = in_play(["4C 5C AH 2D", "4H 2H 3S 7S"], "JH", crib="AC AD 3D 4D", scores=(60, 70))
    *earlier, card = played.split()
    before, after = lay(state, " ".join(earlier))[0], lay(state, played)[0]
    claiming = cb.apply(attrs.evolve(before, rules=MUGGINS), cb.PlayCard(before.to_act[0], card))
    assert claiming.phase is cb.Phase.CLAIM
    for seat in (0, 1):
        expected = win_chance(cb.view_for(after, seat))
        assert win_chance(cb.view_for(claiming, seat), effort=5) == pytest.approx(expected)


def shows(rules, scores):
    """The pone's hand counts 4, and the dealer's 6. Each throw makes a fifteen in the crib."""
    state = in_play(["2C 3D 7H 8S", "TC TD TH QS"], "KD", crib="9C 6C AC 4C")
    while state.phase is cb.Phase.PLAY:
        state = cb.apply(state, cb.legal_actions(state)[0])
    return attrs.evolve(state, rules=rules, scores=scores)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_hand_that_was_seen_in_the_play_is_no_news_in_the_show(seat):
    before = shows(cb.STANDARD, (90, 85))
    states = [run(before, *map(cb.Show, range(hands)))[0] for hands in range(3)]
    first, *later = [win_chance(cb.view_for(state, seat)) for state in states]
    assert later == pytest.approx([first, first])


def test_the_crib_is_counted_last_and_once():
    state = run(shows(cb.STANDARD, (116, 113)), cb.Show(0), cb.Show(1))[0]
    assert [win_chance(cb.view_for(state, seat)) for seat in (0, 1)] == [0, 1]
    state = cb.apply(attrs.evolve(state, rules=MUGGINS, scores=(60, 70)), cb.Show(1))
    assert win_chance(cb.view_for(state, 0)) == pytest.approx(win_probability((60, 74), 0))


def test_a_crib_whose_cards_are_not_recorded_is_still_a_matter_of_odds():
    state = run(shows(cb.STANDARD, (60, 70)), cb.Show(0), cb.Show(1))[0]
    view = known_view(cb.apply(attrs.evolve(state, rules=MUGGINS), cb.Show(1)), 0)
    view = view._replace(shown=(*view.shown[:2], (UNKNOWN,) * 4))
    assert forecast_now(view) == forecast_now(known_view(state, 0))


def test_a_claim_that_goes_out_is_a_win_and_one_that_falls_short_is_not():
    state = cb.apply(shows(MUGGINS, (117, 119)), cb.Show(0))
    chances = {each.action.points: each.win_chance for each in advise(cb.view_for(state, 0))}
    assert [chances[points] for points in (4, 3, 0)] == [1, 0, 0]
    assert win_chance(cb.view_for(state, 1)) == 0


def test_in_lowball_every_false_claim_is_worse_than_the_true_one():
    state = cb.apply(shows(attrs.evolve(cb.LOWBALL, muggins=True), (60, 60)), cb.Show(0))
    true, *others = advise(cb.view_for(state, 0))
    assert (true.action.points, true.parts) == (4, {"now": -4})
    assert max(each.points for each in others) < true.points


def test_a_crib_is_claimed_without_a_flush_of_four():
    state = shows(cb.STANDARD, (60, 60))
    state = run(state, cb.Show(0), cb.Show(1))[0]
    state = cb.apply(attrs.evolve(state, rules=MUGGINS), cb.Show(1))
    true = plain.show("9C AC 4C 6C".split(), "KD", True)
    assert advise(cb.view_for(state, 1))[0].action == cb.Claim(1, true)


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.LOWBALL], ids=repr)
def test_a_resignation_is_a_plain_win_for_the_other_seat(rules):
    state = cb.Game.start(rules, seed=1, scores=(10, 100)).apply(cb.Resign(0)).state
    assert [win_chance(cb.view_for(state, seat)) for seat in (0, 1)] == [0, 1]
    view = known_view(state, 1)
    assert expected(view, forecast_now(view), SKUNK_CHANCE) == 0


def test_a_finished_game_has_its_skunk():
    view = known_view(cb.apply(shows(cb.STANDARD, (117, 90)), cb.Show(0)), 0)
    assert expected(view, forecast_now(view), SKUNK_CHANCE) == 1


def test_the_pone_has_three_for_last_before_the_first_deal():
    first, later = (Position(text, rules=cb.FIVE_CARD) for text in ("0*-0", "0*-3"))
    assert win_chance(first) == win_chance(later)


def test_once_the_throw_is_made_the_chance_is_the_one_given_for_it():
    game = cb.Game.start(seed=3, dealer=0)
    for each in advise(game.view(0))[::7]:
        assert win_chance(game.apply(each.action).view(0)) == each.win_chance


def test_a_dealers_hand_and_crib_are_counted_with_one_starter():
    dealt = "AC 2D 5C 5D 5H JS".split()
    view = view_in(Position(f"0*-0 {'-'.join(dealt)}"))
    model = model_for(cb.STANDARD)
    model = attrs.evolve(model, pone=attrs.evolve(model.pone, throws=random_throws(2)))
    choices = weigh_discards(view, Objective(cb.STANDARD, 0, WIN_CHANCE, model))
    choice = next(each for each in choices if str(each.action) == "Throw 2D 5C")
    # The crib's suits are left for last, so here no two of its cards share one.
    by_rank = cache(lambda cut, a, b: plain.show(["2v", "5w", f"{a}x", f"{b}y"], f"{cut}z"))
    unseen, totals = [card for card in plain.PACK if card not in dealt], Counter()
    for starter in unseen:
        hand = plain.show(["AC", "5D", "5H", "JS"], starter)
        others = combinations([card[0] for card in unseen if card != starter], 2)
        totals.update(hand + by_rank(starter[0], *two) for two in others)
    [(_, outlook)] = choice.forecast
    assert outlook.hands[0][: max(totals) + 1] == pytest.approx(odds_of(totals.items()))
    mean_points = mean_of(added(outlook.hands[0], outlook.crib))
    assert mean_points == pytest.approx(choice.points["hand"] + choice.points["crib"])


def test_the_dealer_is_sure_to_peg_and_the_pone_is_not():
    for text, dealer in (("30*-30 2-3-9-K play 4", 0), ("30-30* 2-3-9-K play", 1)):
        [(_, outlook)] = forecast_now(view_in(Position(text)))
        assert outlook.pegs[dealer][0] == 0 < outlook.pegs[1 - dealer][0]


def test_without_the_throw_the_cards_kept_still_say_what_will_be_pegged():
    [(_, outlook)] = forecast_now(view_in(Position("30-30* A-2-3-4")))
    own, _ = model_for(cb.STANDARD).pone.pegs_with((1, 2, 3, 4))
    assert mean_of(outlook.pegs[0]) == pytest.approx(own, abs=0.001)


@pytest.mark.parametrize("seat", [0, 1])
def test_before_the_cut_each_seat_has_its_own_usual_scores_and_the_dealer_his_heels(seat):
    view, model = known_view(cb.Game.start(seed=1, dealer=0).state, seat), model_for(cb.STANDARD)
    [(_, outlook)] = dict(weigh(view)[0].stages)["hand"]
    jacks = mean(card.rank == 11 for card in view.unseen_cards())
    usual = [mean_of(model.dealer.pegs) + 2 * jacks, mean_of(model.pone.pegs)][:: 1 - 2 * seat]
    assert [*map(mean_of, outlook.pegs)] == pytest.approx(usual, abs=0.001)
    assert outlook.hands[1] == (model.pone, model.dealer)[seat].hand


def test_a_partners_hand_counts_with_ours():
    view = known_view(cb.Game.start(cb.FOUR_PLAYER, seed=1, dealer=0).state, 1)
    model, best = model_for(cb.FOUR_PLAYER), weigh(view)[0]
    [(_, outlook)] = best.forecast
    assert [*map(mean_of, outlook.hands)] == pytest.approx(
        [best.points["hand"] + mean_of(model.pone.hand), 2 * mean_of(model.dealer.hand)]
    )

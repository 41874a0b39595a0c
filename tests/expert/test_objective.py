"""What a position is worth, against a plain count through the deal."""

import random
from itertools import product

import attrs
import pytest

import cribbage as cb
from cribbage._expert import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    Stakes,
    game_point_stakes,
    weigh,
)
from cribbage._expert._objective import Objective
from cribbage._expert._outlook import Outlook
from cribbage._models import NO_POINTS, model_for, odds_of
from cribbage.analysis import win_probability
from cribbage.notation import Position
from cribbage.players import advise
from tests.helpers import known_view
from tests.marks import slow_except

NOTHING = NO_POINTS, NO_POINTS


def objective(stakes=WIN_CHANCE, rules=cb.STANDARD, side=0):
    return Objective(rules, side, stakes, model_for(rules))


def exactly(points):
    return odds_of([(points, 1)])


def race(ours, theirs, we_deal):
    """The chance that we peg so many holes first. Whoever needs none has done it already."""
    if min(ours, theirs) <= 0:
        return float(ours <= 0)
    return win_probability((121 - ours, 121 - theirs), 0 if we_deal else 1)


def game_points(ours, theirs, we_deal):
    """Under 1, 2, 4: one for the game, one more for a skunk, and two more for a double."""
    won = race(ours, theirs, we_deal)
    gained = [race(ours, theirs - line, we_deal) * (theirs > line) for line in (30, 60)]
    lost = [(1 - race(ours - line, theirs, we_deal)) * (ours > line) for line in (30, 60)]
    return won - (1 - won) + gained[0] + 2 * gained[1] - lost[0] - 2 * lost[1]


def counted_plainly(outlook, dealer_first):
    we_deal, total = outlook.we_deal, 0
    dealer, pone = (0, 1) if we_deal else (1, 0)
    parts = [*outlook.pegs, outlook.hands[pone], outlook.hands[dealer], outlook.crib]
    for scores in product(*map(enumerate, parts)):
        chance, (ours, theirs, *shows) = 1, [points for points, _ in scores]
        for _, each in scores:
            chance *= each
        holes = [outlook.holes[0] - ours, outlook.holes[1] - theirs]
        for seat, points in zip((pone, dealer, dealer), shows, strict=True):
            holes[seat] -= points if min(holes) > 0 else 0
        if min(outlook.holes[0] - ours, outlook.holes[1] - theirs) > 0:
            total += chance * game_points(*holes, not we_deal)
            continue
        # The game ends in the play. Here one side pegs all of its points before the other does.
        for first, share in ((dealer, dealer_first), (pone, 1 - dealer_first)):
            ending = list(holes)
            if holes[first] <= 0:
                ending[1 - first] = outlook.holes[1 - first]
            total += chance * share * game_points(*ending, not we_deal)
    return total


@pytest.mark.parametrize("outlooks", slow_except([15, 150], 15))
def test_an_outlook_is_worth_the_mean_of_every_way_that_the_deal_can_go(outlooks):
    rng, model = random.Random(1), attrs.evolve(model_for(cb.STANDARD), dealer_first=[[700]])
    mine = Objective(cb.STANDARD, 0, game_point_stakes((1, 2, 4)), model)
    for _ in range(outlooks):
        odds = [odds_of((rng.randrange(5), rng.random()) for _ in range(3)) for _ in range(5)]
        holes = tuple(rng.choice([0, 0, 30, 60]) + rng.randint(1, 9) for _ in range(2))
        outlook = Outlook(rng.random() < 0.5, holes, odds[:2], odds[2:4], odds[4])
        assert mine.of_outlook(outlook) == pytest.approx(counted_plainly(outlook, 0.7))


@pytest.mark.parametrize("star", ["{}-{}*", "{}*-{}"])
@pytest.mark.parametrize(("ours", "theirs"), [(90, 120), (90, 119), (88, 118)])
@pytest.mark.slow
def test_a_race_for_the_skunk_line_in_the_play_is_the_race_for_the_game(star, ours, theirs):
    def chances(score):
        position = Position(f"{star.format(score, theirs)} 2-4-6-8-T-K")
        return {each.move: each for each in advise(position)}["Throw T K"]

    assert chances(ours).skunked_chance == pytest.approx(1 - chances(ours + 30).win_chance)


def test_a_card_that_passes_the_skunk_line_is_taken_when_a_throw_is_played_out():
    behind, ahead = (
        {each.move: each for each in advise(Position(f"{score}-116* 6-7-8-9-T-K"))}["Throw T K"]
        for score in (88, 118)
    )
    assert behind.skunked_chance == pytest.approx(1 - ahead.win_chance, abs=0.005)


def test_who_is_first_when_both_would_peg_out_depends_on_their_holes():
    model = attrs.evolve(model_for(cb.STANDARD), dealer_first=[[500, 900], [200, 600]])
    mine, pegs = Objective(cb.STANDARD, 0, WIN_CHANCE, model), (exactly(9), exactly(9))
    for holes, chance in (((1, 1), 0.5), ((1, 2), 0.9), ((2, 1), 0.2), ((5, 7), 0.6)):
        assert mine.of_outlook(Outlook(True, holes, pegs)) == pytest.approx(chance)
        assert mine.of_outlook(Outlook(False, holes[::-1], pegs)) == pytest.approx(1 - chance)


@pytest.mark.parametrize(("we_deal", "wins"), [(False, 1), (True, 0)])
def test_the_pone_counts_first_and_in_lowball_that_loses(we_deal, wins):
    outlook = Outlook(we_deal, (6, 6), hands=(exactly(6), exactly(29)))
    assert objective().of_outlook(outlook) == wins
    assert objective(rules=cb.LOWBALL).of_outlook(outlook) == 1 - wins


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.SHORT_GAME, cb.CAPTAINS, cb.LOWBALL], ids=repr)
def test_a_finished_game_has_the_skunks_that_the_rules_give(rules):
    stakes = Stakes((1, 2, 3), (-1, -2, -3))
    for out, behind in product((0, 1), range(1, 62)):
        holes = [behind * (side != out) * (1 + side) for side in (0, 1)]
        scores = [target - each for target, each in zip(rules.targets, holes, strict=True)]
        if min(scores) >= 0:
            outcome = cb.game.outcome_of(rules, tuple(scores))
            worth = (1 + max(outcome.skunks)) * (1 if outcome.winner == 0 else -1)
            assert objective(stakes, rules).of_result(*holes) == worth
            assert objective(stakes, rules, side=1).of_result(*holes[::-1]) == -worth


def test_a_skunk_is_the_same_race_to_a_nearer_hole():
    before = Outlook(False, (21, 61))  # the end of their deal, so the next is ours
    assert objective(SKUNK_CHANCE).of_outlook(before) == win_probability((100, 90), 0)
    assert objective(SKUNKED_CHANCE).of_outlook(before) == 0


@pytest.mark.parametrize(("lowball", "sign"), [(False, 1), (True, -1)])
def test_beyond_the_table_a_lead_still_counts(lowball, sign):
    mine = objective(rules=cb.Rules(target=500, lowball=lowball))
    chances = [mine.of_outlook(Outlook(True, (ours, 300))) for ours in (330, 310, 300, 290, 270)]
    assert chances == sorted(set(chances))[::sign]
    assert mine.of_outlook(Outlook(True, (3, 400), (exactly(3), NO_POINTS))) == (sign > 0)


@pytest.mark.parametrize(
    ("holes", "as_if"), [((300, 310), (111, 121)), ((300, 100), (121, 61)), ((125, 40), (121, 40))]
)
def test_a_long_race_is_judged_by_the_same_lead_nearer_the_end(holes, as_if):
    mine = objective(rules=cb.Rules(target=500))
    assert mine.of_outlook(Outlook(False, holes)) == race(*as_if, True)


def test_a_captain_with_half_as_far_to_go_is_level():
    captain, pair = (objective(rules=cb.CAPTAINS, side=side) for side in (0, 1))
    assert 0.4 < captain.of_outlook(Outlook(True, (61, 121))) < 0.6
    assert 0.4 < pair.of_outlook(Outlook(True, (121, 61))) < 0.6
    state = cb.Game.start(cb.CAPTAINS, seed=1).state
    assert all(0.2 < weigh(known_view(state, seat))[0].worth < 0.8 for seat in state.to_act)

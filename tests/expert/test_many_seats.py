"""The play with three or more seats, held equal to the rules."""

import random
from itertools import permutations
from statistics import mean

import attrs
import pytest

import cribbage as cb
from cribbage._expert import weigh
from cribbage._expert._many_seats import ManySeats, _worlds
from cribbage._models import ranks_of
from cribbage.players import advise
from tests import plain
from tests.expert.reducer import by_the_model, holes, objective
from tests.helpers import VARIANTS, in_play, known_view, lay, texts

MANY = {name: rules for name, rules in VARIANTS.items() if rules.players > 2}
MANY["one_count"] = cb.Rules(players=3, dealt=5, dealt_to_crib=1, single_count=True)


@pytest.mark.parametrize("name", MANY)
def test_playing_out_many_seats_pegs_what_the_reducer_does(name):
    rng, rules = random.Random(name), attrs.evolve(MANY[name], muggins=False)
    for _ in range(40):
        pack, scores = (
            rng.sample(plain.PACK[:40], 21),
            [t - rng.randint(1, 9) for t in rules.targets],
        )
        keeps = [pack[4 * seat : 4 * seat + 4] for seat in range(rules.players)]
        state = in_play(keeps, pack[-1], rules, scores=scores)
        table = ManySeats(known_view(state, 0), objective(rules))
        found = table.play_out([*map(ranks_of, state.hands)], plain.order(pack[0]))
        state = cb.apply(state, cb.PlayCard(0, pack[0]))
        while state.phase is cb.Phase.PLAY:
            state = by_the_model(state)
        assert [max(0, each) for each in found] == holes(state)


def test_with_more_seats_the_show_goes_in_order_and_then_the_crib():
    hands = ["KC 3C 9C 8C", "JD 2D 4D 9D", "4H 9H 8H 7H"]
    state = in_play(hands, "7S", cb.THREE_PLAYER, scores=(110, 110, 110), crib="5C 5D 5H 6S")
    table = ManySeats(known_view(state, 1), objective(cb.THREE_PLAYER))
    assert [table.worth([11, 6, 1], [(0, n), (1, 6), (2, 9)]) for n in (10, 11)] == [1, 0]
    assert table.worth([121, 1, 1], []) < 0.1 < 0.9 < table.worth([121, 1, 61], [])
    # The dealer has the crib to come, so it is the nearer rival though it is a hole behind.
    assert (
        table.worth([30, 30, 31], [])
        == table.worth([90, 30, 31], [])
        < table.worth([31, 30, 90], [])
    )
    assert table.net_points([9, 6, 7]) == 5 - (2 + 4) / 2
    assert table.shows([[*known_view(state, seat).hand] for seat in range(3)]) == [
        (seat, plain.show(hand.split(), "7S")) for seat, hand in enumerate(hands)
    ]


def test_whoever_deals_has_the_crib_to_come():
    hands = ["KC 3C 9C 8C", "JD 2D 4D 9D", "4H 9H 8H 7H"]
    state = in_play(hands, "7S", cb.THREE_PLAYER, crib="5C 5D 5H 5S")
    # Seats 1 and 2 each threw a 5, so the crib counts at least 2.
    pone, dealer = (ManySeats(known_view(state, s), objective(cb.THREE_PLAYER)) for s in (1, 2))
    assert (pone.worth([9, 1, 2], []), dealer.worth([9, 1, 2], [])) == pytest.approx((0, 1))
    assert pone.worth([1, 9, 2], [(0, 1)]) == dealer.worth([1, 9, 2], [(0, 1)]) == 0


def last_cards(score):
    """Seat 0 has 4 6 to lay on a 9, and each of the others has one card left."""
    hands = ["KC 9C 4C 6C", "3D AD AH 8D", "5H AS 9H 8H"]
    state = in_play(hands, "AC", cb.THREE_PLAYER, crib="2C 2D 2H 2S")
    return attrs.evolve(lay(state, "KC 3D 5H 9C AD AS AH 9H")[0], scores=(score,) * 3)


def every_deal(state):
    unseen = [cb.Card(str(card)) for card in known_view(state, 0).unseen_cards()]
    for one, other in permutations(unseen, 2):
        yield attrs.evolve(state, hands=(state.hands[0], cb.Hand([one]), cb.Hand([other])))


def after_the_play(state, action):
    state = cb.apply(state, action)
    while state.phase is cb.Phase.PLAY:
        state = by_the_model(state)
    return state


def test_with_two_cards_hidden_the_points_are_the_mean_of_every_deal():
    state = last_cards(30)
    advice = advise(cb.view_for(state, 0))
    for each in advice:
        ends = [after_the_play(deal, each.action).scores for deal in every_deal(state)]
        ours, *others = (mean(end[s] for end in ends) - state.scores[s] for s in range(3))
        now = plain.peg([*texts(state.play), str(each.action.card)])
        assert each.parts == pytest.approx({"now": now, "later": ours - mean(others) - now})


def test_and_a_cards_worth_is_the_share_of_them_that_it_wins():
    state = last_cards(118)  # if nobody pegs out, our hand is counted first and is enough
    for choice in weigh(known_view(state, 0)):
        action = cb.PlayCard(0, choice.action.cards)
        ends = [after_the_play(deal, action) for deal in every_deal(state)]
        wins = mean(end.outcome is None or end.outcome.winner == 0 for end in ends)
        assert 0 < wins < 1
        assert choice.worth == pytest.approx(wins, abs=1e-6)


def test_hidden_cards_are_dealt_from_one_pack_to_fit_every_go():
    hands = ["KC AS AD 2C", "QD 9D 8D 7D", "5H 3H 8H 7H", "KS QS JS TS"]
    state, _ = lay(in_play(hands, "6S", cb.FOUR_PLAYER), "KC QD 5H AS")
    view = known_view(state, 2)
    worlds = list(_worlds(view, 200))
    assert worlds == list(_worlds(view, 200))
    for world in worlds:
        cards = [card for hand in world for card in texts(hand)]
        assert tuple(map(len, world)) == view.hand_sizes
        assert len(set(cards)) == len(cards)
        assert set(cards) - set(texts(view.unseen_cards())) == set(texts(view.hand))
    assert {card for world in worlds for card in world[0]} == set(view.unseen_cards())
    lowest = [min(card.rank for world in worlds for card in world[seat]) for seat in (0, 1, 3)]
    assert lowest == [1, 6, 7]  # seat 1 could not play on 26, nor seat 3 on 25


def test_with_more_effort_the_points_settle():
    hands = ["KC 3C 9C 8C", "JD 2D 4D 9D", "4H 9H 8H 7H"]
    view = cb.view_for(lay(in_play(hands, "7S", cb.THREE_PLAYER), "8C JD 4H")[0], 0)
    more, most = ({a.move: a.points for a in advise(view, effort=n)} for n in (8, 16))
    assert more != most == pytest.approx(more, abs=0.1)


def test_when_the_game_is_decided_it_still_plays_for_points():
    state = attrs.evolve(last_cards(0), scores=(0, 120, 120))
    assert [each.move for each in advise(cb.view_for(state, 0))] == ["Play 6C", "Play 4C"]

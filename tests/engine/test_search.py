"""The search works on ranks and bits. These tests hold it equal to the rules."""

import random
from collections import defaultdict
from itertools import combinations

import attrs
import pytest

import cribbage as cb
from cribbage.engine import _counts, _search
from cribbage.engine._beliefs import Guess, guesses
from cribbage.engine._counts import Graph, graph_for, ranks_of
from cribbage.engine._many_seats import ManySeats
from cribbage.engine._model import model_for
from cribbage.engine._search import Goal, Search
from cribbage.engine._settings import SETTINGS
from cribbage.players import GreedyPlayer
from tests import plain
from tests.helpers import VARIANTS, in_play, known_view, lay, texts

MODEL = model_for(cb.STANDARD)
# The most points, and of equals the highest card: the habits of the greedy player.
GREEDY = dict.fromkeys(["risk", "lead_pair", "later_pair"], 0) | {
    "points": 1_000,
    "total": [0] * 32,
    "lead": list(range(14)),
    "later": list(range(14)),
}


def test_the_graph_of_counts_pegs_as_the_plain_scorer_does(monkeypatch):
    monkeypatch.setattr(_counts, "SETTINGS", attrs.evolve(SETTINGS, most_counts=500))
    rng, graph = random.Random(1), Graph(GREEDY)
    for _ in range(3_000):
        count, laid = graph.start(), []
        assert len(graph._counts) <= 501
        for card in rng.sample(plain.PACK[: rng.choice([24, 36, 52])], 8):
            assert (plain.order(card) <= count.highest) == (plain.count([*laid, card]) <= 31)
            if plain.order(card) <= count.highest:
                laid.append(card)
                assert count.points[plain.order(card)] == plain.peg(laid)
                count = count.after(plain.order(card))


def after(states, action, target):
    """Play on against the greedy player, and sum our best results over what we then see."""
    alike, total = defaultdict(list), 0
    for shows, state in states:
        state = cb.apply(state, action)
        while state.phase is cb.Phase.PLAY and state.to_act == (1,):
            state = cb.apply(state, GreedyPlayer()(cb.view_for(state, 1)))
        if state.phase is cb.Phase.PLAY:
            alike[tuple((p.seat, p.card.rank) for p in state.laid), state.gos].append(
                (shows, state)
            )
        else:
            total += worth(*state.scores, shows, target)
    for group in alike.values():
        total += max(after(group, action, target) for action in cb.legal_actions(group[0][1]))
    return total


def worth(we, they, shows, target):
    """Any rule will do, if it tells all three apart and ties their show to the play."""
    return (min(we, target) * (3 + shows) - min(they, target) ** 2 + 100) / 256


@pytest.mark.parametrize("seed", range(60))
def test_the_search_finds_what_the_reducer_does(seed, monkeypatch):
    monkeypatch.setattr(_search, "SETTINGS", attrs.evolve(SETTINGS, our_choices=9))
    rng, target = random.Random(seed), 4 + seed % 3
    rules = [cb.STANDARD, cb.FIVE_CARD, cb.Rules(stinkhole=True)][seed // 20]
    rules = attrs.evolve(rules, target=target, pone_bonus=0)
    pack = rng.sample(plain.PACK[: rng.choice([24, 40, 51])], 12)
    ours, theirs = pack[: rules.kept], [rng.sample(pack[4:], rules.kept) for _ in range(4)]
    states = [(n % 3, in_play([ours, hand], "KS", rules)) for n, hand in enumerate(theirs)]
    likely = [Guess(ranks_of(state.hands[1]), shows, 1) for shows, state in states]
    start = Graph(GREEDY).start()
    goal = Goal((target, target), lambda *points: worth(*points, target), rules)
    found = Search(likely, goal, start).laying(start, ranks_of(cb.Hand(ours)))
    for card in ours:
        assert found[plain.order(card)].chance * 4 == after(states, cb.PlayCard(0, card), target)


@pytest.mark.parametrize(
    ("laid", "ours", "theirs", "points"),
    [
        ("5", "K", "", 3),  # fifteen, and last card
        ("", "5", "K", -3),
        ("K Q", "9", "K", 0),  # our go, and their last card
        ("K Q", "9", "2", -2),  # their 31, with no go
        ("K Q", "9 A", "K", 0),
        ("K Q", "9 9", "K", 2),  # our go; they lead, and we have last card
        ("K Q 5", "2", "2 2", -10),  # their pair, pair royal and 31
    ],
)
@pytest.mark.parametrize("lowball", [False, True])
def test_net_points_that_can_be_worked_by_hand(laid, ours, theirs, points, lowball):
    graph, ranks = Graph(GREEDY), lambda text: ranks_of(cb.with_suits(text))
    goal = Goal((99, 99), None, cb.Rules(lowball=lowball))
    search = Search([Guess(ranks(theirs), 0, 3)], goal, graph.start())
    found = search.laying(graph.start(card.rank for card in cb.with_suits(laid)), ranks(ours))
    assert found[max(ranks(ours))].points == (-points if lowball else points)


def test_a_quarter_of_opponents_take_points_that_habit_would_leave():
    shy = Graph(GREEDY | {"points": 1})  # by habit the highest card, whatever it pegs
    search = Search([Guess((2, 13), 0, 8)], Goal((99, 99), None, cb.STANDARD), shy.start())
    assert search.laying(shy.start(), (2,))[2].points == -1 - 2 / 4
    search = Search([Guess((2, 13), 0, 8)], Goal((99, 2), None, cb.STANDARD), shy.start())
    assert search.laying(shy.start(), (2,))[2].points == -2  # but all take them to go out


@pytest.mark.parametrize("name", [name for name, r in VARIANTS.items() if r.players > 2])
def test_playing_out_many_seats_pegs_what_the_reducer_does(name, monkeypatch):
    monkeypatch.setattr("cribbage.engine._many_seats.graph_for", lambda _: Graph(GREEDY))
    rng = random.Random(name)
    rules = attrs.evolve(VARIANTS[name], muggins=False)
    for _ in range(40):
        pack, scores = (
            rng.sample(plain.PACK[:40], 21),
            [t - rng.randint(1, 9) for t in rules.targets],
        )
        keeps = [pack[4 * seat : 4 * seat + 4] for seat in range(rules.players)]
        state = in_play(keeps, pack[-1], rules, scores=scores)
        table, hands = (
            ManySeats(known_view(state, 0), MODEL),
            [[*ranks_of(h)] for h in state.hands],
        )
        found = table.play_out(hands, plain.order(pack[0]))
        state = cb.apply(state, cb.PlayCard(0, pack[0]))
        while state.phase is cb.Phase.PLAY:
            state = cb.apply(state, GreedyPlayer()(cb.view_for(state, state.to_act[0])))
        assert tuple(map(min, found, rules.targets)) == state.scores


def share_holding(state, rank, seat=1):
    found = guesses(known_view(state, 1 - seat), MODEL, 1_000)
    assert sum(guess.weight for guess in found) == 1_000
    return sum(guess.weight for guess in found if rank in guess.ranks) / 1_000


def test_beliefs_follow_the_cards_seen_the_gos_and_the_points_passed_over():
    state = in_play(["KS 4H AC AD", "QD 8C 7S 9H"], "AS", crib="2C 3C AH 6C")
    assert share_holding(state, 1) < share_holding(state, 13) < share_holding(state, 12)
    assert share_holding(lay(state, "KS 9H")[0], 5) < share_holding(state, 5) / 2
    gone = lay(state, "KS 9H AC 7S")[0]
    assert share_holding(gone, 3) > 0 == share_holding(lay(gone, "AD")[0], 3)


def test_a_pone_is_believed_to_keep_fives():
    state = in_play(["KS 4H AC AD", "QD 8C 7S 9H"], "AS", crib="2C 3C AH 6C")
    assert share_holding(state, 5, seat=0) > 0.4  # of four random cards, 0.32


def test_good_players_take_points_avoid_risk_and_lead_from_pairs():
    start = graph_for(MODEL).start
    assert start([10]).liked().usual[0] == (5, 1)
    assert start().liked().weights[4] > start().liked().weights[5] * 2
    assert start().liked().for_a_pair > 1
    assert graph_for(model_for(cb.LOWBALL)).start([10]).liked().bold[-1] in ((5, 1), (10, 1))


def test_an_exact_endgame_has_every_holding_with_its_flush_or_nobs():
    state = in_play(["KS 4C AC AD", "QH 8H 7H 9H"], "AH", scores=(100, 100), crib="2C 3C 4D 6C")
    view = known_view(lay(state, "AC 7H AD 8H")[0], 0)
    unseen = [
        c
        for c in plain.PACK
        if c not in [*texts(view.discards), "KS", "4C", "AC", "AD", "AH", "7H", "8H"]
    ]
    expected = defaultdict(int)
    for one, other in combinations(unseen, 2):
        shows = plain.show(["7H", "8H", one, other], "AH")
        expected[(plain.order(one), plain.order(other)), shows] += 1
    found = guesses(view, MODEL, 1)
    assert {(guess.ranks, guess.shows): guess.ways for guess in found} == expected
    assert min(guess.weight for guess in found) >= 1

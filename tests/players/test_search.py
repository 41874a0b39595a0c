"""The search works on ranks and bits. These tests hold it equal to the rules."""

import random
from collections import defaultdict

import pytest

import cribbage as cb
from cribbage.players import GreedyPlayer
from cribbage.players._beliefs import Guess, guesses
from cribbage.players._counts import new_count
from cribbage.players._search import Search, choices
from tests import plain
from tests.helpers import in_play, lay

TARGET = 6  # low, so that many plays end the game


def test_the_graph_of_counts_pegs_as_the_plain_scorer_does():
    rng = random.Random(1)
    for _ in range(3_000):
        count, laid = new_count(), []
        for card in rng.sample(plain.PACK[: rng.choice([24, 36, 52])], 8):
            assert (plain.order(card) <= count.highest) == (plain.count([*laid, card]) <= 31)
            if plain.order(card) <= count.highest:
                laid.append(card)
                assert count.points[plain.order(card)] == plain.peg(laid)
                count = count.after(plain.order(card))


def after(states, action):
    """Play on against the greedy player, and sum our best results over what we then see."""
    alike, total = defaultdict(list), 0
    for state in states:
        state = cb.apply(state, action)
        while state.phase is cb.Phase.PLAY and state.to_act == (1,):
            state = cb.apply(state, GreedyPlayer()(cb.view_for(state, 1)))
        if state.phase is cb.Phase.PLAY:
            alike[tuple((p.seat, p.card.rank) for p in state.laid), state.gos].append(state)
        else:
            total += worth(*state.scores)
    for group in alike.values():
        total += max(after(group, action) for action in cb.legal_actions(group[0]))
    return total


def worth(we, they):
    return min(we, TARGET) * 3 - min(they, TARGET) ** 2


@pytest.mark.parametrize("seed", range(40))
def test_the_search_finds_what_the_reducer_does(seed):
    rng = random.Random(seed)
    pack = rng.sample(plain.PACK[: rng.choice([24, 40, 51])], 12)
    ours, theirs = pack[:4], [rng.sample(pack[4:], 4) for _ in range(4)]
    states = [in_play([ours, hand], "KS", cb.Rules(target=TARGET)) for hand in theirs]
    ranks = [tuple(sorted(map(plain.order, hand))) for hand in (ours, *theirs)]
    search = Search([Guess(0, hand, 1) for hand in ranks[1:]], worth, (TARGET, TARGET))
    for card in ours:
        rest = dict(choices(ranks[0]))[plain.order(card)]
        assert search.value(new_count(), plain.order(card), rest) == after(
            states, cb.PlayCard(0, card)
        )


def share_holding(state, rank, seat=1):
    found = guesses(cb.view_for(state, 1 - seat), seat, 1_000)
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

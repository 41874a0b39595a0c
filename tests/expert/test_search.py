"""The search works on ranks. These tests hold it equal to the rules."""

import random
from collections import defaultdict

import attrs
import pytest

import cribbage as cb
from cribbage._expert._outlook import Outlook
from cribbage._expert._search import Search
from cribbage._models import CLOSE, count_of, ranks_of
from cribbage.scoring import rank_sets
from tests import plain
from tests.expert.reducer import by_the_model, holes, laying, objective, turn_in
from tests.helpers import in_play, known_view, lay, random_game
from tests.marks import slow_except

TWO_SEATS = [cb.STANDARD, cb.FIVE_CARD, cb.Rules(stinkhole=True), cb.LOWBALL]
GOLDEN = (5**0.5 - 1) / 2


def worth(we, they, shows=()):
    """Any rule will do, if it tells all three apart and ties their show to the play."""
    return (max(they, 0) ** 2 - max(we, 0) * (3 + sum(n * p for n, p in shows))) / 256


def search_from(state, show=None):
    search = Search(known_view(state, 0), objective(state.rules), show)
    search._worth = worth
    return search


def moves(state):
    return [cb.apply(state, action) for action in cb.legal_actions(state)]


def sampled(state):
    """Both lay the model's cards, except where they are taken to see ours."""
    if state.phase is not cb.Phase.PLAY:
        return worth(*holes(state))
    held, is_close = ranks_of(state.hands[1]), holes(state)[1] <= CLOSE
    if state.to_act == (1,) and len(held) <= 2:
        return min(map(sampled, moves(state)))
    if state.to_act == (1,) and len(held) == state.rules.kept:
        luck = rank_sets(len(held)).index(held) * GOLDEN % 1
        return sampled(laying(state, turn_in(state).drawn(held, luck)[0]))
    if state.to_act == (1,) and is_close and (sum(held) + state.play.total) % 2:
        ours = () if 0 in state.said_go else ranks_of(state.hands[0])
        return sampled(laying(state, turn_in(state).foreseen(held, ours)[0]))
    return sampled(by_the_model(state))


@pytest.mark.parametrize("rules", slow_except([*TWO_SEATS, cb.SEVEN_CARD], cb.STANDARD), ids=repr)
def test_a_search_of_a_sample_finds_what_the_reducer_does(rules):
    rules = attrs.evolve(rules, pone_bonus=0)
    for seed in range(24):
        rng = random.Random(seed)
        scores = [rules.target - 3 - seed % 4 * 3, rules.target - 3 - seed % 5 * 4]
        pack = rng.sample(plain.PACK[: rng.choice([24, 40, 51])], 14)
        ours, theirs = pack[: rules.kept], [rng.sample(pack[5:], rules.kept) for _ in range(4)]
        states = [in_play([ours, hand], "KS", rules, scores=scores) for hand in theirs]
        hands = [(ranks_of(s.hands[1]), 1 + n, ((n, 1),)) for n, s in enumerate(states)]
        for card in ours:
            rank, rest = plain.order(card), ranks_of(cb.Hand(ours).remove([card]))
            spot = count_of([rank]), (rank,), rest, hands, *holes(states[0])
            found = {
                weight: worth(we, they)
                for we, they, guesses in search_from(states[0]).after_a_card(*spot, last=True)
                for _, weight, _ in guesses
            }
            assert found == {n: sampled(laying(state, rank)) for n, state in enumerate(states, 1)}


def test_a_solved_card_is_drawn_by_its_chance_though_it_is_not_their_next():
    start = in_play(["4C 5C 6C KD", "9H 8H TH QS"], "KS", scores=(115, 100))
    policy = turn_in(lay(start, "4C 9H")[0], searcher=1)
    search, holdings = Search(known_view(start, 1), objective()), rank_sets(3)
    hands = [(held, number, ()) for number, held in enumerate(holdings)]
    replies = search.replies(count_of([4, 9]), (4, 9), (8, 10, 12), hands, 21, 6)
    found = {number: rank for rank, each in replies.items() for _, number, _ in each}
    assert found == {n: policy.drawn(held, n * GOLDEN % 1)[0] for n, held in enumerate(holdings)}


def face_up(state, shows):
    if state.phase is not cb.Phase.PLAY:
        return worth(*holes(state), shows)
    values = [face_up(after, shows) for after in moves(state)]
    return min(values) if state.to_act == (1,) else max(values)


def exactly(worlds):
    """Sum each world's weighted worth. Until they lay, we can only choose by what we see."""
    total, ours = 0, defaultdict(list)
    for weight, shows, state in worlds:
        if state.phase is cb.Phase.PLAY and state.to_act == (0,):
            ours[state.gos, state.play].append((weight, shows, state))
        else:
            total += weight * face_up(state, shows)
    for alike in ours.values():
        total += max(
            exactly([(w, shows, laying(state, a.card.rank)) for w, shows, state in alike])
            for a in cb.legal_actions(alike[0][2])
        )
    return total


@pytest.mark.parametrize("rules", slow_except(TWO_SEATS, cb.STANDARD), ids=repr)
def test_a_search_of_every_holding_finds_what_the_reducer_does(rules):
    tried = 0
    for seed in range(40):
        scores = [rules.target - 3 - seed % 7, rules.target - 3 - seed % 5]
        for state, _ in random_game(rules, seed, moves=9, dealer=seed % 2, scores=scores).replay():
            hidden = len(state.hands[1])
            if state.phase is not cb.Phase.PLAY or state.to_act != (0,) or hidden > 2 or state.gos:
                continue
            rng, view = random.Random(seed), known_view(state, 0)
            unseen = [card for card in view.unseen_cards() if card not in state.crib]
            others = [cb.Hand(rng.sample(unseen, hidden)) for _ in range(4)]
            worlds = [
                (1 + n, ((n, 0.75), (9, 0.25)), attrs.evolve(state, hands=(state.hands[0], hand)))
                for n, hand in enumerate(others)
            ]
            hands = [(ranks_of(s.hands[1]), weight, shows) for weight, shows, s in worlds]
            count, (we, they) = count_of(c.rank for c in state.play), holes(state)
            search = search_from(state, Outlook(True, (we, they)))
            for action in cb.legal_actions(state):
                rank, rest = action.card.rank, ranks_of(state.hands[0].remove([action.card]))
                spot = count.after(rank), (1, 1, 1), rest, hands, we - count.points[rank], they
                after = [(weight, shows, laying(s, rank)) for weight, shows, s in worlds]
                found = search.worth_of(search.after_a_card(*spot, last=True))
                assert found == pytest.approx(exactly(after))
                tried += 1
    assert tried > 50

"""The deals that the tables are made from, against the reducer; and the fits, on small cases."""

import random
from itertools import product

import attrs
import pytest

import cribbage as cb
from cribbage._expert._objective import TO_WIN, Objective
from cribbage._models import chance_of, model_for, ways
from cribbage._models._keeps import FINISHES, keeps_from_terms
from tests.helpers import run
from tools.deals import Table
from tools.finishes import solve_finish
from tools.fitting import win_table


@pytest.mark.parametrize("holes", [(60, 60), (9, 6), (2, 3)])
@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD, cb.SEVEN_CARD, cb.LOWBALL], ids=repr)
def test_a_deal_of_self_play_pegs_as_the_reducer_does(rules, holes):
    rules, rng = attrs.evolve(rules, pone_bonus=0), random.Random(1)
    table = Table(Objective(rules, 0, TO_WIN, model_for(rules)), holes, seed=1)
    for _ in range(12):
        starter, *pack = rng.sample(cb.DECK, 20)
        dealt = [pack[seat * 7 :][: rules.dealt] for seat in (0, 1)]
        keeps, throws = [each[2:] for each in dealt], [each[:2] for each in dealt]
        extra = pack[14:][: rules.dealt_to_crib]
        played = table.play(*keeps, [*throws[0], *throws[1], *extra], starter, [0.3, 0.7])
        state = cb.new_game(rules, 0, scores=[rules.target - each for each in holes])
        start = cb.Deal(dealt, extra), *map(cb.Discard, (0, 1), throws), cb.Cut(starter)
        state, events = run(state, *start)
        events, laid = list(events), list(played.laid)
        while state.phase in (cb.Phase.PLAY, cb.Phase.SHOW):
            actions = cb.legal_actions(state)
            if state.phase is cb.Phase.PLAY:
                rank = laid.pop(0)
                actions = [each for each in actions if each.card.rank == rank]
            state, more = cb.step(state, actions[0])
            events += more
        scored = [(e.seat, e.score.total) for e in events if isinstance(e, cb.Scored)]
        assert (played.awards, laid) == ([each for each in scored if each[1]], [])


def test_a_close_finish_is_valued_by_its_own_deals():
    # For points, the dealer always pegs first. In a finish, the pone does in one deal of four.
    usual, other = [(0, 20), (1, 20)], [(1, 20), (0, 20)]
    finishes = dict.fromkeys(product(FINISHES, FINISHES), [usual] * 3 + [other])
    for given, chance in ((finishes, 0.75), ({}, 1)):
        found = [chance_of(each / 1_000) for row in win_table([usual], given, 15) for each in row]
        assert found == pytest.approx([chance] * 15**2, abs=0.001)


@pytest.mark.slow
def test_a_pone_that_must_peg_first_learns_to_keep_low_cards():
    solved = solve_finish(cb.STANDARD, model_for(cb.STANDARD), 1_000, (1, 1))
    learnt, usual = keeps_from_terms(4, tuple(solved.terms[1])), model_for(cb.STANDARD).pone.keeps

    def low_cards(keeps):
        weights = [n * rate for n, (rate, _) in zip(ways(4, cb.DECK), keeps.values(), strict=True)]
        low = [sum(rank < 5 for rank in keep) for keep in keeps]
        return sum(w * n for w, n in zip(weights, low, strict=True)) / sum(weights)

    assert low_cards(learnt) > low_cards(usual) + 0.2

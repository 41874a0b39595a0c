"""Solve the shortest race afresh, and compare it with what is shipped."""

from statistics import mean

import numpy as np
import pytest

import cribbage as cb
from cribbage._models import model_for, solved_finish, ways
from cribbage._models._keeps import keeps_from_terms
from cribbage.scoring import rank_sets

pytest.importorskip("numba")
from tools import solve_finishes


@pytest.mark.slow
def test_a_few_rounds_at_120_all_come_near_the_solution(monkeypatch, capsys):
    monkeypatch.setattr(solve_finishes, "ROUNDS", (6, 6))
    monkeypatch.setattr(solve_finishes, "DEALS", 100_000)
    solved, model = solve_finishes.solve((1, 1)), model_for(cb.STANDARD)
    # A solution by counterfactual regret minimisation has 38%.
    assert float(capsys.readouterr().out.split("wins ")[1][:4]) == pytest.approx(38, abs=0.7)

    draws = np.array(ways(4, cb.DECK)) / 270_725
    for role, terms in zip((model.dealer, model.pone), solved.terms, strict=True):
        fresh, shipped, usual = (
            draws * [rate for rate, _ in keeps.values()]
            for keeps in (keeps_from_terms(4, tuple(terms)), role.keeps_at(4, 1), role.keeps)
        )
        assert abs(fresh - shipped).sum() < abs(fresh - usual).sum() / 4

    # Near ties may go either way, so count the hands in which a best card has become a bad one.
    at, upsets = 0, []
    for laid in [(), *[(lead,) for lead in range(1, 14)]]:
        shipped = solved_finish(True, 1, laid)
        for held, byte in zip(rank_sets(4), solved.cards[0][at:], strict=False):
            best = next(rank for rank in held if not shipped(held, rank))
            upsets.append((byte >> 2 * held.index(best)) % 4 == 3)
        at += len(rank_sets(4))
    assert mean(upsets) < 0.01

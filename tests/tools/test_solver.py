"""Solve a cut-down pack, and check the result against every deal played through the reducer."""

import random
from collections import defaultdict
from itertools import combinations_with_replacement, product
from math import comb, exp, prod

import pytest

import cribbage as cb
from tests.helpers import in_play

pytest.importorskip("numba")
from tools.solver import DEALER, PONE, Race, Solution

pytestmark = pytest.mark.slow

SEATS = {PONE: 0, DEALER: 1}  # in the reducer


def dealer_wins(dealer, pone):
    """Any rule will do for a play that ends with neither out, if it tells the holes apart."""
    return 1 if dealer <= 0 else 0 if pone <= 0 else (50 + 7 * pone - 9 * dealer) / 100


# The pack's ranks, the cards kept, and in a race, the dealer's and the pone's holes.
PLAYS = [((4, 5, 6, 11), 3, None), ((1, 7, 10), 4, None)]
PLAYS += [((4, 5, 6, 11), 3, (4, 3)), ((1, 7, 10), 4, (3, 2)), ((2, 5, 10), 4, (1, 1))]


@pytest.fixture(scope="module", params=PLAYS, ids=str)
def solved(request):
    """A solution, and each deal: its weight, the line so far, and the reducer's state."""
    ranks, kept, holes = request.param
    rng, holdings = random.Random(1), list(combinations_with_replacement(ranks, kept))
    rates = [{held: rng.uniform(0.1, 3) for held in holdings} for _ in SEATS]
    solution = Solution(ranks, kept, 5 if holes else 0.1, holes and Race(holes, dealer_wins))
    scores = (121 - holes[PONE], 121 - holes[DEALER]) if holes else (0, 0)
    solution.keep(rates)
    for _ in range(300):
        solution.improve(0.1)
    deals = []
    for dealer, pone in product(holdings, repeat=2):
        ways = prod(
            comb(4, dealer.count(r)) * comb(4 - dealer.count(r), pone.count(r)) for r in ranks
        )
        if ways:
            pack = {rank: [card for card in cb.DECK if card.rank == rank] for rank in ranks}
            hands = [[pack[rank].pop() for rank in held] for held in (pone, dealer)]
            rules = cb.Rules(dealt=kept + 2, kept=kept)
            state = in_play(hands, "KS", rules, crib="3C 3D 3H 3S", scores=scores)
            deals.append((ways * rates[DEALER][dealer] * rates[PONE][pone], solution.start, state))
    return solution, deals


def held_by(state, role):
    return tuple(sorted(card.rank for card in state.hands[SEATS[role]]))


def to_act(solution, line, state):
    """Pass over any gos, and return the line, who acts, and how likely each rank is."""
    while not (likely := solution.chances(line, held_by(state, role := solution.seat_at(line)))):
        line = solution.after(line, None)
    assert state.to_act == (SEATS[role],)
    assert set(likely) == {action.card.rank for action in cb.legal_actions(state)}
    assert sum(likely.values()) == pytest.approx(1)
    return line, role, likely


def lay(solution, weight, line, state, rank):
    action = next(each for each in cb.legal_actions(state) if each.card.rank == rank)
    return weight, solution.after(line, rank), cb.apply(state, action)


def paid(state, me):
    """Return one role's net points at the end of a play, or in a race its net chance."""
    if max(state.scores) < 100:
        return state.scores[SEATS[me]] - state.scores[SEATS[1 - me]]
    chance = dealer_wins(*[121 - state.scores[SEATS[role]] for role in (DEALER, PONE)])
    return (200 * chance - 100) * (1 if me == DEALER else -1)


def net_points(solution, deals, me, best_reply=False):
    """Add up one role's net points over the deals. A best reply sees only its own cards."""
    total, waiting, alike = 0, list(deals), defaultdict(list)
    while waiting:
        weight, line, state = waiting.pop()
        if state.phase is not cb.Phase.PLAY:
            total += weight * paid(state, me)
            continue
        line, role, likely = to_act(solution, line, state)
        if best_reply and role == me:
            seen = tuple((each.seat, each.card.rank) for each in state.laid), state.gos
            alike[seen, held_by(state, me), *likely].append((weight, line, state))
        else:
            waiting += [lay(solution, weight * p, line, state, r) for r, p in likely.items()]
    for (_, _, *ranks), group in alike.items():
        total += max(
            net_points(solution, [lay(solution, *deal, rank) for deal in group], me, True)
            for rank in ranks
        )
    return total


def mean_net(solution, deals, me, best_reply=False):
    return net_points(solution, deals, me, best_reply) / sum(weight for weight, *_ in deals)


def test_the_value_and_the_proof_are_the_reducers(solved):
    solution, deals = solved
    assert solution.net(DEALER) == pytest.approx(mean_net(solution, deals, DEALER))
    gain = sum(mean_net(solution, deals, role, best_reply=True) for role in SEATS) / 2
    assert solution.gain() == pytest.approx(gain)
    assert 0 < gain < 0.3 * solution.spread


def test_each_lead_is_as_likely_as_what_it_brings_makes_it(solved):
    solution, deals = solved
    for held in {held_by(state, PONE) for *_, state in deals}:
        ours = [deal for deal in deals if held_by(deal[2], PONE) == held]
        odds = {}
        for rank in set(held):
            led = [lay(solution, *deal, rank) for deal in ours]
            odds[rank] = exp(mean_net(solution, led, PONE) / solution.spread)
            best = mean_net(solution, led, PONE, best_reply=True)
            assert solution.best_net(solution.start, held, rank) == pytest.approx(best)
        expected = {rank: each / sum(odds.values()) for rank, each in odds.items()}
        assert solution.chances(solution.start, held) == pytest.approx(expected, abs=0.001)

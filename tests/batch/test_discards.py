"""The arrays weigh a crib by a second copy of the sums. These tests hold it equal to the first."""

import copy
import pickle
from itertools import combinations

import numpy as np
import pytest

import cribbage as cb
from cribbage.analysis import rank_discards
from cribbage.batch import best_discards
from cribbage.scoring import rank_sets
from tests import plain


def drawn(count, pack, seed=1):
    pack = np.array(pack)
    return pack[np.random.RandomState(seed).random_sample((count, len(pack))).argsort()[:, :6]]


def indexes(text):
    return [cb.Card(name).index for name in text.split()]


ROWS = drawn(30_000, range(52))
FLAGS = np.random.RandomState(2).random_sample(len(ROWS)) < 0.5
# Ties, fours of a kind, flushes and jacks are rare in a whole pack.
RARE = np.vstack(
    [
        drawn(60, range(36, 48)),
        drawn(30, [*range(16, 20), *range(40, 44)]),
        drawn(30, range(2, 52, 4)),
        drawn(40, [*range(1, 52, 4), 40, 42, 43]),
        drawn(40, [0, 1, 2, 3, 28, 29, 30, 31, 48, 49, 50, 51]),
    ]
)


def assert_as_rank_discards(rows, flags, opponent, every=1):
    best = best_discards(rows, dealer=flags, opponent=opponent)
    for at in range(0, len(rows), every):
        cards = [cb.DECK[index] for index in rows[at]]
        first = rank_discards(cards, dealer=flags[at], opponent=opponent)[0]
        assert (best.discard[at].tolist(), best.hand_mean[at], best.crib_mean[at]) == (
            [card.index for card in first.discard],
            first.hand_mean,
            first.crib_mean,
        ), cards


@pytest.mark.parametrize("opponent", ["modelled", "random"])
def test_each_is_the_first_of_rank_discards_to_the_last_bit(opponent):
    assert_as_rank_discards(ROWS[:3_000], FLAGS[:3_000], opponent, every=20)
    assert_as_rank_discards(RARE, FLAGS[: len(RARE)], opponent)


@pytest.mark.slow
def test_every_set_of_ranks():
    """The weights depend on the ranks, so this would find any that is too big to be exact."""
    rng, rows = np.random.RandomState(3), []
    for ranks in rank_sets(6):
        suits = {rank: rng.permutation(4).tolist() for rank in ranks}
        rows.append([4 * (rank - 1) + suits[rank].pop() for rank in ranks])
    assert_as_rank_discards(rows, FLAGS[: len(rows)], "modelled")


@pytest.mark.slow
def test_the_means_are_the_plain_scorers():
    row = indexes("5H 5D JS QS 2S 9C")
    best = best_discards([row], dealer=True, opponent="random")
    thrown = [plain.PACK[index] for index in best.discard[0]]
    kept = [plain.PACK[index] for index in row if index not in best.discard[0]]
    unseen = [card for card in plain.PACK if card not in kept + thrown]
    assert best.hand_mean[0] == sum(plain.show(kept, starter) for starter in unseen) / 46
    cribs = [
        plain.show([*thrown, *theirs], starter, True)
        for theirs in combinations(unseen, 2)
        for starter in unseen
        if starter not in theirs
    ]
    assert best.crib_mean[0] == pytest.approx(sum(cribs) / len(cribs), abs=1e-12)


def test_any_integer_array_and_any_flags():
    rows = ROWS[:20].copy()
    expected = best_discards(rows, dealer=True, opponent="modelled")
    for same in (rows.astype(np.int8), rows.astype(np.uint64), rows[:, ::-1], rows.tolist()):
        assert best_discards(same, dealer=True) == expected
    for same in (np.True_, np.array(True), [True] * 20, [np.True_] * 20, np.ones(20, bool)):
        assert best_discards(rows, dealer=same) == expected
    assert (rows == ROWS[:20]).all()
    for flags in (False, []):
        none = best_discards(np.empty((0, 6), int), dealer=flags)
        assert (none.discard.shape, none.crib_mean.shape) == ((0, 2), (0,))


def test_the_result_is_a_value():
    best = best_discards(ROWS[:5], dealer=True)
    assert best != best_discards(ROWS[:5], dealer=False)
    for twin in (best, pickle.loads(pickle.dumps(best)), copy.deepcopy(best)):
        assert (twin, hash(twin)) == (best, hash(best))
        with pytest.raises(AttributeError):
            twin.discard = None
        for array in (twin.discard, twin.hand_mean, twin.crib_mean):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([0, 1, 2, 3, 4, 52], "52 is not"),
        ([-1, 1, 2, 3, 4, 5], "-1 is not"),
        ([256, 1, 2, 3, 4, 5], "256 is not"),
        ([0, 1, 2, 3, 4, 0], "AC is given twice"),
    ],
)
def test_the_first_bad_row_is_named(row, cause):
    rows = ROWS.copy()
    rows[2_000], rows[2_001] = row, 0
    with pytest.raises(cb.HandError, match=f"row 2000: {cause}"):
        best_discards(rows, dealer=FLAGS)


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({"hands": ROWS[0]}, cb.HandError, r"\(n, 6\), not \(6,\)"),
        ({"hands": ROWS[:2, :5]}, cb.HandError, r"\(n, 6\), not \(2, 5\)"),
        ({"hands": [[0], [1, 2]]}, cb.HandError, "6 cards"),
        ({"hands": ROWS[:2] / 1}, TypeError, "float64"),
        ({"dealer": 1}, TypeError, "dealer must be bool, not int"),
        ({"dealer": None}, TypeError, "NoneType"),
        ({"dealer": [0, 1]}, TypeError, "dealer must hold True or False, not int"),
        ({"dealer": [True]}, cb.HandError, r"dealer .* \(2,\), not \(1,\)"),
        ({"dealer": [True, [False]]}, cb.HandError, r"dealer .* \(2,\)"),
        ({"dealer": np.ma.masked_equal([True, False], True)}, cb.HandError, "masked"),
        ({"opponent": "expert"}, cb.RulesError, "'expert'"),
        ({"opponent": "expert", "hands": ROWS[:0]}, cb.RulesError, "'expert'"),
        ({"opponent": ["random"]}, TypeError, "opponent must be str"),
    ],
)
def test_bad_arguments(given, error, cause):
    with pytest.raises(error, match=cause):
        best_discards(**{"hands": ROWS[:2], "dealer": True} | given)

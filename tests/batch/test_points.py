import numpy as np
import pytest

from cribbage import HandError, batch
from tests import plain

ROWS = np.random.RandomState(1).random_sample((40_000, 52)).argsort(axis=1)[:, :5]


def test_totals_agree_with_the_plain_scorer():
    hearts = np.random.RandomState(2).random_sample((200, 13)).argsort(axis=1)[:, :5] * 4 + 2
    hearts[::2, 4] += 1
    rows = np.vstack([ROWS, hearts])
    hands, cribs = batch.hand_points(rows), batch.crib_points(rows)
    for at in (*range(0, len(ROWS), 40), *range(len(ROWS), len(rows))):
        *hand, starter = [plain.PACK[index] for index in rows[at]]
        assert (hands[at], cribs[at]) == (
            plain.show(hand, starter),
            plain.show(hand, starter, True),
        )


def test_any_integer_array():
    rows, expected = ROWS[:50], batch.hand_points(ROWS[:50]).tolist()
    for same in (
        rows.astype(np.int8),
        rows.astype(np.uint64),
        np.asfortranarray(rows),
        rows.tolist(),
    ):
        assert batch.hand_points(same).tolist() == expected
    assert batch.crib_points(np.empty((0, 5), int)).shape == (0,)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([0, 1, 2, 3, 52], "52 is not"),
        ([-1, 1, 2, 3, 4], "-1 is not"),
        ([256, 1, 2, 3, 4], "256 is not"),
        ([0, 1, 2, 3, 0], "AC is given twice"),
    ],
)
def test_the_first_bad_row_is_named(row, cause):
    rows = ROWS.copy()
    rows[20_000], rows[20_001] = row, [99, 99, 0, 0, 0]
    with pytest.raises(HandError, match=f"row 20000: {cause}"):
        batch.hand_points(rows)


@pytest.mark.parametrize(
    "rows", [ROWS[0], ROWS[:, :4], [[0, 1], [2]], [], np.ma.masked_equal(ROWS, 7)]
)
def test_wrong_shapes(rows):
    with pytest.raises(HandError):
        batch.hand_points(rows)


@pytest.mark.parametrize("rows", [ROWS.astype(float), ROWS > 9, [["5H"] * 5]])
def test_wrong_types(rows):
    with pytest.raises(TypeError, match="integers"):
        batch.hand_points(rows)

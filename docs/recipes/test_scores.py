from pathlib import Path

import pytest

from cribbage import score_hand
from cribbage.analysis import check_sheet


@pytest.mark.parametrize(
    ("hand", "starter", "points"),
    [("5H 5D 5S JC", "5C", 29), ("3C 3D 4H 4S", "5C", 20), ("2H 4H 6H 8H", "KS", 4)],
)
def test_a_hand(hand: str, starter: str, points: int) -> None:
    score = score_hand(hand, starter)
    assert score.total == points, f"\n{score}"  # a failure shows the count


def test_a_sheet() -> None:
    rows = check_sheet(Path(__file__).with_name("scores.csv"))
    assert [row.line for row in rows if row.verdict != "right"] == [3]

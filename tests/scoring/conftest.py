import pytest

from cribbage.scoring import _pegging, _show


@pytest.fixture(autouse=True)
def empty_tables():
    """Start each test cold, so that what an earlier one remembered cannot hide a fault."""
    for table in (_show._PATTERNS, _show._RANK_POINTS, _show._HAND_SUIT_POINTS, _pegging._POINTS):
        table.clear()
    _show._CRIB_SUIT_POINTS.clear()
    _show.rank_row.cache_clear()
    _show.rank_sets.cache_clear()

"""All 12,994,800 hands and cribs."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from cribbage import DECK, Hand, batch, crib_points, hand_points

# Steven S. Lumetta, "Amusing Cribbage Facts": how many hands score 0, 1, 2...
FREQUENCIES = [
    *(1_009_008, 99_792, 2_813_796, 505_008, 2_855_676, 697_508, 1_800_268, 751_324),
    *(1_137_236, 361_224, 388_740, 51_680, 317_340, 19_656, 90_100, 9_168),
    *(58_248, 11_196, 2_708, 0, 8_068, 2_496, 444, 356),
    *(3_680, 0, 0, 0, 76, 4),
]


@pytest.mark.slow
def test_the_census():
    hands, cribs = Counter(), Counter()
    for first in DECK:
        rows, as_hands, as_cribs = bytearray(), [], []
        for rest in combinations(DECK[first.index + 1 :], 3):
            hand = Hand([first, *rest])
            starters = [card for card in DECK if card is not first and card not in rest]
            indexes = bytes([card.index for card in hand])
            for starter in starters:
                rows += indexes
                rows.append(starter.index)
            as_hands += [hand_points(hand, starter) for starter in starters]
            as_cribs += [crib_points(hand, starter) for starter in starters]
        array = np.frombuffer(rows, np.uint8).reshape(-1, 5)
        assert batch.hand_points(array).tolist() == as_hands
        assert batch.crib_points(array).tolist() == as_cribs
        hands.update(as_hands)
        cribs.update(as_cribs)
    assert [hands[points] for points in range(30)] == FREQUENCIES
    assert hands.total() == cribs.total() == 12_994_800
    assert sum(points * times for points, times in hands.items()) == 61_974_180
    assert cribs[0] == 1_022_208  # Wikipedia, "Cribbage statistics"
    assert sum(points * times for points, times in cribs.items()) == 61_528_020

from itertools import combinations

import numpy as np

from cribbage import batch

hands = np.array(list(combinations(range(52), 4)), np.uint8)
counts = np.zeros(30, np.int64)
for starter in range(52):
    others = hands[(hands != starter).all(axis=1)]
    rows = np.column_stack([others, np.full(len(others), starter, np.uint8)])
    counts += np.bincount(batch.hand_points(rows), minlength=30)

print(f"{counts.sum():,} hands, with a mean of {np.average(range(30), weights=counts):.4f}")
print(f"{counts[0] / counts.sum():.2%} score nothing, and {counts[29]} score 29")
print("No hand scores", *np.flatnonzero(counts == 0))

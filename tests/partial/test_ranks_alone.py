import random
from itertools import permutations, product

import pytest

from cribbage._partial import UNKNOWN, PartHand, read_known
from tests import plain


@pytest.mark.parametrize("size", [3, 4, 5])
def test_the_possible_totals_are_those_of_every_choice_of_suits(size):
    rng = random.Random(size)
    for _ in range(40):
        pack = [card for card in plain.PACK if card[0] in "456J" or card[1] == "H"]
        written = [card[: rng.choice([1, 2, 2])] for card in rng.sample(pack, size + 1)]
        choices = [[c] if c[1:] else [c + suit for suit in "CDHS"] for c in written]
        suited = [cards for cards in product(*choices) if len(set(cards)) == len(cards)]
        *hand, starter = read_known(" ".join(written))
        for crib in (False, True):
            totals = {plain.show(cards[:-1], cards[-1], crib) for cards in suited}
            known = PartHand(tuple(hand), starter, crib)
            assert known.possible == sorted(totals)
            # A made-up suit of its own for each rank alone makes no flush and no nobs.
            *odd, cut = [card if card[1:] else card + str(n) for n, card in enumerate(written)]
            assert known.score.total == plain.show(odd, cut, crib)


@pytest.mark.parametrize("seed", range(12))
def test_unknown_cards_allow_every_total_that_real_ones_give(seed):
    rng = random.Random(seed)
    real = rng.sample([card for card in plain.PACK if card[0] in "456J" or card[1] == "H"], 11)
    hidden, elsewhere = rng.sample(range(5), rng.choice([1, 2])), real[5:]
    rest = [c for c in plain.PACK if c not in real or real.index(c) in hidden]
    known = [UNKNOWN if at in hidden else read_known(real[at])[0] for at in range(5)]
    for crib in (False, True):
        totals = set()
        for drawn in permutations(rest, len(hidden)):
            cards = dict(enumerate(real[:5])) | dict(zip(hidden, drawn, strict=True))
            totals.add(plain.show([cards[at] for at in range(4)], cards[4], crib))
        others = tuple(read_known(" ".join(elsewhere)))
        possible = PartHand(tuple(known[:4]), known[4], crib, others).possible
        assert totals <= set(possible)
        assert possible[0] >= min(totals) - 1
        assert possible[-1] <= max(totals) + 6

import random
from itertools import product

import pytest

import cribbage as cb
from cribbage.cards import read_typed
from cribbage.scoring import count_known, possible_totals
from tests import plain


@pytest.mark.parametrize("size", [3, 4, 5])
def test_the_possible_totals_are_those_of_every_choice_of_suits(size):
    rng = random.Random(size)
    for _ in range(40):
        pack = [card for card in plain.PACK if card[0] in "456J" or card[1] == "H"]
        written = [card[: rng.choice([1, 2, 2])] for card in rng.sample(pack, size + 1)]
        choices = [[c] if c[1:] else [c + suit for suit in "CDHS"] for c in written]
        suited = [cards for cards in product(*choices) if len(set(cards)) == len(cards)]
        (*hand, starter), bare = read_typed(" ".join(written))
        for crib in (False, True):
            totals = {plain.show(cards[:-1], cards[-1], crib) for cards in suited}
            assert possible_totals(cb.Hand(hand), starter, bare, crib=crib) == totals
            # A made-up suit of its own for each rank alone makes no flush and no nobs.
            *odd, cut = [card if card[1:] else card + str(n) for n, card in enumerate(written)]
            known = count_known(cb.Hand(hand), starter, bare, crib=crib)
            assert known.total == plain.show(odd, cut, crib)

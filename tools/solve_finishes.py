"""Solve the standard game's close finishes: what each seat keeps, and its first cards.

The expert's opponent goes by its own holes, and by those that it fears we have. So there is a race
to solve for each seat at each of ``CLOSE_FINISHES``. The keeps and the play are improved in turn.
A play that ends with neither seat out is valued as if a usual show were to come.
It takes about a quarter of an hour on two cores, and 4 GB for each. It makes:

finishes.bin   how the first three cards are chosen; see ``_models/_solved.py``
finishes.json  the keep rates; see ``_models/_keeps.py``
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cribbage import DECK, STANDARD, Rank, Suit
from cribbage._expert._objective import WIN_CHANCE, Objective
from cribbage._expert._opponent import usual_worth
from cribbage._expert._outlook import Outlook
from cribbage._models import (
    ONE,
    SOLVED_CARDS,
    Odds,
    each_rank,
    model_for,
    odds_of,
    set_indexes,
    tilted,
)
from cribbage._models._keeps import CLOSE_FINISHES, TERM_UNIT
from cribbage._models._solved import GAME_OVER, SHORTFALLS
from cribbage.scoring import rank_sets
from tools._output import TABLES, ship, write
from tools.deals import crib_means, hand_odds
from tools.fitting import ROLES, Floats, flush_rate, indexes_of_sets, is_flush
from tools.solver import A_WIN, DEALER, PONE, Race, Solution

# A card or a throw is chosen e times as often if it nets this much more. A percentage point of the
# chance of winning nets 2, since the other seat loses it.
CARD_SPREAD, THROW_SPREAD = 3, 1.5
ROUNDS = 10, 30  # the fewest and the most
WORK = 4 * 10**9  # a small race has more rounds, until this many entries have been improved
LEAST_STEP = 0.1  # each round moves the values and the keeps at least this share of the way
DEALS = 600_000  # from which the keeps are chosen
LEAST_RATE = 0.005  # so that no keep is ruled out


class Keeper:
    """How one seat chooses its keep, in a race from the dealer's and the pone's ``holes``.

    The solver's play ends with a usual show. So a keep is worth what it nets in that play, plus
    what its hand and its crib would add to a deal with usual pegging.
    """

    def __init__(self, objective: Objective, seat: int, holes: tuple[int, int], deals: int) -> None:
        rules, model, deals_it = objective.rules, objective.model, seat == DEALER
        us, them = model.roles(we_deal=deals_it)
        usual = Outlook(deals_it, (holes[seat], holes[1 - seat]), (us.pegs, them.pegs))

        def net(hand: Odds, crib: Odds) -> float:
            outlook = usual._replace(hands=(hand, them.hand), crib=crib)
            return 2 * A_WIN * objective.of_outlook(outlook)

        odds, sets = hand_odds(rules.kept), rank_sets(rules.kept)
        by_points = [net(odds_of([(n, 1)]), model.crib) for n in range(odds.shape[-1] + 1)]
        nobs = np.array([ranks.count(Rank.JACK) for ranks in sets]) / len(Suit)
        hands = (1 - nobs) * (odds @ by_points[:-1]) + nobs * (odds @ by_points[1:])
        means = crib_means(rules, model, seat).tolist()
        cribs = np.array([net(us.hand, tilted(model.crib, mean)) for mean in means])

        packs = np.random.RandomState(0).random_sample((deals, len(DECK))).argsort(axis=1)
        dealt = np.sort(packs[:, : rules.dealt])
        thrown = list(combinations(range(rules.dealt), rules.discarded))
        keeps = dealt[:, [sorted({*range(rules.dealt)} - {*each}) for each in thrown]]
        # Each of these is by deal, and by the way to throw.
        self._sets, self._flushes = indexes_of_sets(keeps), is_flush(keeps)
        self._shows = hands[self._flushes, self._sets] + cribs[indexes_of_sets(dealt[:, thrown])]
        self._size = rules.kept
        self.rates, self._flush_share = np.ones(len(sets)), 0.0

    def improve(self, nets: Floats, step: float) -> None:
        """Move the rates a share ``step`` of the way to those for a play with these ``nets``."""
        worths = self._shows + nets[self._sets]
        odds = np.exp((worths - worths.max(axis=1, keepdims=True)) / THROW_SPREAD)
        chances, sets = odds / odds.sum(axis=1, keepdims=True), self._sets.ravel()
        kept = np.bincount(sets, chances.ravel(), len(nets))
        by_chance = np.bincount(sets, minlength=len(nets)).clip(1) / chances.shape[1]
        self.rates += step * ((kept / by_chance).clip(LEAST_RATE) - self.rates)
        flushes = (chances * self._flushes).sum(axis=1).mean()
        self._flush_share += step * (flushes - self._flush_share)

    def terms(self) -> list[int]:
        """Return the terms of the keep rates, as they are shipped."""
        flush = flush_rate((ONE * self.rates).tolist(), self._size, self._flush_share) / ONE
        return [round(TERM_UNIT * each) for each in (*np.log(self.rates).tolist(), max(0, flush))]


class Solved(NamedTuple):
    """What is shipped of one race. Each list is by the seat that is the expert's opponent."""

    terms: list[list[int]]
    cards: list[bytes]


def solve(holes: tuple[int, int]) -> Solved:
    """Solve the race from the dealer's and the pone's ``holes``."""
    objective = _objective()
    race = Race(holes, partial(usual_worth, objective, True, 0))
    solution = Solution(range(Rank.ACE, Rank.KING + 1), STANDARD.kept, CARD_SPREAD, race)
    keepers = [Keeper(objective, seat, holes, DEALS) for seat in (DEALER, PONE)]
    for number in range(1, np.clip(WORK // len(solution.values), *ROUNDS) + 1):
        step = max(LEAST_STEP, 2 / (number + 1))
        for seat in (PONE, DEALER):
            keepers[seat].improve(solution.improve_seat(seat, step), step)
            rates = [zip(rank_sets(STANDARD.kept), each.rates, strict=True) for each in keepers]
            solution.keep([*map(dict, rates)])
    print(
        f"With {holes[PONE]} to go and the dealer {holes[DEALER]}, the pone wins "
        f"{(A_WIN + solution.net(PONE)) / 2:.1f}%. A best reply gains {solution.gain() / 2:.2f}.",
        flush=True,
    )
    cards = [first_cards(solution, opponent) for opponent in (DEALER, PONE)]
    return Solved([each.terms() for each in keepers], cards)


def first_cards(solution: Solution, opponent: int) -> bytes:
    """Return one table of finishes.bin.

    After the lead, the expert only ever supposes that it lays the best card itself. So only the
    ``opponent`` needs its near misses, and without the others the file is smaller.
    """
    found, lines, far = bytearray(), [solution.start], len(SHORTFALLS) - 1
    for cards in range(SOLVED_CARDS):
        size, onward = solution.kept - cards // 2, []
        for line in lines:
            if not solution.tree.fitting[line.turn]:
                found += bytes([GAME_OVER]) * len(rank_sets(size))
                continue
            short, is_whole = solution.shortfalls(line), solution.seat_at(line) == opponent
            levels = short.round().clip(0, far) if is_whole or not cards else far * (short > 0)
            found += _packed(levels.astype(int).tolist(), size)
            onward += [solution.after(line, rank) for rank in solution.ranks]
        lines = onward
    return bytes(found)


def _packed(levels: list[list[int]], size: int) -> bytes:
    """Return a byte for each hand of ``size``, from ``levels`` by rank and by the set left."""
    rests = set_indexes(size - 1)
    return bytes(
        sum(levels[rank - 1][rests[rest]] << 2 * held.index(rank) for rank, rest in each_rank(held))
        for held in rank_sets(size)
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    races = {}  # by the opponent's seat and its holes
    for seat in (DEALER, PONE):
        for own in CLOSE_FINISHES:
            feared = _objective().feared_holes(own, seat == DEALER)
            races[seat, own] = (own, feared) if seat == DEALER else (feared, own)
    holes = sorted({*races.values()}, key=sum, reverse=True)  # the longest first
    with ProcessPoolExecutor(2) as pool:
        solved = dict(zip(holes, pool.map(solve, holes), strict=True))
    write(TABLES / "finishes.bin", b"".join(solved[at].cards[s] for (s, _), at in races.items()))
    terms = {
        f"{role}_finishes": [solved[races[seat, own]].terms[seat] for own in CLOSE_FINISHES]
        for role, seat in ROLES.items()
    }
    ship("finishes", terms)


def _objective() -> Objective:
    return Objective(STANDARD, 0, WIN_CHANCE, model_for(STANDARD))


if __name__ == "__main__":
    main()

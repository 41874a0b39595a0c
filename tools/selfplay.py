"""Make pegging.json, deals.json and wins.json from the expert's deals against itself.

Every deal is played from 0-0, so for points. The first round keeps cards with no thought of
pegging; the second uses the pegging values measured in the first.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribbage import (
    STANDARD,
    Phase,
    Scored,
    apply,
    chance_action,
    new_game,
    step,
    view_for,
)
from cribbage.analysis.internal import CERTAIN, ONE, set_places
from cribbage.players import ExpertPlayer
from cribbage.players.internal import PeggingValues, weigh_discards
from tools._output import ship

DEALS = 60_000  # in each round
RARE = 2_000  # pegging results under one in so many are dropped, to keep the expert quick
RIDGE = 10.0
DEALER, PONE = 0, 1


class Record(NamedTuple):
    keeps: list[tuple[int, ...]]  # by seat
    pegs: list[int]  # by seat, with heels
    shows: list[int]  # the pone's hand, the dealer's, the crib
    awards: list[tuple[int, int]]  # every seat and points, in order


def play_deal(values: PeggingValues, seed: str) -> Record:
    state = new_game(STANDARD, DEALER)
    state = apply(state, chance_action(state, seed))
    for seat in (DEALER, PONE):
        state = apply(state, weigh_discards(view_for(state, seat), seat, values)[0].action)
    record = Record(
        [tuple(int(card.rank) for card in hand) for hand in state.hands], [0, 0], [], []
    )
    while state.phase is not Phase.DEAL:
        showing, seats = state.phase is Phase.SHOW, state.to_act
        move = ExpertPlayer()(view_for(state, seats[0])) if seats else chance_action(state, seed)
        state, events = step(state, move)
        awards = [(event.seat, event.score.total) for event in events if isinstance(event, Scored)]
        record.awards.extend(awards)
        if showing:
            record.shows.append(sum(points for _, points in awards))
        else:
            for seat, points in awards:
                record.pegs[seat] += points
    return record


def pegging_values(records: list[Record]) -> dict[str, list[list[int]]]:
    """Fit each side's pegging as a sum over the six pairs of ranks that one seat kept."""
    places, pegs = set_places(2), np.array([record.pegs for record in records], float)
    values = {}
    for role, seat in (("dealer", DEALER), ("pone", PONE)):
        pairs = np.zeros((len(records), len(places)))
        for row, record in zip(pairs, records, strict=True):
            for pair in combinations(record.keeps[seat], 2):
                row[places[pair]] += 1
        ours_first = pegs[:, [seat, 1 - seat]]
        usual = ours_first.mean(axis=0)
        spread = pairs.T @ pairs + RIDGE * np.eye(len(places))
        fit = np.linalg.solve(spread, pairs.T @ (ours_first - usual)) + usual / 6
        values[role] = (ONE * fit.T).round().astype(int).tolist()
    return values


def usual_deal(records: list[Record]) -> dict[str, object]:
    shows = np.array([record.shows for record in records]).T
    cells = Counter(tuple(record.pegs) for record in records)
    counts: dict[str, object] = {
        name: np.bincount(points).tolist()
        for name, points in zip(("pone_hand", "dealer_hand", "crib"), shows, strict=True)
    }
    common = [[*cell, n] for cell, n in sorted(cells.items()) if n * RARE >= len(records)]
    return counts | {"pegging": common}


def win_table(records: list[Record]) -> list[list[int]]:
    """Find the dealer's chance by holes to go, nearest the end first, by trying every deal."""
    target, never = STANDARD.target, 99
    # The place in each deal's awards at which each seat has pegged each number of points.
    when = np.full((2, target + 1, len(records)), never, np.int8)
    totals: NDArray[np.int64] = np.zeros((2, len(records)), np.int64)
    for deal, record in enumerate(records):
        for place, (seat, points) in enumerate(record.awards):
            before = totals[seat, deal]
            when[seat, before + 1 : before + points + 1, deal] = place
            totals[seat, deal] += points
    chance = np.zeros((target + 1, target + 1))
    for holes in range(2, 2 * target + 1):
        for dealer in range(max(1, holes - target), min(target, holes - 1) + 1):
            pone = holes - dealer
            first, second = when[DEALER, dealer], when[PONE, pone]
            on = first == second  # neither goes out, and the other seat deals
            later = 1 - chance[pone - totals[PONE, on], dealer - totals[DEALER, on]]
            chance[dealer, pone] = ((first < second).sum() + later.sum()) / len(records)
    rows: list[list[int]] = (CERTAIN * chance[1:, 1:]).round().astype(int).tolist()
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare with the shipped tables")
    check = parser.parse_args().check
    nothing = [[0] * len(set_places(2))] * 2
    values = {"dealer": nothing, "pone": nothing}
    records: list[Record] = []
    with ProcessPoolExecutor() as pool:
        for number in (1, 2):
            seeds = [f"selfplay/{number}/{deal}" for deal in range(DEALS)]
            records += pool.map(partial(play_deal, values), seeds, chunksize=200)
            values = pegging_values(records)
            print(f"round {number} done", flush=True)
    ship("pegging", dict(values), check=check)
    ship("deals", usual_deal(records[-DEALS:]), check=check)
    ship("wins", {"dealer": win_table(records[-DEALS:])}, check=check)


if __name__ == "__main__":
    main()

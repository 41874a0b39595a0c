"""Solve the standard game's play for net points, and say how much a best reply could gain.

What is worth keeping depends on the play, and the play on what is kept. So the two are improved in
turn. It takes about twenty minutes on one core, and 3 GB. It makes:

solved.bin        the values of the first three cards; see ``_models/_solved.py``
solved.json       what each holding pegs
throws.json       the throws and keeps that agree with those; see ``tools/throws.py``
solved_plays.csv  decisions in solved plays, with each card's exact value, for tests and benchmarks
"""

import argparse
import random
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

import cribbage as cb
from cribbage._models import ONE, SOLVED_CARDS, SOLVED_SPREAD, model_for, ranks_of
from cribbage._models._solved import SOLVED_UNIT
from cribbage.analysis import rank_discards
from cribbage.notation import Position
from cribbage.scoring import rank_sets
from tools._output import TABLES, ship, write
from tools.solver import DEALER, PONE, Solution
from tools.throws import settle

ROLES = {"dealer": DEALER, "pone": PONE}
ROUNDS = 48
NEW_KEEPS_AFTER = (1, 6, 14, 26)  # rounds
LEAST_STEP = 0.2  # each round moves the values at least this share of the way
PLAYS = 300  # in solved_plays.csv
YARDSTICK = Path(__file__).parent.parent / "tests" / "expert" / "solved_plays.csv"


def solve() -> Solution:
    """Return the solution of the standard play, with the keeps worked out again on the way."""
    solution = Solution(range(cb.Rank.ACE, cb.Rank.KING + 1), cb.STANDARD.kept, SOLVED_SPREAD)
    for number in range(1, ROUNDS + 1):
        solution.improve(max(LEAST_STEP, 2 / (number + 1)))
        if number in NEW_KEEPS_AFTER:
            use_keeps(solution, settle(pegs_by_keep(solution)))
        print(f"round {number} of {ROUNDS}", flush=True)
    return solution


def use_keeps(solution: Solution, throws: Mapping[str, Any]) -> None:
    """Give ``solution`` the keep rates in ``throws``, which has the values of throws.json."""
    holdings = rank_sets(solution.kept)
    solution.keep([dict(zip(holdings, throws[f"{role}_keeps"], strict=True)) for role in ROLES])


def pegs_by_keep(solution: Solution) -> dict[str, Any]:
    """Return the values of solved.json, to a hundredth of a point."""
    tables = {}
    for role, seat in ROLES.items():
        thousandths = solution.means(seat, solution.start).round(2) * ONE
        tables[f"{role}_pegs_by_keep"] = thousandths.round().astype(int).tolist()
    return tables


def first_cards(solution: Solution, cards: int) -> bytes:
    """Return the contents of solved.bin, for the first ``cards`` cards of the play."""
    lines, entries = [solution.start], []  # lines has every sequence of ranks so far
    for _ in range(cards):
        seat = solution.seat_at(lines[0])
        lines = [solution.after(line, rank) for line in lines for rank in solution.ranks]
        entries += [solution.means(seat, line) * SOLVED_UNIT for line in lines]
    ours, theirs = np.concatenate(entries).T
    # Ours takes up the rounding of theirs, so that the net points are only rounded once.
    rounded = np.stack([(ours - theirs).round() + theirs.round(), theirs.round()])
    return rounded.clip(0, 255).astype(np.uint8).tobytes()


def solved_play(solution: Solution, seed: str) -> Iterator[tuple[Position, dict[int, float]]]:
    """Play the deal that ``seed`` gives, with both seats following ``solution``.

    Wherever a seat has more than one rank to choose from, yield its position and each rank's exact
    net points. The game has the real cards, and ``line`` follows it in the solver's tree.
    """
    rng, line = random.Random(seed), solution.start
    game = cb.Game.start(seed=seed, dealer=DEALER, scores=(30, 30))  # far from the end
    for seat in (DEALER, PONE):
        game = game.apply(cb.Discard(seat, _best_throw(game.view(seat))))
    while game.state.phase is cb.Phase.PLAY:
        view = game.view(solution.seat_at(line))
        held = ranks_of(view.hand)
        laid = None  # a go, unless a card fits
        if chances := solution.chances(line, held):
            if len(chances) > 1:
                assert view.starter is not None
                seen = ranks_of([*view.discards, view.starter])
                nets = {rank: solution.best_net(line, held, rank, seen) for rank in chances}
                yield Position.of(view), nets
            (laid,) = rng.choices([*chances], [*chances.values()])
            card = next(card for card in view.hand if card.rank == laid)
            game = game.apply(cb.PlayCard(solution.seat_at(line), card))
        line = solution.after(line, laid)


def _best_throw(view: cb.View) -> cb.Hand:
    """Return the discard with the most net points from the hand, the crib and the play."""
    dealer = view.seat == view.dealer
    role, nets = model_for(view.rules).role(dealer=dealer), {}
    for option in rank_discards(view.hand, dealer=dealer):
        ours, theirs = role.pegs_with(ranks_of(option.keep))
        nets[option.discard] = option.net + ours - theirs
    return max(nets, key=nets.__getitem__)


def yardstick(solution: Solution, seed: str, plays: int) -> bytes:
    """Return the contents of solved_plays.csv."""
    rows = ["deal,position,values"]
    for deal in range(plays):
        for position, values in solved_play(solution, f"{seed}/{deal}"):
            cells = (f"{'A23456789TJQK'[rank - 1]}:{net:.3f}" for rank, net in values.items())
            rows.append(f"{deal},{position},{' '.join(cells)}")
    return "".join(f"{row}\n" for row in rows).encode()


def publish(solution: Solution) -> None:
    """Write the files, and print what a best reply gains when the shipped keeps are used."""
    solved = pegs_by_keep(solution)
    ship("solved", solved)
    write(TABLES / "solved.bin", first_cards(solution, SOLVED_CARDS))
    throws = settle(solved)
    ship("throws", throws)
    use_keeps(solution, throws)
    print(f"The dealer nets {solution.net(DEALER):.3f} points a play.")
    print(f"A best reply gains {solution.gain():.4f} points a play.", flush=True)
    write(YARDSTICK, yardstick(solution, "yardstick", PLAYS))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    publish(solve())

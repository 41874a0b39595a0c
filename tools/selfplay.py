"""Make each two-player variant's table, from deals that the expert's model of a player plays.

First come deals that are played for points. The first round knows nothing of what is kept, thrown
or pegged, and each later one uses what the one before measured. The standard game needs only the
last, since ``tools/solve.py`` has found those for it. Then each close finish is played for the
game (``tools/finishes.py``). See ``tools/fitting.py`` for how a table is fitted.

The win table is made by dynamic programming, back from the end of the game. At each pair of scores,
the deals are replayed score by score: last deals if both seats are near the end, and otherwise
those for points. It all takes twenty minutes on two cores.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from typing import Any

import attrs

from cribbage import PRESETS, Rules
from cribbage._expert._objective import TO_WIN, Objective
from cribbage._models import ONE, Model
from cribbage._models._keeps import CLOSE, FINISHES, finish_index
from cribbage._models._model import MEASURED, model_from, table
from cribbage.scoring import rank_sets
from tools._output import ship
from tools.deals import Table, for_points
from tools.finishes import solve_finish
from tools.fitting import DEALER, ROLES, Awards, Round, fit_discards, usual_deal, win_table

DEALS = {  # by preset: how many are played in each round for points, and in each of a finish
    "standard": ((200_000,), 5_000),
    "five-card": ((20_000, 20_000, 100_000), 3_000),
    "seven-card": ((20_000, 20_000, 60_000), 1_500),
    "lowball": ((20_000, 20_000, 100_000), 2_000),
}


def play_for_points(rules: Rules, model: Model, deals: int, seed: int) -> Round:
    """Play so many ``deals``, with the target too far away to matter."""
    rules = attrs.evolve(rules, target=1_000, pone_bonus=0)
    at = Table(Objective(rules, 0, TO_WIN, model), (rules.target, rules.target), seed)
    return at.play_round([for_points(rules, model, seat) for seat in ROLES.values()], deals)


def knowing_nothing(rules: Rules) -> dict[str, Any]:
    """Return a table in which all cards are alike and nothing scores, to start self-play from."""
    keeps, throws = len(rank_sets(rules.kept)), len(rank_sets(rules.crib_size - rules.discarded))
    role = {"keeps": [ONE] * keeps, "flush": 0, "throws": [ONE] * throws, "absent": []}
    role |= {"pegs_by_keep": [[0, 0]] * keeps, "pegs": [1], "hand": [1], "finishes": []}
    tables = {f"{name}_{key}": value for name in ROLES for key, value in role.items()}
    return tables | {"crib": [1], "dealer_first": [[0]], "win_steps": [[0]]}


def make_table(name: str, pool: ProcessPoolExecutor) -> dict[str, Any]:
    """Play every round for the preset called ``name``, and return the values for its file."""
    rules, is_solved, (rounds, finish_deals) = PRESETS[name], name == "standard", DEALS[name]
    given = knowing_nothing(rules) | (table("throws") | table("solved") if is_solved else {})
    found: dict[str, Any] = {}
    for seed, total in enumerate(rounds, 1):
        model = attrs.evolve(model_from(given | found, rules), is_solved=is_solved)
        played = play_for_points(rules, model, total, seed)
        found = usual_deal(played.deals) | ({} if is_solved else fit_discards(played, rules))
    deals = [deal.awards for deal in played.deals]

    def wins(finishes: dict[tuple[int, int], list[Awards]]) -> dict[str, Any]:
        rows = win_table(deals, finishes, rules.target)
        return {"win_steps": [[b - a for a, b in pairwise([0, *row])] for row in rows]}

    # A finish that goes on to another deal is valued by the table of the deals for points.
    solve = partial(solve_finish, rules, model_from(given | found | wins({}), rules), finish_deals)
    holes = list(product(FINISHES, FINISHES))
    solved = dict(zip(holes, pool.map(solve, holes), strict=True))
    found |= wins({at: each.deals for at, each in solved.items()})
    if is_solved:  # its keeps come from tools/solve_finishes.py
        return found
    terms = {at: each.terms for at, each in solved.items()}
    return found | feared_keeps(
        terms, Objective(rules, 0, TO_WIN, model_from(given | found, rules))
    )


def feared_keeps(
    terms: dict[tuple[int, int], list[list[int]]], objective: Objective
) -> dict[str, Any]:
    """Return each seat's keeps by its own holes, against the holes that it is taken to fear."""
    tables: dict[str, Any] = {f"{role}_finishes": [] for role in ROLES}
    for (role, seat), own in product(ROLES.items(), FINISHES[: finish_index(CLOSE) + 1]):
        other = FINISHES[finish_index(objective.feared_holes(own, seat == DEALER))]
        tables[f"{role}_finishes"].append(
            terms[(own, other) if seat == DEALER else (other, own)][seat]
        )
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare with the shipped tables")
    parser.add_argument("--only", choices=MEASURED, help="just one variant")
    args = parser.parse_args()
    for name in [args.only] if args.only else MEASURED:
        with ProcessPoolExecutor() as pool:
            ship(name, make_table(name, pool), check=args.check)
        print(f"{name}: done", flush=True)


if __name__ == "__main__":
    main()

"""Make each two-player variant's table from the expert's deals against itself.

Every deal is played for points. The first round knows nothing of what is kept, thrown or pegged,
and the second uses what the first measured. The standard game has only the second, since
``tools/solve.py`` has found those for it. See ``tools/fitting.py`` for how a table is fitted.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any

import attrs

from cribbage import PRESETS, Phase, Rules, Scored, State, chance_action, new_game, step, view_for
from cribbage._expert import Stakes
from cribbage._expert._laying import ThePlay
from cribbage._expert._objective import Objective
from cribbage._expert._throwing import weigh_discards
from cribbage._models import ONE, Model, ranks_of
from cribbage._models._model import MEASURED, model_from, table
from cribbage._partial import PartView, action_of
from cribbage.game import Action
from cribbage.scoring import rank_sets
from tools._output import ship
from tools.fitting import DEALER, PONE, ROLES, PlayedDeal, fit_discards, usual_deal, win_table

DEALS = {  # by preset: how many are played in each round
    "standard": (16_000,),
    "five-card": (2_000, 12_000),
    "seven-card": (800, 3_000),
    "lowball": (2_000, 7_000),
}
FOR_POINTS = Stakes(won=(0, 0, 0), lost=(0, 0, 0), point=1)
EFFORT = 0.3  # of the expert's usual, to keep this to minutes
BATCH = 250  # the deals that a process is given at a time


def play_deal(objective: Objective, seed: str) -> PlayedDeal:
    """Play the deal that ``seed`` gives, with the expert in both seats, and return its notes."""
    state = new_game(objective.rules, DEALER)
    state, _ = step(state, chance_action(state, seed))
    for seat in (DEALER, PONE):
        view = PartView.of(view_for(state, seat))
        state, _ = step(state, action_of(weigh_discards(view, objective)[0].action))
    deal = PlayedDeal(
        keeps=[*map(ranks_of, state.hands)],
        throws=[*map(ranks_of, state.discards)],
        flushes=[len({card.suit for card in hand}) == 1 for hand in state.hands],
    )
    while (phase := state.phase) is not Phase.DEAL:
        if phase is Phase.PLAY:
            action = _card(state, objective, deal)
        elif phase is Phase.SHOW:
            action = view_for(state, state.to_act[0]).legal_actions[0]
        else:
            action = chance_action(state, seed)
        state, events = step(state, action)
        awards = [(event.seat, event.score.total) for event in events if isinstance(event, Scored)]
        deal.awards += awards
        if phase is Phase.SHOW:
            deal.shows.append(sum(points for _, points in awards))
        elif phase is Phase.PLAY:
            for seat, points in awards:
                deal.pegs[seat] += points
    return deal


def _card(state: State, objective: Objective, deal: PlayedDeal) -> Action:
    """Return the expert's card. At a seat's first, note in ``deal`` the net points it expects."""
    seat = state.to_act[0]
    view = view_for(state, seat)
    if len(view.legal_actions) == 1 and seat in deal.forecasts:
        return view.legal_actions[0]
    known = PartView.of(view)
    best = ThePlay(known, objective, EFFORT).rated_moves()[0]
    lead = deal.pegs[seat] - deal.pegs[1 - seat]
    deal.forecasts.setdefault(seat, lead + objective.sign * best.net)
    return action_of(best.action)


def play_batch(rules: Rules, model: Model, seeds: list[str]) -> list[PlayedDeal]:
    """Play a deal for each seed, for points alone: the target is too far away to matter."""
    objective = Objective(attrs.evolve(rules, target=1_000, pone_bonus=0), 0, FOR_POINTS, model)
    return [play_deal(objective, seed) for seed in seeds]


def knowing_nothing(rules: Rules) -> dict[str, Any]:
    """Return a table in which all cards are alike and nothing scores, to start self-play from."""
    keeps, throws = len(rank_sets(rules.kept)), len(rank_sets(rules.crib_size - rules.discarded))
    role = {"keeps": [ONE] * keeps, "flush": 0, "throws": [ONE] * throws, "absent": []}
    role |= {"pegs_by_keep": [[0, 0]] * keeps, "pegs": [1], "hand": [1]}
    tables = {f"{name}_{key}": value for name in ROLES for key, value in role.items()}
    return tables | {"crib": [1], "dealer_first": [[0]], "win_steps": [[0]]}


def make_table(name: str, pool: ProcessPoolExecutor) -> dict[str, Any]:
    """Play every round for the preset called ``name``, and return the values for its file."""
    rules, is_solved = PRESETS[name], name == "standard"
    discards = table("throws") | table("solved") if is_solved else {}
    for number, total in enumerate(DEALS[name], 1):
        model = model_from(knowing_nothing(rules) | discards, rules)
        model = attrs.evolve(model, is_solved=is_solved)
        seeds = [f"selfplay/{name}/{number}/{deal}" for deal in range(total)]
        batches = [seeds[first : first + BATCH] for first in range(0, total, BATCH)]
        deals = [d for batch in pool.map(partial(play_batch, rules, model), batches) for d in batch]
        discards = {} if is_solved else fit_discards(deals, rules)
        print(f"{name}: round {number} done", flush=True)
    win_steps = [[b - a for a, b in pairwise([0, *row])] for row in win_table(deals, rules.target)]
    return discards | usual_deal(deals) | {"win_steps": win_steps}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare with the shipped tables")
    parser.add_argument("--only", choices=MEASURED, help="just one variant")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in [args.only] if args.only else MEASURED:
            ship(name, make_table(name, pool), check=args.check)


if __name__ == "__main__":
    main()

"""Make each two-player variant's table from the expert's deals against itself.

Every deal is played for points, far from the end. The first round starts from a rule of thumb for
the play and knows nothing else. The second uses what the first measured, and is what is shipped.
See ``tools/fitting.py`` for what each part of a table means.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import attrs

from cribbage import (
    PRESETS,
    Phase,
    PlayCard,
    Rules,
    Scored,
    View,
    apply,
    chance_action,
    new_game,
    step,
    view_for,
)
from cribbage.engine import (
    MODELLED,
    Model,
    choices,
    graph_for,
    ranks_of,
    weigh,
    with_standard_keeps,
)
from cribbage.known import KnownView, real_action
from tools._output import ship
from tools.fitting import (
    DEALER,
    PONE,
    Option,
    PlayedDeal,
    first_habits,
    fit_players,
    usual_deal,
    win_table,
)

DEALS = {  # in each round
    "standard": (3_000, 16_000),
    "five-card": (2_000, 12_000),
    "seven-card": (800, 3_000),
    "lowball": (2_000, 7_000),
}
EFFORT = 0.3  # of the expert's usual, to keep this to minutes
BATCH = 250


def play_deal(rules: Rules, model: Model, seed: str) -> PlayedDeal:
    state = new_game(rules, DEALER)
    state = apply(state, chance_action(state, seed))
    for seat in (DEALER, PONE):
        known = KnownView.of(view_for(state, seat))
        state = apply(state, real_action(weigh(known, EFFORT, model)[0].action, known))
    deal = PlayedDeal([*map(ranks_of, state.hands)], [*map(ranks_of, state.discards)])
    while state.phase is not Phase.DEAL:
        showing = state.phase is Phase.SHOW
        if state.phase is Phase.PLAY:
            state, events = step(state, _lay(view_for(state, state.to_act[0]), model, deal))
        else:
            views = [view_for(state, seat) for seat in state.to_act]
            state, events = step(
                state, views[0].legal_actions[0] if views else chance_action(state, seed)
            )
        awards = [(event.seat, event.score.total) for event in events if isinstance(event, Scored)]
        deal.awards += awards
        if showing:
            deal.shows.append(sum(points for _, points in awards))
        else:
            for seat, points in awards:
                deal.pegs[seat] += points
    return deal


def _lay(view: View, model: Model, deal: PlayedDeal) -> PlayCard:
    """Choose a card, and note what there was to choose from."""
    seat, held = view.to_act[0], ranks_of(view.hand)
    count = graph_for(model).start([card.rank for card in view.play])
    ranks = [rank for rank, _ in choices(held) if rank <= count.highest]
    action = view.legal_actions[0]
    if len(ranks) > 1 or seat not in deal.forecasts:
        known = KnownView.of(view)
        best = weigh(known, EFFORT, model)[0]
        action = real_action(best.action, known)
        lead = -best.net if view.rules.lowball else best.net
        deal.forecasts.setdefault(seat, deal.pegs[seat] - deal.pegs[1 - seat] + lead)
    assert isinstance(action, PlayCard)
    if len(ranks) > 1:
        ranks.sort(key=lambda rank: rank != action.card.rank)
        deal.choices.append(
            [
                Option(
                    rank,
                    count.total,
                    count.after(rank).total,
                    count.points[rank],
                    count.risk(rank),
                    held.count(rank) > 1,
                )
                for rank in ranks
            ]
        )
    return action


def play_batch(name: str, tables: dict[str, Any], seeds: list[str]) -> list[PlayedDeal]:
    rules = attrs.evolve(PRESETS[name], target=1_000, pone_bonus=0)
    model = _model(name, tables)
    return [play_deal(rules, model, seed) for seed in seeds]


_models: dict[str, Model] = {}


def _model(name: str, tables: dict[str, Any]) -> Model:
    """Keep a round's model from batch to batch, and with it all that the search remembers."""
    model = Model(with_standard_keeps(tables) if name == "standard" else tables)
    if name not in _models or _models[name].tables != model.tables:
        _models[name] = model
    return _models[name]


def make_table(name: str, pool: ProcessPoolExecutor) -> dict[str, Any]:
    rules = PRESETS[name]
    tables: dict[str, Any] = {"habits": first_habits(rules)}
    for number, total in enumerate(DEALS[name], 1):
        seeds = [f"selfplay/{name}/{number}/{deal}" for deal in range(total)]
        batches = [seeds[first : first + BATCH] for first in range(0, total, BATCH)]
        deals = [d for batch in pool.map(partial(play_batch, name, tables), batches) for d in batch]
        tables = fit_players(deals, rules, with_discards=name != "standard")
        print(f"{name}: round {number} done", flush=True)
    return tables | usual_deal(deals) | {"wins": win_table(deals, rules.target)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare with the shipped tables")
    parser.add_argument("--only", choices=MODELLED, help="just one variant")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in [args.only] if args.only else MODELLED:
            ship(name, make_table(name, pool), check=args.check)


if __name__ == "__main__":
    main()

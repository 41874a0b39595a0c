"""What has been measured or solved: cribs, the play and win chances. None of it is public."""

from cribbage.models._counts import Count, count_of
from cribbage.models._crib import CribOdds, ThrowRates, random_throws
from cribbage.models._files import ONE, table
from cribbage.models._model import MEASURED, Model, Role, model_for, model_from
from cribbage.models._odds import (
    CERTAIN,
    NO_POINTS,
    Odds,
    added,
    chance_of,
    mean_of,
    odds_of,
    tilted,
)
from cribbage.models._ranks import (
    Ranks,
    each_rank,
    joined_places,
    rank_row,
    ranks_of,
    set_places,
    ways,
)
from cribbage.models._solved import SOLVED_CARDS, SOLVED_SPREAD, SOLVED_UNIT, solved_pegs
from cribbage.models._throws import (
    Opponent,
    Throw,
    check_opponent,
    others_throws,
    rank_throws,
    weigh_throws,
)

__all__ = [
    "CERTAIN",
    "MEASURED",
    "NO_POINTS",
    "ONE",
    "SOLVED_CARDS",
    "SOLVED_SPREAD",
    "SOLVED_UNIT",
    "Count",
    "CribOdds",
    "Model",
    "Odds",
    "Opponent",
    "Ranks",
    "Role",
    "Throw",
    "ThrowRates",
    "added",
    "chance_of",
    "check_opponent",
    "count_of",
    "each_rank",
    "joined_places",
    "mean_of",
    "model_for",
    "model_from",
    "odds_of",
    "others_throws",
    "random_throws",
    "rank_row",
    "rank_throws",
    "ranks_of",
    "set_places",
    "solved_pegs",
    "table",
    "tilted",
    "ways",
    "weigh_throws",
]

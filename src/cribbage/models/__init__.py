"""What has been measured or solved: cribs, the play and win chances. None of it is public.

Start at ``_model.py``, whose ``Model`` holds one variant's tables. Most tables are indexed by a set
of ranks (``_ranks.py``), and a score that is not yet known is given as ``Odds`` (``_odds.py``).
"""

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
    joined_indexes,
    rank_row,
    ranks_of,
    set_indexes,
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
    "joined_indexes",
    "mean_of",
    "model_for",
    "model_from",
    "odds_of",
    "others_throws",
    "random_throws",
    "rank_row",
    "rank_throws",
    "ranks_of",
    "set_indexes",
    "solved_pegs",
    "table",
    "tilted",
    "ways",
    "weigh_throws",
]

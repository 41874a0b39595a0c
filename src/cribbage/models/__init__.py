"""What has been measured or solved: cribs, the play and win chances. None of it is public.

Start at ``_model.py``, whose ``Model`` holds one variant's tables. Most tables are indexed by a set
of ranks (``_ranks.py``), and a score that is not yet known is given as ``Odds`` (``_odds.py``).
"""

from cribbage.models._counts import Count, count_of, turn_after
from cribbage.models._crib import CribOdds
from cribbage.models._files import ONE
from cribbage.models._model import Model, Role, model_for
from cribbage.models._odds import NO_POINTS, Odds, added, chance_of, mean_of, odds_of, tilted
from cribbage.models._ranks import Ranks, each_rank, ranks_of, set_indexes, ways
from cribbage.models._solved import SOLVED_CARDS, SOLVED_SPREAD, solved_pegs
from cribbage.models._throws import (
    Opponent,
    Throw,
    check_opponent,
    others_throws,
    rank_throws,
    weigh_throws,
)

__all__ = [
    "NO_POINTS",
    "ONE",
    "SOLVED_CARDS",
    "SOLVED_SPREAD",
    "Count",
    "CribOdds",
    "Model",
    "Odds",
    "Opponent",
    "Ranks",
    "Role",
    "Throw",
    "added",
    "chance_of",
    "check_opponent",
    "count_of",
    "each_rank",
    "mean_of",
    "model_for",
    "odds_of",
    "others_throws",
    "rank_throws",
    "ranks_of",
    "set_indexes",
    "solved_pegs",
    "tilted",
    "turn_after",
    "ways",
    "weigh_throws",
]

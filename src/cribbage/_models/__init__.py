"""What has been measured or solved: cribs, the play and win chances. None of it is public.

Start at ``_model.py``, whose ``Model`` holds one variant's tables. Most tables are indexed by a set
of ranks (``_ranks.py``), and a score that is not yet known is given as ``Odds``.
"""

from cribbage._models._counts import Count as Count, count_of as count_of, turn_after as turn_after
from cribbage._models._keeps import CLOSE as CLOSE, Keeps as Keeps
from cribbage._models._model import (
    NO_POINTS as NO_POINTS,
    ONE as ONE,
    Model as Model,
    Odds as Odds,
    Role as Role,
    added as added,
    chance_of as chance_of,
    mean_of as mean_of,
    model_for as model_for,
    odds_of as odds_of,
    tilted as tilted,
)
from cribbage._models._ranks import (
    Ranks as Ranks,
    each_rank as each_rank,
    fitting as fitting,
    ranks_of as ranks_of,
    set_indexes as set_indexes,
    ways as ways,
)
from cribbage._models._solved import (
    SOLVED_CARDS as SOLVED_CARDS,
    SOLVED_SPREAD as SOLVED_SPREAD,
    solved_finish as solved_finish,
    solved_pegs as solved_pegs,
)
from cribbage._models._throws import (
    CribOdds as CribOdds,
    Opponent as Opponent,
    Throw as Throw,
    check_opponent as check_opponent,
    others_throws as others_throws,
    rank_throws as rank_throws,
    weigh_throws as weigh_throws,
)

"""The show and the play. Import the public names from ``cribbage``."""

from cribbage.scoring._categories import fifteens, flush, heels, nobs, pairs, runs
from cribbage.scoring._combinations import find_flush, find_nobs
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._pegging import (
    peg_count,
    peg_go,
    peg_last_laid,
    peg_pairs,
    peg_run,
    play_points,
    score_play,
)
from cribbage.scoring._ranks_alone import count_known, count_typed, possible_totals
from cribbage.scoring._score import (
    NOTHING,
    Score,
    ScoreItem,
    as_points,
    bare_points,
    score_of,
    tabulate,
)
from cribbage.scoring._show import (
    crib_points,
    hand_points,
    in_one_pack,
    itemise,
    rank_points,
    rank_sets,
    score_crib,
    score_hand,
    suit_points,
)
from cribbage.scoring._talk import call, in_words, label
from cribbage.scoring._turns import lay, next_turn, not_held
from cribbage.scoring._whole_play import PeggedCard, score_order, score_pegging

__all__ = [
    "NOTHING",
    "PeggedCard",
    "Score",
    "ScoreItem",
    "ScoreKind",
    "as_points",
    "bare_points",
    "call",
    "count_known",
    "count_typed",
    "crib_points",
    "fifteens",
    "find_flush",
    "find_nobs",
    "flush",
    "hand_points",
    "heels",
    "in_one_pack",
    "in_words",
    "itemise",
    "label",
    "lay",
    "next_turn",
    "nobs",
    "not_held",
    "pairs",
    "peg_count",
    "peg_go",
    "peg_last_laid",
    "peg_pairs",
    "peg_run",
    "play_points",
    "possible_totals",
    "rank_points",
    "rank_sets",
    "runs",
    "score_crib",
    "score_hand",
    "score_of",
    "score_order",
    "score_pegging",
    "score_play",
    "suit_points",
    "tabulate",
]

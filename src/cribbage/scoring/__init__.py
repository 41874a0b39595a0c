"""The show and the play. Import the public names from ``cribbage``."""

from cribbage.scoring._audit import KnownHand, Verdict, verdict_on, verdicts_on_counts
from cribbage.scoring._categories import fifteens, flush, heels, nobs, pairs, runs
from cribbage.scoring._hints import LaidCard
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._known import (
    KnownScore,
    flush_points,
    heels_known,
    nobs_points,
    peg_known,
    points_known,
    points_with_each,
    score_known,
)
from cribbage.scoring._known_play import KnownPeg, pegs_from_hands, pegs_in_order
from cribbage.scoring._pegging import (
    peg_count,
    peg_go,
    peg_last_laid,
    peg_pairs,
    peg_run,
    play_points,
    score_play,
)
from cribbage.scoring._score import (
    NOTHING,
    Score,
    ScoreItem,
    as_points,
    bare_points,
    score_of,
    score_picture,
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
from cribbage.scoring._talk import in_words, spoken_score
from cribbage.scoring._turns import lay, next_turn, not_held
from cribbage.scoring._whole_play import PeggedCard, score_pegging

__all__ = [
    "NOTHING",
    "KnownHand",
    "KnownPeg",
    "KnownScore",
    "LaidCard",
    "PeggedCard",
    "Score",
    "ScoreItem",
    "ScoreKind",
    "Verdict",
    "as_points",
    "bare_points",
    "crib_points",
    "fifteens",
    "flush",
    "flush_points",
    "hand_points",
    "heels",
    "heels_known",
    "in_one_pack",
    "in_words",
    "itemise",
    "lay",
    "next_turn",
    "nobs",
    "nobs_points",
    "not_held",
    "pairs",
    "peg_count",
    "peg_go",
    "peg_known",
    "peg_last_laid",
    "peg_pairs",
    "peg_run",
    "pegs_from_hands",
    "pegs_in_order",
    "play_points",
    "points_known",
    "points_with_each",
    "rank_points",
    "rank_sets",
    "runs",
    "score_crib",
    "score_hand",
    "score_known",
    "score_of",
    "score_pegging",
    "score_picture",
    "score_play",
    "spoken_score",
    "suit_points",
    "verdict_on",
    "verdicts_on_counts",
]

"""Split a seat's luck among the four stages of a deal.

A stage's luck is the change in the seat's prospects from its start to its end, with what the seat's
own moves cost put back.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cribbage.cards import UNKNOWN
from cribbage.game import Phase
from cribbage.known import KnownView, Moment
from cribbage.players._judging import Judged

STAGES = ("deal", "cut", "play", "show")
OTHER = "other"  # what a record does not show, and the opponent's resigning


def _stage_of(view: KnownView) -> str:
    """Return the stage that a view is in. The throw is skill, so no luck comes until the cut."""
    if view.phase is Phase.DEAL:
        return "deal"
    if view.phase in (Phase.DISCARD, Phase.CUT):
        return "cut"
    return "show" if view.shown or view.phase is Phase.SHOW else "play"


class _Stage(NamedTuple):
    order: int  # each stage's is one more than that of the one before
    name: str
    start: float | None  # the seat's prospects, if enough is written to tell
    cost: float


def split_luck(
    history: Sequence[Moment],
    judged: Mapping[int, Judged],
    worth_of: Callable[[KnownView], float],
    *,
    start: float,
    end: float,
) -> dict[str, float]:
    """Return the luck of each stage, over all deals. ``judged`` is by place in the history."""
    stages = _stages(history[:-1], judged, worth_of)
    luck = dict.fromkeys(STAGES, 0.0)
    for stage, following in zip(stages, [*stages[1:], None], strict=False):
        if following is None:
            finish = end if _ends_in_its_last_stage(history) else None
        else:
            finish = following.start if following.order == stage.order + 1 else None
        if stage.start is not None and finish is not None:
            luck[stage.name] += finish - stage.start + stage.cost
    whole = end - start + sum([each.move.cost for each in judged.values()])
    return luck | {OTHER: round(whole - sum(luck.values()), 12) + 0.0}


def _stages(
    history: Sequence[Moment], judged: Mapping[int, Judged], worth_of: Callable[[KnownView], float]
) -> list[_Stage]:
    stages, at_the_cut = [], None
    for (deal, name), group in groupby(
        enumerate(history), lambda e: (e[1].deal, _stage_of(e[1].view))
    ):
        places = [place for place, _ in group]
        view = history[places[0]].view
        if not _is_written(view, name):
            start = None
        elif name == "show" and at_the_cut:
            # The play showed their cards, but what those count is the luck of the show.
            start = worth_of(at_the_cut._replace(phase=Phase.SHOW, scores=view.scores))
        else:
            start = judged[places[0]].before.worth if places[0] in judged else worth_of(view)
        at_the_cut = view if name == "play" else None
        cost = sum([judged[place].move.cost for place in places if place in judged])
        stages.append(_Stage(deal * len(STAGES) + STAGES.index(name), name, start, cost))
    return stages


def _is_written(view: KnownView, stage: str) -> bool:
    """Say whether the record has all that the seat knew as a stage began."""
    if UNKNOWN in view.held or (stage in ("play", "show") and view.starter is None):
        return False
    return stage != "show" or bool(view.laid)


def _ends_in_its_last_stage(history: Sequence[Moment]) -> bool:
    """Say whether the end came of the last thing that is written, and not of what is left out."""
    *_, last, (_, end, _) = history
    if end.outcome and end.outcome.resigned is not None:
        return end.outcome.resigned == end.seat
    return not (_stage_of(last.view) == "play" and last.action is None)  # which is a play left out

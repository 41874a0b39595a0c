"""Split a seat's luck among the four stages of a deal.

A stage's luck is how much the seat's worth changed from the stage's start to its end, plus what the
seat's own moves cost in between, less what any awards gave it. The worth is the chance of winning
or, if a scheme is given, the net game points.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from cribbage._coaching._judging import Judged, Moment
from cribbage._partial import UNKNOWN, PartView
from cribbage.game import Award, Phase, after_awards

_STAGES = ("deal", "cut", "play", "show")


class _Stage(NamedTuple):
    """One stage of one deal."""

    name: str
    number: int  # counted through the game, so a gap shows that a record leaves a stage out
    start: float | None  # the seat's worth as it began; None if the record has too little to tell
    not_luck: float  # the change that the seat's moves and the table's awards made in it


def worth_of_awards(
    history: Sequence[Moment], worth_of: Callable[[PartView], float]
) -> dict[int, float]:
    """Return how much each award changed the seat's worth, by its index in the ``history``."""
    changes = {}
    for index, (_, view, action, _) in enumerate(history):
        if isinstance(action, Award):
            if UNKNOWN in view.held:  # the scores are all that there is to go by
                blank = PartView.before_a_deal(view.rules, view.dealer)
                view = blank._replace(seat=view.seat, scores=view.scores)
            after = view.at_scores(after_awards(view.rules, view.scores, [action]))
            changes[index] = worth_of(after) - worth_of(view)
    return changes


def split_luck(
    history: Sequence[Moment],
    judged: Mapping[int, Judged],
    awards: Mapping[int, float],
    worth_of: Callable[[PartView], float],
    *,
    start: float,
    end: float,
) -> dict[str, float]:
    """Return the luck of each stage by name, summed over all deals, with the rest under "other".

    The rest comes from what a record leaves out, and from the opponent's resigning.

    Args:
        history: Each moment of the game, as the seat saw it.
        judged: The seat's moves, by their index in the history.
        awards: What each award was worth to it, likewise.
        worth_of: Gives the seat's worth in a view.
        start: Its worth before the first deal.
        end: Its worth where the game stops.
    """
    not_luck = {index: -each.move.cost for index, each in judged.items()} | dict(awards)
    stages = _stages(history[:-1], judged, not_luck, worth_of)
    luck = dict.fromkeys(_STAGES, 0.0)
    for stage, following in zip_longest(stages, stages[1:]):
        if following is None:
            finish = end if _ends_in_its_last_stage(history) else None
        else:
            finish = following.start if following.number == stage.number + 1 else None
        if stage.start is not None and finish is not None:
            luck[stage.name] += finish - stage.start - stage.not_luck
    all_luck = end - start - sum(not_luck.values())
    rest = round(all_luck - sum(luck.values()), 12) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return luck | {"other": rest}


def _stages(
    history: Sequence[Moment],
    judged: Mapping[int, Judged],
    not_luck: Mapping[int, float],
    worth_of: Callable[[PartView], float],
) -> list[_Stage]:
    """Group the moments of a game into stages. ``not_luck`` has the other changes, by index."""

    def deal_and_stage(index: int) -> tuple[int, str]:
        return history[index].deal, _stage_of(history[index].view)

    stages = []
    before_the_play = None  # the view as the play began, if the play was the previous stage
    for (deal, name), group in groupby(range(len(history)), deal_and_stage):
        indexes = list(group)
        first = indexes[0]
        view = history[first].view
        if not _record_has_enough(view, name):
            start = None
        elif name == "show" and before_the_play:
            # The play revealed their cards, but what those score is the luck of the show. So the
            # show starts from the new scores, with only what was known before the play.
            start = worth_of(before_the_play._replace(phase=Phase.SHOW, scores=view.scores))
        elif first in judged:
            start = judged[first].before.worth
        else:
            start = worth_of(view)
        before_the_play = view if name == "play" else None
        change = sum([not_luck.get(index, 0.0) for index in indexes])
        stages.append(_Stage(name, deal * len(_STAGES) + _STAGES.index(name), start, change))
    return stages


def _stage_of(view: PartView) -> str:
    """Return the stage that a view is in. A discard has no luck, so it counts with the cut."""
    if view.phase is Phase.DEAL:
        return "deal"
    if view.phase in (Phase.DISCARD, Phase.CUT):
        return "cut"
    return "show" if view.shown or view.phase is Phase.SHOW else "play"


def _record_has_enough(view: PartView, stage: str) -> bool:
    """Say whether a record gives enough to value ``view``, which is the first of a ``stage``.

    Every stage needs the seat's hand, and the play and the show need the starter. The show also
    needs the play to be written, or else the scores at its start are not known.
    """
    if UNKNOWN in view.held or (stage in ("play", "show") and view.starter is None):
        return False
    return stage != "show" or bool(view.laid)


def _ends_in_its_last_stage(history: Sequence[Moment]) -> bool:
    """Say whether the game ended in the last stage that the record gives.

    It did not if the opponent resigned, or if the game ended in a play that the record omits.
    """
    last, end = history[-2], history[-1].view
    if end.outcome and end.outcome.resigned is not None:
        return end.outcome.resigned == end.seat
    play_is_omitted = _stage_of(last.view) == "play" and last.action is None
    return not play_is_omitted

"""Who pegs what: the one place where a peg is moved, and the points of a call in muggins."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

import attrs

from cribbage.cards import Card, Hand, Play
from cribbage.game._actions import Award
from cribbage.game._events import (
    Awarded,
    Event,
    GameOver,
    Outcome,
    Played,
    SaidGo,
    Scored,
    outcome_of,
)
from cribbage.game._state import Phase, State
from cribbage.rules import Rules, pegs_own_penalties
from cribbage.scoring import NOTHING, Score, ScoreKind, bare_points

_NOT_IN_STINKHOLE = (ScoreKind.HEELS, ScoreKind.GO, ScoreKind.LAST_CARD)


class GameEnded(Exception):
    """Stops an action at the instant that the game ends."""


class Draft:
    """A writable copy of a state. It has the same slots, so that it can become one in place."""

    __slots__ = tuple(attrs.fields_dict(State))

    def __init__(self, state: State) -> None:
        self.rules: Rules = state.rules
        self.phase: Phase = state.phase
        self.dealer: int = state.dealer
        self.deal_number: int = state.deal_number
        self.to_act: tuple[int, ...] = state.to_act
        self.scores: tuple[int, ...] = state.scores
        self.back_pegs: tuple[int, ...] = state.back_pegs
        self.hands: tuple[Hand, ...] = state.hands
        self.discards: tuple[Hand, ...] = state.discards
        self.crib: Hand = state.crib
        self.starter: Card | None = state.starter
        self.play: Play = state.play
        self.laid: tuple[Played, ...] = state.laid
        self.gos: tuple[SaidGo, ...] = state.gos
        self.said_go: tuple[int, ...] = state.said_go
        self.shows: int = state.shows
        self.claim: int | None = state.claim
        self.awards: tuple[Awarded, ...] = state.awards
        self.outcome: Outcome | None = state.outcome


def peg(draft: Draft, events: list[Event], seat: int, score: Score) -> None:
    """Peg what a seat has earned, unless the stinkhole voids it."""
    if not score.items:
        return
    rules = draft.rules
    side = rules.side_of(seat)
    to_go = rules.targets[side] - draft.scores[side]
    if not (rules.stinkhole and is_void(rules, to_go, score.items[0].kind)):
        events.append(Scored(seat, score))
        move_peg(draft, events, side, score.total)


def move_peg(draft: Draft, events: list[Event], side: int, points: int) -> None:
    """Move a side's peg, and end the game if it is out. Every point comes through here."""
    scores, back_pegs, target = [*draft.scores], [*draft.back_pegs], draft.rules.targets[side]
    back_pegs[side], scores[side] = scores[side], hole_after(scores[side], points, target)
    draft.scores, draft.back_pegs = tuple(scores), tuple(back_pegs)
    if scores[side] == target:
        end_game(draft, events)


def hole_after(hole: int, points: int, target: int) -> int:
    """Return where a peg goes. It stops at the target, or going backwards, at 0."""
    return max(hole + points, 0) if points < 0 else min(hole + points, target)


def after_awards(
    rules: Rules, scores: Iterable[int], awards: Iterable[Award | Awarded]
) -> tuple[int, ...]:
    """Return the scores that some awards would leave."""
    holes = list(scores)
    for award in awards:
        side = rules.side_of(award.seat)
        holes[side] = hole_after(holes[side], award.points, rules.targets[side])
    return tuple(holes)


def head_start(rules: Rules, scores: Iterable[int], awards: Sequence[Award | Awarded] = ()) -> int:
    """Return what the pone pegs in a game's first deal, if that is dealt at these ``scores``.

    The game must start from 0-0, so the scores can have only the table's ``awards`` in them.
    """
    if rules.pone_bonus and tuple(scores) == after_awards(rules, [0] * rules.sides, awards):
        return rules.pone_bonus
    return 0


def is_void(rules: Rules, to_go: int, kind: ScoreKind) -> bool:
    """Say whether the stinkhole keeps a side with so many holes to go from pegging this."""
    return rules.stinkhole and to_go == 1 and kind in _NOT_IN_STINKHOLE


def end_game(draft: Draft, events: list[Event], resigned: int | None = None) -> NoReturn:
    outcome = outcome_of(draft.rules, draft.scores, resigned)
    assert outcome is not None
    draft.phase, draft.to_act, draft.outcome = Phase.OVER, (), outcome
    events.append(GameOver(outcome, draft.scores))
    raise GameEnded


def may_challenge(true: int, claimed: int) -> bool:
    """Say whether a challenge follows a claim. An overclaim is put right without one."""
    return claimed <= true


def settle_call(
    rules: Rules, true: Score, claimed: int, called: int = 0
) -> list[tuple[Score, Score]]:
    """Return what the claimer and then the opponent peg, at each stage of a call in muggins.

    The first stage is a claim of ``claimed`` for the ``true`` score. The second, if there is one,
    is a challenge that ``called`` points were missed.
    """
    missed, pegs_own = true.total - claimed, pegs_own_penalties(rules)
    if not may_challenge(true.total, claimed):
        excess = bare_points(ScoreKind.OVERCLAIM, -missed if rules.miscount_penalty else 0)
        return [(Score(true.items + excess.items), NOTHING) if pegs_own else (true, excess)]
    claim = bare_points(ScoreKind.CLAIM, claimed), NOTHING
    if not missed:
        penalty = bare_points(ScoreKind.FALSE_CHALLENGE, called if rules.miscount_penalty else 0)
        return [claim, (NOTHING, penalty) if pegs_own else (penalty, NOTHING)]
    caught = bare_points(ScoreKind.MUGGINS, min(called, missed))
    # Where points are bad, the rest are pegged even if nobody calls them, or a low claim would pay.
    with_the_rest = Score(bare_points(ScoreKind.CLAIM, missed).items + caught.items)
    return [claim, (with_the_rest, NOTHING) if pegs_own else (NOTHING, caught)]

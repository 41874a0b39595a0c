"""Who pegs what: the one place where a peg is moved, and the points of a call in muggins."""

from typing import NoReturn

import attrs

from cribbage.cards import Card, Hand, Play
from cribbage.game._events import Event, GameOver, Outcome, Played, SaidGo, Scored, outcome_of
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
        self.outcome: Outcome | None = state.outcome


def peg(draft: Draft, events: list[Event], seat: int, score: Score) -> None:
    """Peg an award. Every point in the game comes through here."""
    if not score.items:
        return
    rules = draft.rules
    side = rules.side_of(seat)
    scores, back_pegs, target = [*draft.scores], [*draft.back_pegs], rules.targets[side]
    if rules.stinkhole and is_void(rules, target - scores[side], score.items[0].kind):
        return
    back_pegs[side] = scores[side]
    reached = scores[side] + score.total
    scores[side] = reached if reached < target else target
    draft.scores, draft.back_pegs = tuple(scores), tuple(back_pegs)
    events.append(Scored(seat, score))
    if reached >= target:
        end_game(draft, events)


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

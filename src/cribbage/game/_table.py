"""The table while one action is carried out: a state's fields, writable, and the pegs."""

import attrs

from cribbage.cards._card import Card
from cribbage.cards._hand import Hand
from cribbage.cards._play import Play
from cribbage.game._events import Event, GameOver, Played, SaidGo, Scored
from cribbage.game._outcome import outcome_of
from cribbage.game._state import Phase, State
from cribbage.rules import Rules
from cribbage.scoring._score import Score


class TargetReached(Exception):
    """Stops an action at the instant that the game ends."""


class Table:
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


def peg(table: Table, events: list[Event], seat: int, score: Score) -> None:
    """Peg an award. Every point in the game comes through here."""
    if not score.items:
        return
    side, target = seat % len(table.scores), table.rules.target
    scores, back_pegs = [*table.scores], [*table.back_pegs]
    back_pegs[side] = scores[side]
    reached = scores[side] + score.total
    scores[side] = reached if reached < target else target
    table.scores, table.back_pegs = tuple(scores), tuple(back_pegs)
    events.append(Scored(seat, score))
    if reached >= target and (outcome := outcome_of(table.rules, table.scores)):
        table.phase, table.to_act = Phase.OVER, ()
        events.append(GameOver(outcome, table.scores))
        raise TargetReached

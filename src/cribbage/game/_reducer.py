"""The reducer: check whose turn it is, then carry out one action."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cribbage._checks import expect
from cribbage._frozen import freeze
from cribbage.errors import IllegalActionError, Reason
from cribbage.game import _moves
from cribbage.game._actions import (
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    PlayCard,
    Resign,
    Show,
)
from cribbage.game._draft import Draft, GameEnded
from cribbage.game._events import Event
from cribbage.game._state import Phase, State, check_seat

# For each action: the phase in which it is due, and the function that carries it out.
_MOVES: dict[type, tuple[Phase | None, Callable[[Draft, list[Event], Any], None]]] = {
    Deal: (Phase.DEAL, _moves.deal),
    Discard: (Phase.DISCARD, _moves.discard),
    Cut: (Phase.CUT, _moves.cut),
    PlayCard: (Phase.PLAY, _moves.play_card),
    Show: (Phase.SHOW, _moves.show),
    Claim: (Phase.CLAIM, _moves.claim),
    Challenge: (Phase.CHALLENGE, _moves.challenge),
    Resign: (None, _moves.resign),
}

_new_tuple = tuple.__new__  # skips the Python-level constructor of a named tuple


class Step(NamedTuple):
    """What :func:`step` returns."""

    state: State
    """The state after the action."""
    events: tuple[Event, ...]
    """What happened, in order."""


def step(state: State, action: Action) -> Step:
    """Carry out one action, and all that follows without a choice, such as a go.

    >>> state = new_game(STANDARD, dealer=0)
    >>> state = apply(state, Deal(["AC 2C 3C 4C 5C 6C", "AD 2D 3D 4D 5D 6D"]))
    >>> state, events = step(state, Discard(1, "AD 2D"))
    >>> events
    (Discarded(seat=1, cards=Hand('AD 2D')),)

    Raises:
        IllegalActionError: The rules do not allow the action now.
    """
    if type(state) is not State or type(action) not in _MOVES:
        expect(state, State, "state")
        raise TypeError(f"expected an action, not {type(action).__name__}")
    phase, move = _MOVES[type(action)]
    # Chance is due just when no seat is, so past the first test the action has a seat.
    if state.phase is not phase or (state.to_act and action.seat not in state.to_act):  # type: ignore[union-attr]
        _refuse_unless_resigning(state, action, phase)
    draft = Draft(state)
    events: list[Event] = []
    try:  # noqa: SIM105 (suppress would add a tenth to each step)
        move(draft, events, action)
    except GameEnded:
        pass
    return _new_tuple(Step, (freeze(draft, State), tuple(events)))


def apply(state: State, action: Action) -> State:
    """Return the state after an action, without the events.

    >>> from functools import reduce
    >>> deal = Deal(["AC 2C 3C 4C 5C 6C", "AD 2D 3D 4D 5D 6D"])
    >>> actions = [deal, Discard(0, "AC 2C"), Discard(1, "AD 2D"), Cut("JH")]
    >>> reduce(apply, actions, new_game(STANDARD, dealer=0)).scores
    (2, 0)

    Raises:
        IllegalActionError: The rules do not allow the action now.
    """
    return step(state, action).state


def _refuse_unless_resigning(state: State, action: Action, phase: Phase | None) -> None:
    """Deal with an action that is not the one due. Only a resignation gets through."""
    if state.phase is Phase.OVER:
        raise IllegalActionError("the game is over", Reason.GAME_OVER)
    if isinstance(action, Resign):
        return
    if not isinstance(action, Deal | Cut):
        check_seat(state.rules.players, action.seat)
        if state.phase is phase:
            waiting = " or ".join(map(str, state.to_act))
            raise IllegalActionError(
                f"it is not seat {action.seat}'s turn: seat {waiting} is to {phase}",
                Reason.OUT_OF_TURN,
            )
    due = next(kind for kind, (when, _) in _MOVES.items() if when is state.phase)
    raise IllegalActionError(
        f"a {due.__name__} is due, not a {type(action).__name__}", Reason.WRONG_PHASE
    )

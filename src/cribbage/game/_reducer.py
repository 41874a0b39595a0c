"""The reducer: list the legal actions, check whose turn it is, and carry out one."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from cribbage._checks import class_of, expect
from cribbage._frozen import freeze
from cribbage.cards import DECK, Hand, Play, by_index
from cribbage.errors import IllegalActionError, Reason
from cribbage.game import _moves
from cribbage.game._actions import (
    Action,
    Award,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    PlayCard,
    PlayerAction,
    Resign,
    Show,
)
from cribbage.game._events import Event
from cribbage.game._points import Draft, GameEnded
from cribbage.game._state import Phase, State, check_seat
from cribbage.rules import Rules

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
    Award: (None, _moves.award),
}

_new_tuple = tuple.__new__  # skips the Python-level constructor of a named tuple

_DISCARD, _PLAY, _SHOW = Phase.DISCARD, Phase.PLAY, Phase.SHOW  # quicker to look up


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
        raise TypeError(f"expected an action, not {class_of(action)}")
    phase, move = _MOVES[type(action)]
    # Chance is due just when no seat is, so past the first test the action has a seat.
    if state.phase is not phase or (state.to_act and action.seat not in state.to_act):  # type: ignore[union-attr]
        _refuse_unless_always_legal(state, action, phase)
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


def _refuse_unless_always_legal(state: State, action: Action, phase: Phase | None) -> None:
    """Deal with an action that is not the one due. A resignation or an award gets through."""
    if state.phase is Phase.OVER:
        raise IllegalActionError("the game is over", Reason.GAME_OVER)
    if isinstance(action, Resign | Award):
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


def legal_actions(state: State, seat: int | None = None) -> tuple[PlayerAction, ...]:
    """Return exactly the player actions that :func:`step` accepts, for one seat or for all.

    There are none when chance is due, or for a seat that is not to act. :class:`Resign` and
    :class:`Award` are always allowed, and never listed.

    >>> state = new_game(STANDARD, dealer=0)
    >>> state = apply(state, chance_action(state, seed=7))
    >>> len(legal_actions(state, 0)), len(legal_actions(state))
    (15, 30)

    Raises:
        IllegalActionError: There is no such seat.
    """
    if type(state) is not State:
        expect(state, State, "state")
    if seat is None:
        return tuple([action for each in state.to_act for action in legal_actions(state, each)])
    if type(seat) is not int or seat not in state.to_act:
        seat = check_seat(state.rules.players, seat)
        if seat not in state.to_act:
            return ()
    return actions_for(state.rules, state.phase, seat, state.hands[seat], state.play)


def actions_for(
    rules: Rules, phase: Phase, seat: int, hand: Hand, play: Play
) -> tuple[PlayerAction, ...]:
    """Return the actions of a seat that is to act. They depend on no hidden card."""
    if phase is _PLAY:
        fitting, plays, found = play.fitting, _plays(seat), []
        for card in hand.cards:
            if card.mask & fitting:
                found.append(plays[card.index])
        return tuple(found)
    if phase is _SHOW:
        return _show(seat)
    if phase is _DISCARD:
        throws = combinations(map(by_index, hand.cards), rules.discarded)
        return tuple(map(_discards(seat), throws))
    return _calls(Claim if phase is Phase.CLAIM else Challenge, seat, rules.best_hand)


# Actions are few and immutable, so each is built once.


@cache
def _plays(seat: int) -> tuple[PlayCard, ...]:
    return tuple(PlayCard(seat, card) for card in DECK)


@cache
def _show(seat: int) -> tuple[Show]:
    return (Show(seat),)


@cache
def _discards(seat: int) -> Callable[[tuple[int, ...]], Discard]:
    return cache(lambda indexes: Discard(seat, [DECK[index] for index in indexes]))


@cache
def _calls(kind: type[Claim | Challenge], seat: int, most: int) -> tuple[PlayerAction, ...]:
    return tuple(kind(seat, points) for points in range(most + 1))

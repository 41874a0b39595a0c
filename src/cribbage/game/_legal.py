"""List the actions that the reducer would accept."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

from cribbage._checks import expect
from cribbage.cards import DECK, Hand, Play, by_index
from cribbage.game._actions import Challenge, Claim, Discard, PlayCard, PlayerAction, Show
from cribbage.game._state import Phase, State, check_seat
from cribbage.rules import Rules

_DISCARD, _PLAY, _SHOW = Phase.DISCARD, Phase.PLAY, Phase.SHOW  # quicker to look up


def legal_actions(state: State, seat: int | None = None) -> tuple[PlayerAction, ...]:
    """Return exactly the player actions that :func:`step` accepts, for one seat or for all.

    There are none when chance is due, or for a seat that is not to act. :class:`Resign` is
    always allowed, and never listed.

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

"""Decide whether a loaded state or view could arise, by playing its deal again.

The reducer is the only judge, so no rule is repeated here.
"""

from collections.abc import Iterator, Sequence
from random import Random

import attrs

from cribbage.cards import Hand
from cribbage.errors import RecordError
from cribbage.game import (
    MUGGINS_PHASES,
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    Event,
    Phase,
    PlayCard,
    Resign,
    Scored,
    Show,
    State,
    Step,
    View,
    check_scores,
    check_seat,
    new_game,
    nth_shown,
    outcome_of,
    sample_state,
    sides_out,
    step,
    view_for,
)
from cribbage.hosting._shapes import Fault
from cribbage.rules import endless, pegs_own_penalties

# The deal is replayed from 0-0 with no target, so these fields are checked apart.
_NOT_REPLAYED = ("rules", "deal_number", "scores", "back_pegs", "awards", "outcome")
_USE_AN_AWARD = "to move one yourself, apply an Award"


def check_state(state: State) -> State:
    """Return the state if legal actions could lead to it, or else raise."""
    _check_pegs(state)
    if len(state.hands) != state.rules.players or len(state.discards) != state.rules.players:
        raise RecordError("hands and discards must each have one entry for each seat")
    faults = []
    for ending in _endings(state):
        if (fault := _fault(state, *ending)) is None:
            return state
        faults.append(fault)
    raise RecordError(faults[0] if faults else "the last action cannot have ended the game")


def check_view(view: View) -> View:
    """Return the view if some possible state gives it, or else raise."""
    _check_pegs(view)
    rules = view.rules
    if len(view.hand_sizes) != rules.players or max(view.hand_sizes) > rules.dealt:
        raise RecordError(f"hand_sizes must be {rules.players} numbers up to {rules.dealt}")
    if view.phase is Phase.PLAY and not view.to_act:
        raise RecordError("to_act cannot be empty in the play")
    for seat in (view.seat or 0, *view.to_act, *(each.seat for each in view.shown + view.laid)):
        check_seat(rules.players, seat)
    fitting = view_for(check_state(sample_state(view, Random(0))), view.seat)
    if name := _first_difference(view, fitting, ()):
        raise RecordError(f"{name} does not fit the rest of the view")
    return view


def _check_pegs(given: State | View) -> None:
    """Check that the scores, the back pegs, the phase and the outcome agree."""
    rules, resigned = given.rules, _resigned(given)
    check_seat(rules.players, given.dealer)
    if resigned is not None:
        check_seat(rules.players, resigned)
    check_scores(rules, given.scores, final=resigned is None)
    check_scores(rules, given.back_pegs)
    # A resigned game has no side on its target, or else check_scores has refused it.
    out = sides_out(rules, given.scores)
    if len(out) > 1 or bool(out or resigned is not None) != (given.phase is Phase.OVER):
        raise RecordError("the game is over just when one side is on its target, or resigns")
    if given.outcome != outcome_of(rules, given.scores, resigned):
        raise Fault("this does not follow from the scores", ".outcome")
    # In lowball, the points that a claim missed may be pegged twice over.
    most = rules.best_hand * (2 if pegs_own_penalties(rules) else 1)
    for _, front, back in _earned_pegs(given):
        if not 0 <= front - back <= max(most, rules.pone_bonus):
            raise RecordError(f"no score moves a peg from {back} to {front}; {_USE_AN_AWARD}")


def _earned_pegs(given: State | View) -> list[tuple[int, int, int]]:
    """Return each side with its pegs, unless it has had an award, which can put them anywhere."""
    rules = given.rules
    awarded = {rules.side_of(check_seat(rules.players, each.seat)) for each in given.awards}
    pegs = enumerate(zip(given.scores, given.back_pegs, strict=True))
    return [(side, front, back) for side, (front, back) in pegs if side not in awarded]


def _may_have_been_stopped(state: State) -> bool:
    """Say whether a resignation or an award may have ended the game, between any two actions."""
    if state.awards and state.awards[-1].points > 0:
        side = state.rules.side_of(state.awards[-1].seat)
        if side in sides_out(state.rules, state.scores):
            return True
    return _resigned(state) is not None


def _resigned(given: State | View) -> int | None:
    return given.outcome.resigned if given.outcome else None


def _actions(state: State) -> list[Action]:
    """Return the actions of this deal, without claims and challenges."""
    if state.phase is Phase.DEAL or (
        _may_have_been_stopped(state) and not any(state.hands + state.discards)
    ):
        return []
    dealt = [{*hand, *thrown} for hand, thrown in zip(state.hands, state.discards, strict=True)]
    for played in state.laid:
        check_seat(state.rules.players, played.seat)
        dealt[played.seat].add(played.card)
    from_pack = Hand(set(state.crib).difference(*state.discards))
    actions: list[Action] = [Deal(dealt, from_pack)]
    actions += [Discard(seat, cards) for seat, cards in enumerate(state.discards) if cards]
    if state.starter is not None:
        actions.append(Cut(state.starter))
        actions += [PlayCard(played.seat, played.card) for played in state.laid]
        actions += [Show(nth_shown(state, number + 1).seat) for number in range(state.shows)]
    return actions


def _endings(state: State) -> Iterator[Step]:
    """Play this deal's cards again. Yield each state that could result, with its events."""
    now, actions = Step(new_game(endless(state.rules), state.dealer), ()), _actions(state)
    for action in actions[:-1]:
        now = _after(now, action, 0, 0)
    calls = state.claim or 0, 0
    if state.phase is not Phase.OVER:
        made = {Phase.CLAIM: 0, Phase.CHALLENGE: 1}.get(state.phase, 2)
        yield _after(now, actions[-1], *calls[:made]) if actions else now
        return
    if _may_have_been_stopped(state):  # either way, the cards lie as if a seat had resigned
        for made in range(len(calls) + 1):
            yield _after(_after(now, actions[-1], *calls[:made]) if actions else now, Resign(0))
    if actions and _resigned(state) is None:
        yield from _wins(state, now, actions[-1])


def _wins(state: State, before: Step, last: Action) -> Iterator[Step]:
    """Yield each way that the last action could have won.

    A win stops an action part-way, and a state doesn't say where. So try each hole in reach.
    """
    # Either way of settling false calls may have led here, and this one allows every ending.
    rules = attrs.evolve(state.rules, pone_bonus=0, own_penalties=False)
    (out,) = sides_out(rules, state.scores)
    for hole in range(max(0, rules.targets[out] - rules.best_hand), rules.targets[out]):
        scores = tuple(hole if side == out else 0 for side in range(rules.sides))
        near_end = Step(attrs.evolve(before.state, rules=rules, scores=scores), before.events)
        for calls in ((0, 0), (0, 1), (rules.best_hand, 0)):
            end = _after(near_end, last, *calls)
            if sides_out(rules, end.state.scores) == [out]:
                yield end


def _after(before: Step, action: Action, *calls: int) -> Step:
    """Go on with an action, and then with the points of a claim and a challenge while one is due.

    The result has all the events so far.
    """
    state, events = step(before.state, action)
    after = Step(state, before.events + events)
    if not calls or state.phase not in MUGGINS_PHASES:
        return after
    kind = Claim if state.phase is Phase.CLAIM else Challenge
    return _after(after, kind(state.to_act[0], calls[0]), *calls[1:])


def _fault(state: State, ending: State, events: Sequence[Event]) -> str | None:
    """Return why a loaded state is not the ``ending`` that a replay gave, or None if it is."""
    if name := _first_difference(state, ending, _NOT_REPLAYED):
        return f"{name} does not follow from the cards of this deal"
    if state.rules.muggins:  # a state doesn't keep the claims that moved the pegs
        return None
    rules = state.rules
    for side, front, back in _earned_pegs(state):
        target = rules.targets[side]
        if rules.stinkhole and target - 1 in (front, back):  # some points may have been void
            continue
        scored = [e for e in events if isinstance(e, Scored) and rules.side_of(e.seat) == side]
        points = [event.score.total for event in scored]
        if points and (back < sum(points[:-1]) or front != min(back + points[-1], target)):
            return f"side {side}'s pegs do not follow from the points of this deal"
    return None


def _first_difference(one: State | View, other: State | View, ignore: Sequence[str]) -> str | None:
    names = (field.name for field in attrs.fields(type(one)) if field.name not in ignore)
    return next((name for name in names if getattr(one, name) != getattr(other, name)), None)

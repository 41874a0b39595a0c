"""What one seat may know. Each field is copied by name, so a new secret cannot leak in."""

from collections.abc import Iterable, Sequence
from typing import final

import attrs

from cribbage._checks import class_of, expect
from cribbage._drawing import Lane, Pegboard
from cribbage.cards import NO_CARDS, Card, Hand, Play, names
from cribbage.errors import IllegalActionError, Reason
from cribbage.game._actions import PlayerAction
from cribbage.game._events import (
    Awarded,
    Challenged,
    Claimed,
    CountEnded,
    CutForDeal,
    Dealt,
    Discarded,
    Event,
    GameOver,
    Outcome,
    Played,
    SaidGo,
    Scored,
    Shown,
    StarterCut,
)
from cribbage.game._moves import nth_shown
from cribbage.game._reducer import actions_for
from cribbage.game._state import MUGGINS_PHASES, Phase, State, check_seat
from cribbage.game._talk import Names
from cribbage.rules import MAX_PLAYERS, Rules, skunk_lines_of

_PUBLIC_EVENTS = frozenset(
    {CutForDeal, StarterCut, Played, SaidGo, CountEnded, Shown, Claimed, Challenged}
    | {Scored, Awarded, GameOver}
)
# The fields that a view and a state have in common.
PUBLIC_FIELDS = (
    *("rules", "phase", "dealer", "deal_number", "to_act", "scores", "back_pegs"),
    *("starter", "play", "laid", "gos", "said_go", "claim", "awards", "outcome"),
)


@final
@attrs.frozen(kw_only=True)
class View:
    """What one seat, or a spectator, knows: enough to draw the game and choose a move.

    Views come from :func:`view_for` and :func:`loads`; the constructor is not public.
    """

    seat: int | None
    """Whose view it is; ``None`` for a spectator."""
    rules: Rules
    """The variant."""
    phase: Phase
    """What is due."""
    dealer: int
    """The seat that deals, and owns the crib."""
    deal_number: int
    """The number of this deal, from 1."""
    to_act: tuple[int, ...]
    """The seats that may act."""
    scores: tuple[int, ...]
    """Each side's front peg."""
    back_pegs: tuple[int, ...]
    """Each side's back peg."""
    hand: Hand
    """The cards that this seat holds; none for a spectator."""
    discards: Hand
    """What this seat threw to the crib."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    crib_size: int
    """How many cards are in the crib so far."""
    starter: Card | None
    """The starter, once it is cut."""
    play: Play
    """The count that the next card joins."""
    laid: tuple[Played, ...]
    """Every card laid in this deal, in order."""
    gos: tuple[SaidGo, ...]
    """Every go said in this deal, in order."""
    said_go: tuple[int, ...]
    """The seats that have said go in this count."""
    shown: tuple[Shown, ...]
    """The hands shown in this deal, in order."""
    claim: int | None
    """Muggins: the claim that awaits a challenge."""
    awards: tuple[Awarded, ...] = ()
    """Every award that the table has made in this game, in order."""
    outcome: Outcome | None
    """The result, or ``None`` until the game is over."""

    @property
    def legal_actions(self) -> tuple[PlayerAction, ...]:
        """What this seat may do now."""
        if self.seat is None or self.seat not in self.to_act:
            return ()
        return actions_for(self.rules, self.phase, self.seat, self.hand, self.play)

    @property
    def counting(self) -> Played | Shown | None:
        """Muggins: the card or hand that a claim or challenge is due for."""
        if self.phase not in MUGGINS_PHASES:
            return None
        return self.shown[-1] if self.shown else self.laid[-1]

    def _repr_svg_(self) -> str:
        who = "A spectator" if self.seat is None else f"Seat {self.seat}"
        heading = f"{who}; seat {self.dealer} deals; phase: {self.phase}"
        rows: dict[str, Sequence[Card]] = {
            "Hand": self.hand,
            "Thrown": self.discards,
            "Starter": [self.starter] if self.starter else [],
            f"Count of {self.play.total}": self.play,
        }
        for shown in self.shown:
            rows["Crib" if shown.is_crib else f"Seat {shown.seat} shows"] = shown.cards
        rows = {label: cards for label, cards in rows.items() if cards}
        title = ". ".join([heading, *(f"{label}: {names(cards)}" for label, cards in rows.items())])
        return pegboard_of(self).draw_above(heading, rows, title)


def view_for(state: State, seat: int | None) -> View:
    """Return what a seat knows, or with ``None`` what a spectator does.

    Partners don't see each other's cards, and the dealer doesn't see the crib until it is shown.

    >>> state = apply(new_game(), Deal(["AC 2C 3C 4C 5C 6C", "AD 2D 3D 4D 5D 6D"]))
    >>> view = view_for(apply(state, Discard(1, "AD 2D")), 1)
    >>> view.hand, view.discards, view.hand_sizes
    (Hand('3D 4D 5D 6D'), Hand('AD 2D'), (6, 4))

    Raises:
        IllegalActionError: There is no such seat.
    """
    expect(state, State, "state")
    if seat is not None:
        seat = check_seat(state.rules.players, seat)
    return View(
        seat=seat,
        hand=NO_CARDS if seat is None else state.hands[seat],
        discards=NO_CARDS if seat is None else state.discards[seat],
        hand_sizes=tuple([len(hand.cards) for hand in state.hands]),
        crib_size=len(state.crib.cards),
        shown=tuple([nth_shown(state, number + 1) for number in range(state.shows)]),
        **{name: getattr(state, name) for name in PUBLIC_FIELDS},
    )


def seat_to_act(view: View) -> int:
    """Return the view's seat, or raise if it has no move to make now."""
    if expect(view, View, "view").phase is Phase.OVER:
        raise IllegalActionError("the game is over", Reason.GAME_OVER)
    if view.seat is None or view.seat not in view.to_act:
        who = "a spectator" if view.seat is None else f"seat {view.seat}"
        raise IllegalActionError(f"{who} has no move to make now", Reason.OUT_OF_TURN)
    return view.seat


def events_for(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    """Return the events as a seat may see them, with ``None`` in place of hidden cards.

    >>> events_for([Discarded(0, Hand("AC 2C"))], 1)
    (Discarded(seat=0, cards=None),)

    Raises:
        IllegalActionError: There is no such seat. Only a :class:`Dealt` tells how many seats
            the game has; without one, any of 0 to 4 passes.
    """
    if seat is not None:
        seat = check_seat(MAX_PLAYERS, seat)
    return tuple(_as_seen(event, seat) for event in events)


def _as_seen(event: Event, seat: int | None) -> Event:
    """Return an event without the cards that ``seat`` may not see. None is a spectator."""
    if type(event) in _PUBLIC_EVENTS:
        return event
    if isinstance(event, Dealt):
        if seat is not None:
            check_seat(len(event.hands), seat)
        hands = (hand if owner == seat else None for owner, hand in enumerate(event.hands))
        return Dealt(event.dealer, tuple(hands), None)
    if isinstance(event, Discarded):
        return Discarded(event.seat, event.cards if event.seat == seat else None)
    raise TypeError(f"expected an event, not {class_of(event)}")


def pegboard_of(
    position: State | View, names: Sequence[str] | None = None, title: str | None = None
) -> Pegboard:
    """Return the board to draw, with a lane for each side. The title defaults to the scores."""
    rules, seats = position.rules, Names(names, position.rules.players)
    pegs = zip(position.scores, position.back_pegs, rules.targets, strict=True)
    lanes = [
        Lane(seats.side(side, rules), front, back, target, skunk_lines_of(rules, side))
        for side, (front, back, target) in enumerate(pegs)
    ]
    if title is None:
        title = ", ".join(f"{lane.name} {lane.front}" for lane in lanes)
        title += f"; game is {rules.target}"
        if rules.captain:
            title += f", or {rules.targets[0]} for the captain"
    return Pegboard(lanes, title)

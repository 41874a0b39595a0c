"""A view, and the actions in it, with each card as far as it is known."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import attrs

from cribbage.cards import (
    NEW_COUNT,
    NO_CARDS,
    UNKNOWN,
    KnownCard,
    all_known,
    as_known,
    cards_that_fit,
    left_after,
    names,
    rest_of_the_pack,
    stand_ins,
    total_of,
    with_known_suits,
)
from cribbage.game import (
    MUGGINS_PHASES,
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    Outcome,
    Phase,
    PlayCard,
    PlayerAction,
    Resign,
    SaidGo,
    Show,
    View,
    actions_for,
    outcome_of,
)
from cribbage.rules import Rules

KnownCards: TypeAlias = tuple[KnownCard, ...]


@attrs.frozen
class KnownDiscard:
    """A :class:`Discard` whose cards may lack their suits, or be unknown."""

    seat: int
    cards: KnownCards  # sorted

    def __str__(self) -> str:
        return f"Throw {names(self.cards)}"


@attrs.frozen
class KnownPlayCard:
    """A :class:`PlayCard` whose card may lack its suit, or be unknown."""

    seat: int
    card: KnownCard

    def __str__(self) -> str:
        return f"Play {self.card}"


KnownMove: TypeAlias = KnownDiscard | KnownPlayCard | Show | Claim | Challenge
KnownAction: TypeAlias = KnownMove | Resign


class KnownPlayed(NamedTuple):
    """A card that a seat has laid."""

    seat: int
    card: KnownCard
    total: int  # the count that the card made


class KnownShown(NamedTuple):
    """A hand or crib that a seat has shown."""

    seat: int
    cards: KnownCards
    is_crib: bool


class KnownView(NamedTuple):
    """What a seat knows. Unless it says otherwise, each field is as in a :class:`View`."""

    seat: int
    rules: Rules
    phase: Phase
    dealer: int
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    held: KnownCards = ()  # the seat's hand, with any cards that it has laid
    discards: KnownCards = ()
    starter: KnownCard | None = None  # None if it is not known, even after the cut
    play: KnownCards = ()
    laid: tuple[KnownPlayed, ...] = ()
    gos: tuple[SaidGo, ...] = ()
    said_go: tuple[int, ...] = ()
    shown: tuple[KnownShown, ...] = ()
    claim: int | None = None
    outcome: Outcome | None = None

    @classmethod
    def of(cls, view: View | WrittenView) -> KnownView:
        """Return what a seat knows, from its view or from a position."""
        if isinstance(view, WrittenView):
            return view._known()
        assert view.seat is not None
        own = [played.card for played in view.laid if played.seat == view.seat]
        return cls(
            seat=view.seat,
            rules=view.rules,
            phase=view.phase,
            dealer=view.dealer,
            to_act=view.to_act,
            scores=view.scores,
            hand_sizes=view.hand_sizes,
            held=tuple(sorted(all_known({*view.hand, *own}))),
            discards=all_known(view.discards),
            starter=as_known(view.starter) if view.starter else None,
            play=all_known(view.play),
            laid=tuple([KnownPlayed(p.seat, as_known(p.card), p.total) for p in view.laid]),
            gos=view.gos,
            said_go=view.said_go,
            shown=tuple([KnownShown(s.seat, all_known(s.cards), s.is_crib) for s in view.shown]),
            claim=view.claim,
            outcome=view.outcome,
        )

    @property
    def hand(self) -> KnownCards:
        """The cards that the seat holds now."""
        if self.hand_sizes[self.seat] == len(self.held):
            return self.held
        return left_after(self.held, self.laid_by(self.seat))

    @property
    def total(self) -> int:
        """The total of the count so far."""
        return total_of(self.play)

    @property
    def playable(self) -> list[KnownCard]:
        """The cards in the hand that fit on the count, or might."""
        return [card for card in self.hand if card.mask & cards_that_fit(self.total)]

    @property
    def shows_and_calls(self) -> list[Show | Claim | Challenge]:
        """The seat's actions if it is due to show, or to claim or challenge in muggins."""
        actions = actions_for(self.rules, self.phase, self.seat, NO_CARDS, NEW_COUNT)
        return [action for action in actions if isinstance(action, Show | Claim | Challenge)]

    @property
    def counting(self) -> KnownPlayed | KnownShown | None:
        """In muggins, the card or hand for which a claim or a challenge is due, or else None."""
        if self.phase not in MUGGINS_PHASES:
            return None
        return self.shown[-1] if self.shown else self.laid[-1]

    def laid_by(self, seat: int) -> list[KnownCard]:
        return [played.card for played in self.laid if played.seat == seat]

    def seen_cards(self) -> list[KnownCard]:
        """Return each card whose rank the seat knows, once. The seat's own hand comes first."""
        hands = {shown.seat: shown.cards for shown in self.shown if not shown.is_crib}
        crib = next((shown.cards for shown in self.shown if shown.is_crib), self.discards)
        cards = [*self.held, *crib]
        for seat in range(self.rules.players):
            if seat != self.seat:
                cards += hands.get(seat) or self.laid_by(seat)
        return [card for card in (*cards, self.starter) if card and card is not UNKNOWN]

    def unseen_cards(self) -> list[KnownCard]:
        """Return the cards of the pack that the seat has not seen."""
        return rest_of_the_pack(self.seen_cards())

    def at_scores(self, scores: tuple[int, ...], resigned: int | None = None) -> KnownView:
        """Return the view with these ``scores``. It is over if a side is out or a seat resigned."""
        if outcome := outcome_of(self.rules, scores, resigned):
            return self._replace(scores=scores, phase=Phase.OVER, to_act=(), outcome=outcome)
        return self._replace(scores=scores)

    def from_seat_0(self) -> KnownView:
        """Return the view with its own seat numbered 0. The game must be for two, and not over."""
        if self.seat == 0:
            return self
        return self._replace(
            seat=0,
            dealer=1 - self.dealer,
            to_act=tuple(sorted([1 - seat for seat in self.to_act])),
            scores=self.scores[::-1],
            hand_sizes=self.hand_sizes[::-1],
            laid=tuple([each._replace(seat=1 - each.seat) for each in self.laid]),
            gos=tuple([SaidGo(1 - go.seat, go.total) for go in self.gos]),
            said_go=tuple([1 - seat for seat in self.said_go]),
            shown=tuple([each._replace(seat=1 - each.seat) for each in self.shown]),
        )


class WrittenView:
    """The base class of :class:`~cribbage.notation.Position`.

    The notation imports this package, so code here cannot import ``Position``, and names this.
    """

    __slots__ = ()

    def _known(self) -> KnownView:
        """Return what seat 0 knows."""
        raise NotImplementedError


def known_action(action: Action) -> KnownAction | None:
    """Return a seat's action with known cards, or None for a deal or a cut."""
    if isinstance(action, Discard):
        return KnownDiscard(action.seat, all_known(action.cards))
    if isinstance(action, PlayCard):
        return KnownPlayCard(action.seat, as_known(action.card))
    return None if isinstance(action, Deal | Cut) else action


def cards_of(action: KnownAction) -> KnownCards:
    """Return the cards that an action throws or lays. Other actions have none."""
    if isinstance(action, KnownPlayCard):
        return (action.card,)
    return action.cards if isinstance(action, KnownDiscard) else ()


def real_action(action: KnownMove, view: KnownView) -> PlayerAction:
    """Return an ``action`` of the view's seat with real cards, as public results need.

    A card that is known only by its rank is given a made-up suit, such that it is neither a card
    that the seat has laid nor another card of the action.
    """
    if not isinstance(action, KnownDiscard | KnownPlayCard):
        return action
    wanted = cards_of(action)
    cards = with_known_suits(wanted)
    if len(cards) < len(wanted):
        laid = with_known_suits(view.laid_by(view.seat))
        held = stand_ins(view.seen_cards())[: len(view.held)]  # the seat's own cards come first
        for rank in [each.rank for each in wanted if not each.card]:
            cards.append(max(c for c in held if c.rank == rank and c not in cards + laid))
    if isinstance(action, KnownDiscard):
        return Discard(action.seat, cards)
    return PlayCard(action.seat, cards[0])

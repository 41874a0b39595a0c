"""What chance and the players can do."""

from typing import TypeAlias, final

import attrs

from cribbage._checks import expect
from cribbage.cards._card import Card, as_card, refuse_repeats
from cribbage.cards._hand import NO_CARDS, Hand, as_hand, as_hands


def _seat(seat: int) -> int:
    return int(expect(seat, int, "seat"))


def _points(points: int) -> int:
    return int(expect(points, int, "points"))


@final
@attrs.frozen(weakref_slot=False)
class Deal:
    """Chance deals the cards.

    Raises:
        HandError: A card is dealt twice.
    """

    hands: tuple[Hand, ...] = attrs.field(converter=as_hands)
    """Each seat's cards."""
    crib: Hand = attrs.field(default=NO_CARDS, converter=as_hand)
    """The cards that go from the pack to the crib, in the variants that have any."""

    def __attrs_post_init__(self) -> None:
        refuse_repeats([card for hand in (*self.hands, self.crib) for card in hand.cards])


@final
@attrs.frozen
class Cut:
    """Chance turns up the starter."""

    starter: Card = attrs.field(converter=as_card)
    """The card turned up."""


@final
@attrs.frozen
class Discard:
    """A player throws cards to the crib. The seats may do so in any order."""

    seat: int = attrs.field(converter=_seat)
    """Who throws."""
    cards: Hand = attrs.field(converter=as_hand)
    """The cards thrown."""


@final
@attrs.frozen
class PlayCard:
    """A player lays a card."""

    seat: int = attrs.field(converter=_seat)
    """Who lays it."""
    card: Card = attrs.field(converter=as_card)
    """The card laid."""


@final
@attrs.frozen
class Show:
    """A player shows a hand. The dealer shows twice: hand, then crib."""

    seat: int = attrs.field(converter=_seat)
    """Who shows."""


@final
@attrs.frozen
class Claim:
    """Muggins: a player calls the points for the card just laid or the hand just shown."""

    seat: int = attrs.field(converter=_seat)
    """Who claims."""
    points: int = attrs.field(converter=_points)
    """From 0 to :attr:`Rules.best_hand`, without any go or last card."""


@final
@attrs.frozen
class Challenge:
    """Muggins: the next seat calls the points that it thinks were missed."""

    seat: int = attrs.field(converter=_seat)
    """Who challenges."""
    points: int = attrs.field(converter=_points)
    """From 0, which lets the claim stand, to :attr:`Rules.best_hand`."""


PlayerAction: TypeAlias = Discard | PlayCard | Show | Claim | Challenge
Action: TypeAlias = Deal | Cut | PlayerAction

"""What chance, the players and the table can do."""

from itertools import chain
from typing import TypeAlias, final

import attrs

from cribbage._wording import printable
from cribbage.cards import NO_CARDS, Card, Hand, as_card, as_hand, as_hands, refuse_repeats
from cribbage.game._events import as_reason, as_seat
from cribbage.scoring import as_points


@final
@attrs.frozen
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
        seen = self.crib.mask
        for hand in self.hands:
            if seen & hand.mask:
                refuse_repeats(chain(*self.hands, self.crib))
            seen |= hand.mask

    def __str__(self) -> str:
        dealt = f"Deal {' v '.join(map(str, self.hands))}"
        return f"{dealt}; {self.crib} to the crib" if self.crib else dealt


@final
@attrs.frozen
class Cut:
    """Chance turns up the starter."""

    starter: Card = attrs.field(converter=as_card)
    """The card turned up."""

    def __str__(self) -> str:
        return f"Cut {self.starter}"


@final
@attrs.frozen
class Discard:
    """A player throws cards to the crib. The seats may do so in any order."""

    seat: int = attrs.field(converter=as_seat)
    """Who throws."""
    cards: Hand = attrs.field(converter=as_hand)
    """The cards thrown."""

    def __str__(self) -> str:
        return f"Throw {self.cards}"


@final
@attrs.frozen
class PlayCard:
    """A player lays a card."""

    seat: int = attrs.field(converter=as_seat)
    """Who lays it."""
    card: Card = attrs.field(converter=as_card)
    """The card laid."""

    def __str__(self) -> str:
        return f"Play {self.card}"


@final
@attrs.frozen
class Show:
    """A player shows a hand. The dealer shows twice: hand, then crib."""

    seat: int = attrs.field(converter=as_seat)
    """Who shows."""

    def __str__(self) -> str:
        return "Show"


@final
@attrs.frozen
class Claim:
    """Muggins: a player calls the points for the card just laid or the hand just shown."""

    seat: int = attrs.field(converter=as_seat)
    """Who claims."""
    points: int = attrs.field(converter=as_points)
    """From 0 to :attr:`Rules.best_hand`, without any go or last card."""

    def __str__(self) -> str:
        return f"Claim {self.points or 'nothing'}"


@final
@attrs.frozen
class Challenge:
    """Muggins: the next opponent calls the points that it thinks were missed."""

    seat: int = attrs.field(converter=as_seat)
    """Who challenges."""
    points: int = attrs.field(converter=as_points)
    """From 0, which lets the claim stand, to :attr:`Rules.best_hand`."""

    def __str__(self) -> str:
        return f"Muggins for {self.points}" if self.points else "Let it stand"


@final
@attrs.frozen
class Resign:
    """A seat gives up the game for its side, at any moment before the end, in turn or not.

    A host applies it for a player who has left or timed out. The scores stay as they are, and
    nobody is skunked. :func:`legal_actions` never lists it.

    >>> Game.start().apply(Resign(1)).state.outcome
    Outcome(winner=0, skunks=(0, 0), resigned=1)
    """

    seat: int = attrs.field(converter=as_seat)
    """Who resigns."""

    def __str__(self) -> str:
        return "Resign"


@final
@attrs.frozen
class Award:
    """The table pegs points for a seat's side, or takes them back: a house rule, or a ruling.

    It is legal at any moment before the end, and can end the game. No player can make one:
    :func:`legal_actions` never lists it, and :meth:`Game.apply` refuses it with ``by``.

    >>> game = Game.start(scores=(30, 40)).apply(Award(0, 2, "South reneged"))
    >>> game.apply(Award(1, -5)).state.scores
    (32, 35)

    Raises:
        RulesError: The reason is over 1,000 characters.
    """

    seat: int = attrs.field(converter=as_seat)
    """The seat whose side's peg moves."""
    points: int = attrs.field(converter=as_points)
    """The points, in at most nine digits. A negative number takes them back, but not below 0."""
    reason: str = attrs.field(default="", converter=as_reason)
    """Why, in your own words. Every seat can read it."""

    def __str__(self) -> str:
        what = f"Take back {-self.points}" if self.points < 0 else f"Award {self.points}"
        return f"{what}: {printable(self.reason)}" if self.reason else what


PlayerAction: TypeAlias = Discard | PlayCard | Show | Claim | Challenge
Action: TypeAlias = Deal | Cut | PlayerAction | Resign | Award

"""What happens at the table."""

from typing import TypeAlias, final

import attrs

from cribbage.cards._card import Card, CardsLike, as_cards, refuse_repeats
from cribbage.cards._hand import Hand
from cribbage.errors import HandError
from cribbage.game._outcome import Outcome
from cribbage.scoring._score import Score


def _one_each(cards: CardsLike) -> tuple[Card, ...]:
    cut = tuple(as_cards(cards))
    refuse_repeats(cut)
    if not 2 <= len(cut) <= 4:
        raise HandError(f"2 to 4 players cut one card each, not {len(cut)}")
    return cut


@final
@attrs.frozen
class CutForDeal:
    """The players cut for the first deal.

    >>> CutForDeal("9H AS").dealer
    1

    Raises:
        HandError: A card is given twice, or there are not 2 to 4.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_one_each)
    """Each seat's card."""

    @property
    def dealer(self) -> int | None:
        """The seat with the lowest rank, or ``None`` if that is tied and all must cut again."""
        ranks = [card.rank for card in self.cards]
        return ranks.index(min(ranks)) if ranks.count(min(ranks)) == 1 else None


@final
@attrs.frozen
class Dealt:
    """The cards were dealt."""

    dealer: int
    """Whose crib it is."""
    hands: tuple[Hand | None, ...]
    """Each seat's cards, or ``None`` where :func:`events_for` hides them."""
    crib: Hand | None
    """The cards from the pack to the crib, or ``None`` after :func:`events_for`."""


@final
@attrs.frozen
class Discarded:
    """A player threw to the crib."""

    seat: int
    """Who threw."""
    cards: Hand | None
    """The cards, or ``None`` where :func:`events_for` hides them."""


@final
@attrs.frozen
class StarterCut:
    """The starter was turned up."""

    starter: Card
    """The card."""


@final
@attrs.frozen
class Played:
    """A card was laid."""

    seat: int
    """Who laid it."""
    card: Card
    """The card."""
    total: int
    """The count that it made."""


@final
@attrs.frozen
class SaidGo:
    """A player who still has cards could not play. Each says so at most once a count."""

    seat: int
    """Who said go."""
    total: int
    """The count at the time."""


@final
@attrs.frozen
class CountEnded:
    """Nobody could play on, so the count went back to zero. Any go point comes next."""

    total: int
    """The count that was reached."""


@final
@attrs.frozen
class Shown:
    """A hand or the crib was turned face up."""

    seat: int
    """Whose it is."""
    cards: Hand
    """The cards."""
    starter: Card
    """The starter that they count with."""
    is_crib: bool
    """Whether it is the crib."""


@final
@attrs.frozen
class Claimed:
    """Muggins: a player claimed points."""

    seat: int
    """Who claimed."""
    points: int
    """The points claimed."""


@final
@attrs.frozen
class Challenged:
    """Muggins: the next seat answered a claim."""

    seat: int
    """Who answered."""
    points: int
    """The points called; 0 lets the claim stand."""


@final
@attrs.frozen
class Scored:
    """Points were pegged. Every point arrives in one of these, and none is for 0."""

    seat: int
    """Who earned them, for their side."""
    score: Score
    """The full award, even if it runs past the target."""


@final
@attrs.frozen
class GameOver:
    """A side reached the target. This is always the last event."""

    outcome: Outcome
    """The winner and the skunks."""
    scores: tuple[int, ...]
    """Each side's final score."""


Event: TypeAlias = (
    CutForDeal
    | Dealt
    | Discarded
    | StarterCut
    | Played
    | SaidGo
    | CountEnded
    | Shown
    | Claimed
    | Challenged
    | Scored
    | GameOver
)

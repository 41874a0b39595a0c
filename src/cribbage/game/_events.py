"""Events: what an action brings about, up to the outcome of the game."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex, TypeAlias, final

import attrs

from cribbage._checks import as_flag, as_int, as_ints, expect, in_order
from cribbage.cards import (
    Card,
    CardsLike,
    Hand,
    Ranked,
    as_card,
    as_hand,
    cards_in_order,
    refuse_repeats,
)
from cribbage.errors import HandError, RulesError
from cribbage.rules import MAX_PLAYERS, Rules, holes_to_go, seats_after, skunk_lines_of
from cribbage.scoring import Score, as_points

MAX_REASON = 1_000


def as_seat(seat: SupportsIndex) -> int:
    return seat if type(seat) is int else as_int(seat, "seat")


def as_reason(reason: str) -> str:
    if len(expect(reason, str, "reason")) > MAX_REASON:
        raise RulesError(f"a reason is limited to {MAX_REASON:,} characters, not {len(reason):,}")
    return "".join(reason)  # plain text, even from an enum of strings


def _side(side: SupportsIndex) -> int:
    return as_int(side, "winner")


def _skunks(skunks: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return as_ints(skunks, "skunks", "a skunk")


@final
@attrs.frozen
class Outcome:
    """How a game ended."""

    winner: int = attrs.field(converter=_side)
    """The winning side."""
    skunks: tuple[int, ...] = attrs.field(converter=_skunks)
    """For each side: 1 if it was skunked, 2 if double skunked, or else 0."""
    resigned: int | None = attrs.field(default=None, converter=attrs.converters.optional(as_seat))
    """The seat that resigned, or ``None`` if a side reached its target."""


def sides_out(rules: Rules, scores: tuple[int, ...]) -> list[int]:
    """Return the sides that stand on their targets. A real game has one at most."""
    return [side for side, target in enumerate(rules.targets) if scores[side] == target]


def outcome_of(
    rules: Rules, scores: tuple[int, ...], resigned: int | None = None
) -> Outcome | None:
    """Return the result of a game that stops at these scores, or None if it would not stop."""
    if out := sides_out(rules, scores):
        skunks = [
            sum(score < line for line in skunk_lines_of(rules, side))
            for side, score in enumerate(scores)
        ]
        return Outcome(1 - out[0] if rules.lowball else out[0], skunks)
    if resigned is None:
        return None
    # The side nearest its target wins. Of equals, min takes the first in playing order.
    others = [rules.side_of(seat) for seat in seats_after(rules, resigned)]
    others = [side for side in others if side != rules.side_of(resigned)]
    winner = min(others, key=lambda side: holes_to_go(rules, scores)[side])
    return Outcome(winner, [0] * rules.sides, resigned)


def _count(total: SupportsIndex) -> int:
    return as_int(total, "total")


def _is_crib(flag: bool) -> bool:
    return flag if type(flag) is bool else as_flag(flag, "is_crib")


def _scores(scores: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return as_ints(scores, "scores", "a score")


def _seen(cards: CardsLike | None) -> Hand | None:
    return None if cards is None else as_hand(cards)


def _each_seen(hands: Iterable[CardsLike | None]) -> tuple[Hand | None, ...]:
    return tuple(map(_seen, in_order(hands, "hands")))


def _one_each(cards: CardsLike) -> tuple[Card, ...]:
    cut = tuple(cards_in_order(cards, "a cut"))
    refuse_repeats(cut)
    check_cut_size(len(cut))
    return cut


def check_cut_size(size: int) -> None:
    if not 2 <= size <= MAX_PLAYERS:
        raise HandError(f"2 to {MAX_PLAYERS} players cut one card each, not {size}")


def _lowest(cut: Sequence[Ranked]) -> int | None:
    ranks = [card.rank for card in cut]
    return ranks.index(min(ranks)) if ranks.count(min(ranks)) == 1 else None


def first_dealer(rules: Rules, dealer: int | None, cuts: Sequence[Sequence[Ranked]]) -> int:
    """Return who deals first: the ``dealer`` named, or by the ``cuts``. Raise unless they agree."""
    if any(len(cut) != rules.players for cut in cuts):
        raise RulesError(f"a cut for deal has {rules.players} cards, one for each seat")
    if any(_lowest(cut) is not None for cut in cuts[:-1]):
        raise RulesError("the players cut again only after a tie")
    dealer = None if dealer is None else as_int(dealer, "dealer")
    first = _lowest(cuts[-1]) if cuts else dealer
    if first is None:
        raise RulesError("give the first dealer, or cuts for deal of which the last is not tied")
    if dealer not in (None, first):
        raise RulesError(f"the cut gives the deal to seat {first}, not {dealer}")
    return first


@final
@attrs.frozen
class CutForDeal:
    """The players cut for the first deal.

    >>> CutForDeal("9H AS").dealer
    1

    Raises:
        HandError: A card is given twice, or there are not 2 to 5.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_one_each)
    """Each seat's card."""

    @property
    def dealer(self) -> int | None:
        """The seat with the lowest rank, or ``None`` if that is tied and all must cut again."""
        return _lowest(self.cards)


@final
@attrs.frozen
class Dealt:
    """The cards were dealt."""

    dealer: int = attrs.field(converter=as_seat)
    """Whose crib it is."""
    hands: tuple[Hand | None, ...] = attrs.field(converter=_each_seen)
    """Each seat's cards, or ``None`` where :func:`events_for` hides them."""
    crib: Hand | None = attrs.field(converter=_seen)
    """The cards from the pack to the crib, or ``None`` after :func:`events_for`."""


@final
@attrs.frozen
class Discarded:
    """A player threw to the crib."""

    seat: int = attrs.field(converter=as_seat)
    """Who threw."""
    cards: Hand | None = attrs.field(converter=_seen)
    """The cards, or ``None`` where :func:`events_for` hides them."""


@final
@attrs.frozen
class StarterCut:
    """The starter was turned up."""

    starter: Card = attrs.field(converter=as_card)
    """The card."""


@final
@attrs.frozen
class Played:
    """A card was laid."""

    seat: int = attrs.field(converter=as_seat)
    """Who laid it."""
    card: Card = attrs.field(converter=as_card)
    """The card."""
    total: int = attrs.field(converter=_count)
    """The count that it made."""


@final
@attrs.frozen
class SaidGo:
    """A player who still has cards could not play. Each says so at most once a count."""

    seat: int = attrs.field(converter=as_seat)
    """Who said go."""
    total: int = attrs.field(converter=_count)
    """The count at the time."""


@final
@attrs.frozen
class CountEnded:
    """Nobody could play on, so the count went back to zero. Any go point comes next."""

    total: int = attrs.field(converter=_count)
    """The count that was reached."""


@final
@attrs.frozen
class Shown:
    """A hand or the crib was turned face up."""

    seat: int = attrs.field(converter=as_seat)
    """Whose it is."""
    cards: Hand = attrs.field(converter=as_hand)
    """The cards."""
    starter: Card = attrs.field(converter=as_card)
    """The starter that they count with."""
    is_crib: bool = attrs.field(converter=_is_crib)
    """Whether it is the crib."""


@final
@attrs.frozen
class Claimed:
    """Muggins: a player claimed points."""

    seat: int = attrs.field(converter=as_seat)
    """Who claimed."""
    points: int = attrs.field(converter=as_points)
    """The points claimed."""


@final
@attrs.frozen
class Challenged:
    """Muggins: an opponent answered a claim."""

    seat: int = attrs.field(converter=as_seat)
    """Who answered."""
    points: int = attrs.field(converter=as_points)
    """The points called; 0 lets the claim stand."""


@final
@attrs.frozen
class Scored:
    """Points were earned. Every point but those :class:`Awarded` arrives in one; none is for 0."""

    seat: int = attrs.field(converter=as_seat)
    """Who earned them, for their side."""
    score: Score
    """The full score, even if it runs past the target."""


@final
@attrs.frozen
class Awarded:
    """The table pegged points, or took them back. No :class:`Scored` goes with it."""

    seat: int = attrs.field(converter=as_seat)
    """The seat whose side's peg moved."""
    points: int = attrs.field(converter=as_points)
    """As in the :class:`Award`, even if the peg stopped at the target or at 0."""
    reason: str = attrs.field(default="", converter=as_reason)
    """Why, in the table's words."""


@final
@attrs.frozen
class GameOver:
    """A side reached its target, or a seat resigned. This is always the last event."""

    outcome: Outcome
    """The winner and the skunks."""
    scores: tuple[int, ...] = attrs.field(converter=_scores)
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
    | Awarded
    | GameOver
)

"""What a seat's view tells, what may still happen in its deal, and a move with what follows it."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

from cribbage._models import NO_POINTS, Count, Model, Odds, Ranks, Role, added, count_of, odds_of
from cribbage._partial import Move, PartView
from cribbage.rules import holes_to_go


def holes_of(view: PartView) -> tuple[int, int]:
    """Return our side's holes to go, and those of the rival who has the fewest."""
    holes = holes_to_go(view.rules, view.scores)
    ours = holes.pop(view.rules.side_of(view.seat))
    return ours, min(holes)


def their_role(view: PartView, model: Model) -> Role:
    """Return the opponent's tables: the pone's if our side deals, or else the dealer's."""
    return model.role(dealer=not view.owns_crib)


def hidden_cards(view: PartView) -> int:
    """Return how many cards the opponent has yet to lay, in a game for two."""
    return view.rules.kept - len(view.laid_by(1 - view.seat))


def current_count(view: PartView) -> Count:
    """Return the count that the next card joins."""
    return count_of([card.rank for card in view.play])


def ranks_laid(view: PartView) -> Ranks:
    """Return the rank of every card laid in this deal, in the order laid."""
    return tuple([int(card.rank) for card in view.laid])


class Outlook(NamedTuple):
    """The holes to go now, and the odds of each score that is still to come in the deal.

    Each pair is ours, then theirs. The scores are taken to be independent of each other.
    """

    we_deal: bool
    holes: tuple[int, int]
    pegs: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)  # in the rest of the play
    hands: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)
    crib: Odds = NO_POINTS

    def chances_of_showing(self) -> tuple[float, float]:
        """Return the chances that the game lasts until our hand is shown, and until the crib is."""
        # For each side, the chance that it is still short of the target.
        short_after_play, short_after_hand = [], []
        for holes, pegs, hand in zip(self.holes, self.pegs, self.hands, strict=True):
            short_after_play.append(sum(pegs[: max(0, holes)]))
            short_after_hand.append(sum(added(pegs, hand)[: max(0, holes)]))
        they_are_short = short_after_hand[1] if self.we_deal else short_after_play[1]
        return short_after_play[0] * they_are_short, prod(short_after_hand)


# The ways that a deal may go on, as pairs of (chance, outlook). The chances add up to 1.
Forecast: TypeAlias = Sequence[tuple[float, Outlook]]


def pegging_odds(view: PartView, forecast: Forecast) -> list[Odds]:
    """Return the odds of our points from ``view`` to the end of the play, and of theirs."""
    return [
        odds_of(
            (holes - outlook.holes[side] + more, chance * share)
            for chance, outlook in forecast
            for more, share in enumerate(outlook.pegs[side])
        )
        for side, holes in enumerate(holes_of(view))
    ]


class RatedMove(NamedTuple):
    """A move, with what it should bring.

    Attributes:
        points: Its mean net points, in named parts: "hand", "crib" and "pegging" for a discard,
            "now" and "later" for a card, and "now" for a show or a call.
        worth: The expected value, after it, of the stakes that are played for.
        forecast: What may follow. It is empty for a card in a game of three or more seats.
        play: For a card in a game for two, the ways that the play may end. It is ``forecast``,
            unless an exact endgame has replaced that with another card's.
        stages: For a discard, its forecast as each named part is allowed for in turn.
    """

    action: Move
    points: Mapping[str, float]
    worth: float
    forecast: Forecast = ()
    play: Forecast = ()
    stages: Sequence[tuple[str, Forecast]] = ()

    @property
    def net(self) -> float:
        """The mean net points in all."""
        # Rounding hides the last digits of floating point, which differ between Pythons. Adding
        # 0.0 turns -0.0 into 0.0.
        return round(sum(self.points.values()), 9) + 0.0


def best_first(moves: Iterable[RatedMove]) -> list[RatedMove]:
    """Return ``moves`` in order of worth, with net points to break ties."""
    return sorted(moves, key=lambda each: (round(each.worth, 12), each.net), reverse=True)

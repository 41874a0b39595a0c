"""What a seat's view tells, what may still happen in its deal, and a move with what follows it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cribbage._models import NO_POINTS, Count, Model, Odds, Ranks, Role, count_of
from cribbage._partial import AnyCard, Move, PartView, cards_of, peg_last, without_each
from cribbage.cards import cards_that_fit
from cribbage.game import Phase, is_void, ruled_out
from cribbage.rules import holes_to_go, point_sign
from cribbage.scoring import ScoreKind, peg_go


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


def could_hold(view: PartView, seat: int) -> list[AnyCard]:
    """Return the cards that we have not seen, less any that ``seat`` would have had to lay."""
    barred = ruled_out(seat, view.gos, view.totals, not view.play)
    return [card for card in view.unseen_cards() if not card.mask & barred]


def goes_out(view: PartView, card: AnyCard) -> bool:
    """Say whether laying ``card`` is sure to reach the target, by its own points or by a go."""
    holes = holes_of(view)[0] - peg_last([*view.play, card]).total
    if holes != 1 or is_void(view.rules, holes, ScoreKind.GO):
        return holes <= 0
    # A go would do it, and is sure if no card that anyone could hold still fits.
    hands = [could_hold(view, other) if size else [] for other, size in enumerate(view.hand_sizes)]
    hands[view.seat] = list(without_each(view.hand, [card]))
    total = view.total + card.pips
    any_fits = any(each.mask & cards_that_fit(total) for hand in hands for each in hand)
    return not any_fits and bool(peg_go((), total, last_card=False))


class Outlook(NamedTuple):
    """The holes to go now, and the odds of each score that is still to come in the deal.

    Each pair is ours, then theirs. The scores are taken to be independent of each other.
    """

    we_deal: bool
    holes: tuple[int, int]
    pegs: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)  # in the rest of the play
    hands: tuple[Odds, Odds] = (NO_POINTS, NO_POINTS)
    crib: Odds = NO_POINTS


# The ways that a deal may go on, as pairs of (chance, outlook). The chances add up to 1.
Forecast: TypeAlias = Sequence[tuple[float, Outlook]]


class RatedMove(NamedTuple):
    """A move, with what it should bring.

    Attributes:
        points: Its mean net points, in named parts: "hand", "crib" and "pegging" for a discard,
            "now" and "later" for a card, and "now" for a show or a call.
        worth: The expected value, after it, of the stakes that are played for.
        forecast: What may follow. It is empty for a card in a game of three or more seats.
        stages: For a discard, its forecast as each named part is allowed for in turn.
    """

    action: Move
    points: Mapping[str, float]
    worth: float
    forecast: Forecast = ()
    stages: Sequence[tuple[str, Forecast]] = ()

    @property
    def net(self) -> float:
        """The mean net points in all."""
        # Rounding hides the last digits of floating point, which differ between Pythons. Adding
        # 0.0 turns -0.0 into 0.0.
        return round(sum(self.points.values()), 9) + 0.0


def best_first(view: PartView, moves: Iterable[RatedMove]) -> list[RatedMove]:
    """Return ``moves`` in order of worth, with net points to break ties.

    A card that goes out is first, or in lowball last, since a sample can make another look as sure.
    """

    def rank(move: RatedMove) -> tuple[int, float, float]:
        is_out = view.phase is Phase.PLAY and goes_out(view, *cards_of(move.action))
        return point_sign(view.rules) * is_out, round(move.worth, 12), move.net

    return sorted(moves, key=rank, reverse=True)

"""Small facts that the engine reads from a seat's view."""

from cribbage._partial import PartView
from cribbage.game import View
from cribbage.models import Count, Model, Ranks, Role, count_of
from cribbage.rules import holes_to_go


def holes_of(view: PartView) -> tuple[int, int]:
    """Return our side's holes to go, and those of the rival who has the fewest."""
    holes = holes_to_go(view.rules, view.scores)
    ours = holes.pop(view.rules.side_of(view.seat))
    return ours, min(holes)


def owns_crib(view: View | PartView) -> bool:
    """Say whether our side deals."""
    assert view.seat is not None
    return view.rules.side_of(view.seat) == view.rules.side_of(view.dealer)


def their_role(view: PartView, model: Model) -> Role:
    """Return the opponent's tables: the pone's if our side deals, or else the dealer's."""
    return model.role(dealer=not owns_crib(view))


def hidden_cards(view: PartView) -> int:
    """Return how many cards the opponent has yet to lay, in a game for two."""
    return view.rules.kept - len(view.laid_by(1 - view.seat))


def current_count(view: PartView) -> Count:
    """Return the count that the next card joins."""
    return count_of([card.rank for card in view.play])


def ranks_laid(view: PartView) -> Ranks:
    """Return the rank of every card laid in this deal, in the order laid."""
    return tuple([int(card.rank) for card in view.laid])

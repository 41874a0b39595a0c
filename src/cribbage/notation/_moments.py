"""What one seat knew at each moment of a game, whether that is a Game or a Record."""

from collections.abc import Iterator
from typing import NamedTuple

from cribbage.errors import RecordError
from cribbage.game import Action, View, view_for
from cribbage.notation._position import Position, position_of
from cribbage.notation._record import Record, deals_of
from cribbage.records import Game


class Seen(NamedTuple):
    deal: int  # from 1
    view: View
    action: Action | None  # what happened next; None at the end
    bare: int = 0
    unknown: int = 0

    @property
    def position(self) -> Position | None:
        """What the seat knew, or None if the game is over or a record leaves out its cards."""
        if self.view.outcome or self.view.hand.mask & self.unknown:
            return None
        return position_of(self.view, self.bare, self.unknown)


def moments(game: Game | Record, seat: int) -> Iterator[Seen]:
    if isinstance(game, Game):
        for (state, _), action in zip(game.replay(), [*game.actions, None], strict=True):
            yield Seen(state.deal_number, view_for(state, seat), action)
        return
    deals = deals_of(game)
    if not deals:
        raise RecordError("the record has no deal")
    for number, deal in enumerate(deals, 1):
        for moment, action in [*deal.actions, *[(deal.now, None)] * (number == len(deals))]:
            view = moment.view(seat)
            yield Seen(number + view.deal_number - 1, view, action, deal.bare, deal.unknown)

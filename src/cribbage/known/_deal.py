"""The cards of one deal, as far as they are known."""

from typing import NamedTuple

from cribbage.cards import UNKNOWN, KnownCard, without_each
from cribbage.game import Phase
from cribbage.known._view import KnownCards, KnownShown, KnownView
from cribbage.rules import Rules
from cribbage.scoring import KnownHand


class KnownDeal(NamedTuple):
    """Who held and laid what, and how far the deal went. Hands, throws and the crib are sorted."""

    rules: Rules
    dealer: int
    scores: tuple[int, ...] | None  # before the deal, to decide on a head start; None if unwritten
    kept: tuple[KnownCards, ...] = ()  # by seat: all that was dealt, until the seat throws
    thrown: tuple[KnownCards, ...] = ()  # by seat
    throwers: tuple[int, ...] = ()  # in the order that they threw
    crib: KnownCards = ()  # the whole crib, even cards whose thrower is not known
    starter: KnownCard | None = None  # None before the cut
    laid: tuple[tuple[int, KnownCard], ...] = ()  # who laid each card, and the card
    limits: tuple[int, ...] = ()  # for each unknown card kept, a bit mask of what it could be
    skips_play: bool = False  # whether the deal reaches the show with cards missing from `laid`
    shows: int = 0  # how many hands are shown, if the play gets that far

    @property
    def cards(self) -> list[KnownCard]:
        """Every card of the deal: the hands in order of seat, the crib, and then any starter."""
        hands = [card for hand in self.kept for card in hand]
        return [*hands, *self.crib, self.starter] if self.starter else [*hands, *self.crib]

    def shown_after(self, others: int) -> KnownShown:
        """Return the hand or crib that is shown once ``others`` hands have been shown."""
        if others == len(self.kept):
            return KnownShown(self.dealer, self.crib, True)
        seat = (self.dealer + 1 + others) % len(self.kept)
        return KnownShown(seat, self.kept[seat], False)

    def hand_to_score(self, shown: KnownShown) -> KnownHand:
        """Return a shown hand ready to be scored.

        The deal's other cards go with it, because they limit what its missing suits can be.
        """
        elsewhere = without_each(self.cards, [*shown.cards, self.starter or UNKNOWN])
        return KnownHand(shown.cards, self.starter, shown.is_crib, elsewhere)

    def seen_by(self, seat: int, view: KnownView) -> KnownView:
        """Return a seat's view, by adding its own cards to a ``view`` that every seat can see."""
        if view.phase is Phase.DEAL or not self.kept:
            return view._replace(seat=seat)
        kept, thrown = self.kept[seat], self.thrown[seat]
        if view.phase is Phase.DISCARD and seat in view.to_act:
            return view._replace(seat=seat, held=tuple(sorted(kept + thrown)))
        known = tuple([card for card in thrown if card is not UNKNOWN])
        return view._replace(seat=seat, held=kept, discards=known)

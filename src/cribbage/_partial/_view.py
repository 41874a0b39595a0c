"""What a seat knows, and the moves that it makes, with each card as far as it is known."""

from typing import NamedTuple, Self, TypeAlias

from cribbage._partial._cards import (
    UNKNOWN,
    AnyCard,
    AnyCards,
    all_have_suits,
    counts_of,
    left_after,
    named_in,
    rest_of_the_pack,
    with_known_suits,
)
from cribbage._partial._suits import HandScores, scores_with_each
from cribbage.cards import NEW_COUNT, NO_CARDS, Hand, Play, cards_that_fit, hand_of, names, total_of
from cribbage.errors import RecordError
from cribbage.game import (
    Action,
    Award,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    Outcome,
    Phase,
    PlayCard,
    Played,
    PlayerAction,
    Resign,
    SaidGo,
    Show,
    Shown,
    View,
    actions_for,
    outcome_of,
)
from cribbage.rules import Rules, seat_to_show


class Choice(NamedTuple):
    """The cards that a seat throws, or the one that it lays."""

    seat: int
    cards: AnyCards  # sorted
    is_throw: bool = False

    def __str__(self) -> str:
        return f"{'Throw' if self.is_throw else 'Play'} {names(self.cards)}"


Move: TypeAlias = Choice | Show | Claim | Challenge


def move_of(action: Action) -> Move | Resign | Award | None:
    """Return an action as a move, or None for a deal or a cut."""
    if isinstance(action, Discard):
        return Choice(action.seat, action.cards.cards, is_throw=True)
    if isinstance(action, PlayCard):
        return Choice(action.seat, (action.card,))
    return None if isinstance(action, Deal | Cut) else action


def action_of(move: Move, instead: str = "") -> PlayerAction:
    """Return a move as an action. If it lacks a suit, raise, and say what to use ``instead``."""
    if not isinstance(move, Choice):
        return move
    if not all_have_suits(move.cards):
        raise RecordError(f"'{move}' is written without a suit, so is no action; use {instead}")
    cards = with_known_suits(move.cards)
    return Discard(move.seat, cards) if move.is_throw else PlayCard(move.seat, cards[0])


def cards_of(move: Move | Resign) -> AnyCards:
    """Return the cards that a move throws or lays. Other moves have none."""
    return move.cards if isinstance(move, Choice) else ()


class PartView(NamedTuple):
    """What a seat knows. Unless it says otherwise, each field is as in a :class:`View`."""

    seat: int
    rules: Rules
    phase: Phase
    dealer: int
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    held: AnyCards = ()  # the seat's hand, with any cards that it has laid
    discards: AnyCards = ()
    starter: AnyCard | None = None  # None if it is not known, even after the cut
    play: AnyCards = ()
    laid: AnyCards = ()
    layers: tuple[int, ...] = ()  # who laid each of those
    gos: tuple[SaidGo, ...] = ()
    said_go: tuple[int, ...] = ()
    shown: tuple[AnyCards, ...] = ()  # in the order of the show, so the crib is last
    claim: int | None = None
    outcome: Outcome | None = None

    @classmethod
    def of(cls, view: View) -> Self:
        """Return what a seat knows, from its view."""
        assert view.seat is not None
        own = [played.card for played in view.laid if played.seat == view.seat]
        return cls(
            **{name: getattr(view, name) for name in _AS_IN_A_VIEW},
            held=hand_of([*{*view.hand, *own}]).cards,
            discards=view.discards.cards,
            play=view.play.cards,
            laid=tuple([played.card for played in view.laid]),
            layers=tuple([played.seat for played in view.laid]),
            shown=tuple([shown.cards.cards for shown in view.shown]),
        )

    @classmethod
    def before_a_deal(cls, rules: Rules, dealer: int) -> Self:
        """Return seat 0's view while a deal is due. It has no scores yet."""
        return cls(0, rules, Phase.DEAL, dealer, (), (), (0,) * rules.players)

    def as_view(self, back_pegs: tuple[int, ...], crib_size: int) -> View:
        """Return it as a view of the first deal. Every card that the seat has seen has its suit."""
        rules, starter = self.rules, with_known_suits([self.starter])
        return View(
            **{name: getattr(self, name) for name in _AS_IN_A_VIEW},
            deal_number=1,
            back_pegs=back_pegs,
            crib_size=crib_size,
            hand=Hand(with_known_suits(self.hand)),
            discards=Hand(with_known_suits(self.discards)),
            play=Play(with_known_suits(self.play)),
            laid=tuple(map(Played, self.layers, with_known_suits(self.laid), self.totals)),
            shown=tuple(
                Shown(self.shown_by(n), with_known_suits(cards), starter, n == rules.players)
                for n, cards in enumerate(self.shown)
            ),
        )

    @property
    def hand(self) -> AnyCards:
        """The cards that the seat holds now."""
        if self.hand_sizes[self.seat] == len(self.held):
            return self.held
        return left_after(self.held, self.laid_by(self.seat))

    @property
    def total(self) -> int:
        """The total of the count so far."""
        return total_of(self.play)

    @property
    def totals(self) -> list[int]:
        """The count that each card laid made."""
        return list(map(total_of, counts_of(self.laid)))

    @property
    def playable(self) -> list[AnyCard]:
        """The cards in the hand that fit on the count, or might."""
        return [card for card in self.hand if card.mask & cards_that_fit(self.total)]

    @property
    def shows_and_calls(self) -> list[Show | Claim | Challenge]:
        """The seat's actions if it is due to show, or to claim or challenge in muggins."""
        actions = actions_for(self.rules, self.phase, self.seat, NO_CARDS, NEW_COUNT)
        return [action for action in actions if isinstance(action, Show | Claim | Challenge)]

    @property
    def owns_crib(self) -> bool:
        """Whether the seat's side deals."""
        return self.rules.side_of(self.seat) == self.rules.side_of(self.dealer)

    @property
    def crib_is_shown(self) -> bool:
        return len(self.shown) > self.rules.players

    def shown_by(self, place: int) -> int:
        """Return whose hand or crib has this place in the show, from 0."""
        return seat_to_show(self.rules, self.dealer, place)

    def laid_by(self, seat: int) -> list[AnyCard]:
        return [card for card, layer in zip(self.laid, self.layers, strict=True) if layer == seat]

    def seen_cards(self) -> list[AnyCard]:
        """Return each card whose rank the seat knows, once."""
        hands = {self.shown_by(n): each for n, each in enumerate(self.shown[: self.rules.players])}
        cards = [*self.held, *(self.shown[-1] if self.crib_is_shown else self.discards)]
        for seat in range(self.rules.players):
            if seat != self.seat:
                cards += hands.get(seat) or self.laid_by(seat)
        return [card for card in (*cards, self.starter) if card and card is not UNKNOWN]

    def unseen_cards(self) -> list[AnyCard]:
        """Return the cards of the pack that the seat has not seen."""
        return rest_of_the_pack(self.seen_cards())

    def scores_of(self, hand: AnyCards) -> HandScores:
        """Return the scores of cards of our own, with the starter or each card that could be it."""
        starters = (self.starter,) if self.starter else tuple(self.unseen_cards())
        return scores_with_each(hand, starters, named_in(self.seen_cards()))

    def at_scores(self, scores: tuple[int, ...], resigned: int | None = None) -> Self:
        """Return the view with these ``scores``. It is over if a side is out or a seat resigned."""
        if outcome := outcome_of(self.rules, scores, resigned):
            return self._replace(scores=scores, phase=Phase.OVER, to_act=(), outcome=outcome)
        return self._replace(scores=scores)

    def from_seat_0(self) -> Self:
        """Return the view with its own seat numbered 0. The game must be for two, and not over."""
        if self.seat == 0:
            return self
        return self._replace(
            seat=0,
            dealer=1 - self.dealer,
            to_act=tuple(sorted([1 - seat for seat in self.to_act])),
            scores=self.scores[::-1],
            hand_sizes=self.hand_sizes[::-1],
            layers=tuple([1 - seat for seat in self.layers]),
            gos=tuple([SaidGo(1 - go.seat, go.total) for go in self.gos]),
            said_go=tuple([1 - seat for seat in self.said_go]),
        )


_AS_IN_A_VIEW = (
    "seat rules phase dealer to_act scores hand_sizes starter gos said_go claim outcome".split()
)

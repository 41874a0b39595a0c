"""Work out who held and laid what in a deal, as far as its line tells, and follow its course."""

from collections.abc import Sequence
from operator import ne
from typing import Any, Literal, NamedTuple

from cribbage._partial import (
    UNKNOWN,
    AnyCard,
    AnyCards,
    Choice,
    Move,
    PartHand,
    PartView,
    as_held,
    first_too_many,
    holding_each,
    left_after,
    peg_last,
    rest_of_the_pack,
    with_known_suits,
    without_each,
)
from cribbage.game import Phase, SaidGo, Show, after_awards, head_start
from cribbage.notation._lines import AFTER_THE_THROWS, DealLine, Held, Place, Stage, placed
from cribbage.notation._turns import claims_a_go, readings
from cribbage.rules import Rules, dealt_sizes, has_calls, next_seat, seat_to_show
from cribbage.scoring import NOTHING, Score, ScoreKind, Turn, bare_points, find_heels, score_of


class DealCards(NamedTuple):
    """Who held and laid what, and how far the deal went. Hands, throws and the crib are sorted."""

    rules: Rules
    dealer: int
    head_start: int = 0  # the pone's, unless the line gives the scores with that in them
    kept: tuple[AnyCards, ...] = ()  # by seat: all that was dealt, until the seat throws
    thrown: tuple[AnyCards, ...] = ()  # by seat
    throwers: tuple[int, ...] = ()  # in the order that they threw
    crib: AnyCards = ()  # the whole crib, even cards whose thrower is not known
    starter: AnyCard | None = None  # None before the cut
    laid: AnyCards = ()
    layers: tuple[int, ...] = ()  # who laid each of those
    turns: tuple[Turn, ...] = ()  # and what followed it
    skips_play: bool = False  # whether the deal reaches the show with cards missing from `laid`
    shows: int = 0  # how many hands are shown, if the play gets that far

    @property
    def cards(self) -> list[AnyCard]:
        """Every card of the deal: the hands in order of seat, the crib, and then any starter."""
        hands = [card for hand in self.kept for card in hand]
        return [*hands, *self.crib, self.starter] if self.starter else [*hands, *self.crib]

    def shown(self, place: int) -> PartHand:
        """Return the hand or crib that has this place in the show, from 0.

        The deal's other cards go with it, because they limit what its missing suits can be.
        """
        is_crib = place == self.rules.players
        cards = self.crib if is_crib else self.kept[seat_to_show(self.rules, self.dealer, place)]
        elsewhere = without_each(self.cards, [*cards, self.starter or UNKNOWN])
        return PartHand(cards, self.starter, is_crib, elsewhere)

    def seen_by(self, seat: int, view: PartView) -> PartView:
        """Return a seat's view, by adding its own cards to a ``view`` that every seat can see."""
        if view.phase is Phase.DEAL or not self.kept:
            return view._replace(seat=seat)
        kept, thrown = self.kept[seat], self.thrown[seat]
        if view.phase is Phase.DISCARD and seat in view.to_act:
            return view._replace(seat=seat, held=tuple(sorted(kept + thrown)))
        known = tuple([card for card in thrown if card is not UNKNOWN])
        return view._replace(seat=seat, held=kept, discards=known)

    def laid_as_held(self) -> AnyCards:
        """Return the cards laid. A rank alone is the first such card that its seat has left."""
        spare = [[c for c in with_known_suits(hand) if c not in self.laid] for hand in self.kept]
        laid = list(self.laid)
        for place, seat in enumerate(self.layers):
            if held := next((card for card in spare[seat] if card.mask & laid[place].mask), None):
                spare[seat].remove(held)
                laid[place] = held
        return tuple(laid)


def work_out(line: DealLine, dealer: int, *, is_first: bool) -> DealCards:
    """Return the deal that a line describes, with an unknown card for each that it leaves out.

    ``is_first`` says that no deal is known to come before it.
    """
    rules, awards = line.rules, [each.award for each in line.awards_at(Place(Stage.DEAL))]
    bonus = head_start(rules, after_awards(rules, line.side_scores, awards), awards)
    deal = DealCards(rules, dealer, bonus if is_first and not line.now else 0)
    if not (line.is_dealt or line.is_played_out):
        return deal
    is_cut = line.is_played_out or line.is_cut
    hands = [_held(line, seat, n, is_cut) for seat, n in enumerate(dealt_sizes(rules, dealer))]
    thrown, crib = _throws_and_crib(line, [hand.thrown for hand in hands])
    throwers = tuple([seat for seat, throw in enumerate(thrown) if throw])
    if line.order and tuple(sorted(line.order)) != throwers:
        raise line.fault("the order must name each seat that has thrown, once", "order")
    # If a record's last line has a whole play and stops there, every hand was still shown.
    ends_the_record = line.sequel == "nothing" and line.show is None and line.resigned is None
    deal = deal._replace(
        kept=tuple([hand.cards for hand in hands]),
        thrown=thrown,
        throwers=line.order or throwers,
        crib=crib,
        starter=(line.starter or UNKNOWN) if is_cut else None,
        skips_play=line.reaches_the_show and (line.forgotten or not line.play),
        shows=rules.players + 1 if line.is_played_out or ends_the_record else len(line.show or ()),
    )
    return _with_the_play(line, deal)


def _with_the_play(line: DealLine, deal: DealCards) -> DealCards:
    """Return ``deal`` with the likeliest reading of the line's play that the pack allows."""
    play, pone = line.play or (), next_seat(line.rules, deal.dealer)
    # If the play is finished, or its last card claims a go, prefer readings that end the count.
    closed = (line.reaches_the_show and not line.forgotten) or claims_a_go(play)
    with placed(line.number):
        for each in readings(play, deal.kept, pone, line.rules.single_count, closed, line.names):
            played = deal._replace(
                kept=each.hands, laid=each.laid, layers=each.layers, turns=each.turns
            )
            cards = played.cards
            if fault := first_too_many(cards):
                place, why = fault
                columns = [at for at, card in line.cards if card.mask & cards[place].mask]
                raise line.fault(why, max(columns))
            if each.fits(rest_of_the_pack(cards)):
                return played
    raise line.fault("the cards that are left in the pack cannot explain this play", "play")


def _held(line: DealLine, seat: int, dealt: int, is_cut: bool) -> Held:
    """Return what a seat kept and threw, with an unknown card for each that is left out.

    ``dealt`` is how many cards it was dealt. ``is_cut`` says that the deal reached the cut, so that
    every seat has thrown.
    """
    kept = line.rules.kept
    cards, thrown = line.hand_of(seat) or Held((UNKNOWN,) * (kept if is_cut else dealt))
    if len(cards) == kept or not (thrown or is_cut):
        return Held(cards, tuple(sorted(thrown)) or (UNKNOWN,) * (dealt - len(cards)))
    # The hand is written as it was dealt, so its throw must be taken out of it.
    if not thrown or UNKNOWN in thrown:
        raise line.fault("put this hand's throw in brackets after its cards", f"hand {seat}")
    if (hand := holding_each(cards, thrown)) is None:
        raise line.fault("the throw must be among the cards that were dealt", f"hand {seat}")
    if fault := first_too_many(hand):
        raise line.fault(fault[1], f"hand {seat}")
    return Held(left_after(hand, thrown), tuple(sorted(as_held(hand, thrown))))


def _throws_and_crib(
    line: DealLine, throws: Sequence[AnyCards]
) -> tuple[tuple[AnyCards, ...], AnyCards]:
    """Return each seat's throw and the whole crib, filling the gaps in each from the other."""
    from_pack = line.rules.dealt_to_crib
    known = [card for throw in throws for card in throw if card is not UNKNOWN]
    # The seat that threw each unknown card.
    gaps = [seat for seat, throw in enumerate(throws) for card in throw if card is UNKNOWN]
    # The written crib may have only the cards from the pack, or the unknown throws too, or all.
    crib = line.crib or (UNKNOWN,) * from_pack
    if len(crib) == from_pack:
        crib += (UNKNOWN,) * len(gaps)
    if len(crib) == from_pack + len(gaps):
        crib += tuple(known)
    if len(crib) != from_pack + len(gaps) + len(known):
        why = f"write all {line.rules.crib_size} of its cards, or those that are in no throw"
        raise line.fault(f"after 'crib' {why}", "crib")
    if (whole := holding_each(crib, known)) is None:
        raise line.fault("the crib lacks a card that was thrown to it", "crib")
    thrown = list(throws)
    if len(set(gaps)) == 1 and not from_pack:  # only one seat can have thrown the rest
        own = [card for card in throws[gaps[0]] if card is not UNKNOWN]
        thrown[gaps[0]] = tuple(sorted([*own, *left_after(whole, known)]))
    return tuple(thrown), tuple(whole)


class DealStep(NamedTuple):
    """One action of a deal. Its views have what every seat can see, but no scores yet."""

    kind: Literal["deal", "throw", "cut", "lay", "forget", "show"]  # "forget" skips the play
    seat: int  # who acts, or who pegs for it
    before: PartView
    action: Move | None = None  # None for a deal, a cut, or a forgotten play
    score: Score = NOTHING  # for any head start, heels, or a card without its go
    go: Score = NOTHING  # the point for a go or last card that a card earns
    hand: PartHand | None = None  # what is shown
    claiming: PartView | None = None  # muggins: the view while the claim is due

    @property
    def place(self) -> Place:
        """The last moment before the step."""
        view = self.before
        if self.kind == "throw":
            dealt = dealt_sizes(view.rules, view.dealer)
            return Place(Stage.THROWS, sum(map(ne, dealt, view.hand_sizes)))
        if self.kind == "show":
            return Place(Stage.SHOW, len(view.shown))
        if self.kind in ("lay", "forget"):
            return Place(Stage.PLAY, len(view.laid))
        return AFTER_THE_THROWS if self.kind == "cut" else Place(Stage.DEAL)

    @property
    def part(self) -> str:
        """What a message calls the points of a card, a hand or the crib."""
        if self.hand is None:
            return "pegged"
        return "crib" if self.hand.is_crib else "hand"


class Course:
    """The ``steps`` of a ``deal``, as far as it goes, and the ``view`` after the last.

    The reducer needs every card, so this follows the deal without it. A test steps the two side by
    side. The scores are left to the audit.
    """

    def __init__(self, deal: DealCards) -> None:
        self.deal, self._rules = deal, deal.rules
        self.steps: list[DealStep] = []
        self.view = PartView.before_a_deal(deal.rules, deal.dealer)
        if deal.kept:
            self._deal_and_cut()
        for seat, card, turn in zip(deal.layers, deal.laid, deal.turns, strict=True):
            self._lay(seat, card, turn)
        if deal.skips_play and self.view.phase is not Phase.SHOW:
            self.steps.append(DealStep("forget", deal.dealer, self.view))
            self._see(play=(), laid=(), layers=(), gos=(), said_go=())
            self._next_show()
        while self.view.phase is Phase.SHOW and len(self.view.shown) < deal.shows:
            self._show()

    def _see(self, **changes: Any) -> None:
        self.view = self.view._replace(**changes)

    def _deal_and_cut(self) -> None:
        deal, rules = self.deal, self._rules
        pone, sizes = next_seat(rules, deal.dealer), dealt_sizes(rules, deal.dealer)
        bonus = bare_points(ScoreKind.PONE_BONUS, deal.head_start)
        self.steps.append(DealStep("deal", pone, self.view, score=bonus))
        self._wait_for_throws(sizes)
        for seat in deal.throwers:
            throw = Choice(seat, deal.thrown[seat], is_throw=True)
            self.steps.append(DealStep("throw", seat, self.view, throw))
            sizes[seat] = rules.kept
            self._wait_for_throws(sizes)
        if deal.starter:
            heels = score_of(find_heels(deal.starter))
            self.steps.append(DealStep("cut", deal.dealer, self.view, score=heels))
            starter = None if deal.starter is UNKNOWN else deal.starter
            self._see(phase=Phase.PLAY, to_act=(pone,), starter=starter)

    def _wait_for_throws(self, sizes: list[int]) -> None:
        due = tuple([seat for seat, size in enumerate(sizes) if size > self._rules.kept])
        self._see(phase=Phase.DISCARD if due else Phase.CUT, to_act=due, hand_sizes=tuple(sizes))

    def _lay(self, seat: int, card: AnyCard, turn: Turn) -> None:
        before = self.view
        self._see(
            hand_sizes=tuple([size - (n == seat) for n, size in enumerate(before.hand_sizes)]),
            play=(*before.play, card),
            laid=(*before.laid, card),
            layers=(*before.layers, seat),
        )
        action, score, go = Choice(seat, (card,)), peg_last(self.view.play), turn.go or NOTHING
        claiming = self._claiming(in_play=True)
        self.steps.append(DealStep("lay", seat, before, action, score, go, claiming=claiming))
        said = [other for other in turn.stuck if other not in before.said_go]
        gos = [SaidGo(other, self.view.total) for other in said]
        self._see(to_act=(turn.seat,), gos=(*before.gos, *gos), said_go=(*before.said_go, *said))
        if turn.go is not None:
            self._see(play=(), said_go=())
        if turn.seat is None:
            self._next_show()

    def _show(self) -> None:
        before, (seat,) = self.view, self.view.to_act
        hand = self.deal.shown(len(before.shown))
        self._see(shown=(*before.shown, hand.cards))
        claiming = self._claiming(in_play=False)
        self.steps.append(DealStep("show", seat, before, Show(seat), hand=hand, claiming=claiming))
        self._next_show()

    def _next_show(self) -> None:
        rules, view = self._rules, self.view
        if view.crib_is_shown:
            self.view = PartView.before_a_deal(rules, next_seat(rules, view.dealer))
        else:
            sizes = (rules.kept,) * rules.players
            self._see(phase=Phase.SHOW, to_act=(view.shown_by(len(view.shown)),), hand_sizes=sizes)

    def _claiming(self, *, in_play: bool) -> PartView | None:
        is_claimed = has_calls(self._rules, in_play=in_play)
        return self.view._replace(phase=Phase.CLAIM) if is_claimed else None

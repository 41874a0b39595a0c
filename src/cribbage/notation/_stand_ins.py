"""Turn a written deal into real cards, so that the reducer can play it.

Ranks alone get harmless suits, and unknown cards are filled in to fit every go.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.cards import DECK, NEW_COUNT, Card, Pack, Rank, card_index, cards_that_fit
from cribbage.errors import HandError, LineError
from cribbage.notation._parts import DealLine, Held, Laid, Slot
from cribbage.notation._turns import Reading, Turns, any_suits
from cribbage.rules import Rules, dealt_sizes, next_seat
from cribbage.scoring import play_points


class RealCards(NamedTuple):
    kept: list[list[Card]]  # by seat; all that was dealt, for a seat that has not thrown
    thrown: list[list[Card]]
    from_pack: list[Card]
    starter: Card | None
    laid: list[tuple[int, Card]]
    bare: int  # the bits of the cards whose suits were not written
    unknown: int  # and of those that were not written at all
    certain: bool  # whether every card is known, and who threw it


def real_cards(line: DealLine, rules: Rules, *, whole: bool) -> RealCards:
    """With ``whole``, the deal was played to its end, however little of it is written."""
    assert line.dealer is not None
    cut = whole or line.is_cut
    hands = [_held(line, rules, seat, cut=cut) for seat in range(rules.players)]
    from_pack, shared_out = _crib(line, rules, hands)
    starter = [line.starter or Slot(None)] * cut
    play = line.play or []
    closed = whole or line.show is not None or claims_a_go(play)
    turns = Turns(play, single_count=rules.single_count, closed=closed)
    fault = None
    for reading in turns.readings([hand.cards for hand in hands], next_seat(rules, line.dealer)):
        try:
            return _fill(line, reading, [h.thrown for h in hands], from_pack, starter, shared_out)
        except LineError as error:
            fault = fault or error
    raise fault or line.fault(turns.fault[1], turns.fault[0])


def claims_a_go(play: Sequence[Laid]) -> bool:
    """Say whether the last card's claim is one more than it pegs without a go."""
    if not play or play[-1].points is None:
        return False
    count, points = NEW_COUNT, 0
    for card in any_suits(play):
        count = count if count.accepts(card) else NEW_COUNT
        points, count = play_points(count, card), count.add(card)
    return play[-1].points == points + 1


def _held(line: DealLine, rules: Rules, seat: int, *, cut: bool) -> Held:
    """Return a seat's cards, with a question mark for each that is left out."""
    dealt = dealt_sizes(rules, line.dealer or 0)[seat]
    cards, thrown = line.hands[seat] or Held([Slot(None)] * (rules.kept if cut else dealt), [])
    if cut and len(cards) > rules.kept:
        raise line.fault("put this hand's throw in brackets after the cards kept", f"hand {seat}")
    return Held(cards, list(thrown) or [Slot(None)] * (dealt - len(cards)))


def _crib(line: DealLine, rules: Rules, hands: list[Held]) -> tuple[list[Slot], bool]:
    """Return the cards from the pack. Share any others after "crib" among the unknown throws."""
    crib = list(line.crib) or [Slot(None)] * rules.dealt_to_crib
    if len(crib) == rules.dealt_to_crib:
        return crib, False
    gaps = [(h.thrown, n) for h in hands for n, slot in enumerate(h.thrown) if slot.card is None]
    if len(crib) == rules.crib_size:  # the whole crib, so the known throws are in it again
        for slot in (slot for hand in hands for slot in hand.thrown if slot.card):
            twin = next((each for each in crib if each.card == slot.card), None)
            if twin is None:
                raise line.fault(f"the crib lacks {slot}, which was thrown to it", "crib")
            crib.remove(twin)
    if len(crib) != rules.dealt_to_crib + len(gaps):
        raise line.fault(
            f"after 'crib' write all {rules.crib_size} of its cards, or those that are in no throw",
            "crib",
        )
    for thrown, place in gaps:
        thrown[place] = crib.pop()
    return crib, len(gaps) + len(crib) > rules.discarded or bool(gaps and crib)


def _fill(
    line: DealLine,
    reading: Reading,
    thrown: list[list[Slot]],
    from_pack: list[Slot],
    starter: list[Slot],
    shared_out: bool,
) -> RealCards:
    kept = [[*seat.laid, *seat.left] for seat in reading.seats]
    groups = [starter, *kept, *thrown, from_pack]
    pack = Pack()
    for slot in sorted((slot for group in groups for slot in group), key=lambda s: s.column):
        if slot.card:
            try:
                pack.enter(slot.card)
            except HandError as error:
                raise line.fault(str(error), slot.column) from None
    cards = [[slot.card and slot.card.card for slot in group] for group in groups]
    _give_suits(pack, groups, cards, len(kept))
    written = pack.used
    # The seats that have said go have the least choice, so they choose first.
    for number, seat in sorted(enumerate(reading.seats), key=lambda each: each[1].allowed):
        hand = cards[1 + number]
        known = sum([card.bit for card in hand[len(seat.laid) :] if card])
        if (
            number == reading.due
            and not known & cards_that_fit(reading.play.total)
            and None in hand
        ):
            bits = seat.allowed & cards_that_fit(reading.play.total)
            hand[hand.index(None)] = _any_card(line, pack, bits)
        hand[:] = [card or _any_card(line, pack, seat.allowed) for card in hand]
    # An unknown starter is taken not to be a jack.
    cards[0] = [
        card or _any_card(line, pack, ~(0b1111 << card_index(Rank.JACK, 0))) for card in cards[0]
    ]
    real = [[card or _any_card(line, pack, -1) for card in group] for group in cards]
    hands, unknown = real[1 : 1 + len(kept)], pack.used ^ written
    still_to_lay = [iter(hand) for hand in hands]
    laid = [(seat, next(still_to_lay[seat])) for seat in reading.layers]
    cut = real[0][0] if starter else None
    certain = not (pack.bare or unknown or shared_out)
    return RealCards(
        hands, real[1 + len(kept) : -1], real[-1], cut, laid, pack.bare, unknown, certain
    )


def _give_suits(
    pack: Pack, groups: list[list[Slot]], cards: list[list[Card | None]], seats: int
) -> None:
    """The groups are the starter, each hand, each throw, and the cards from the pack."""
    places = [
        (number, place, slot.card)
        for number, group in enumerate(groups)
        for place, slot in enumerate(group)
        if slot.card and slot.card.suit is None
    ]
    for number, place, written in places:
        if number == 0:
            beside = [card for group in cards for card in group if card and card.rank is Rank.JACK]
        else:  # the throws make one crib
            together = cards[number : number + 1] if number <= seats else cards[1 + seats :]
            beside = [card for group in together for card in group if card]
        cards[number][place] = pack.take(written, beside, next(iter(cards[0]), None))


def _any_card(line: DealLine, pack: Pack, allowed: int) -> Card:
    """Take the highest free card, which is the least likely to have broken a go."""
    free = allowed & ~pack.used & (1 << len(DECK)) - 1
    if not free:
        raise line.fault("the cards that are left in the pack cannot explain this play", "play")
    card = DECK[free.bit_length() - 1]
    pack.used |= card.bit
    return card

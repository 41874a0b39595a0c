"""The second step: work out who held and laid what, as far as a line tells."""

from collections.abc import Sequence

from cribbage.cards import (
    UNKNOWN,
    as_held,
    first_too_many,
    holding_each,
    left_after,
    ranks_to_fit,
    rest_of_the_pack,
)
from cribbage.known import KnownCards, KnownDeal
from cribbage.notation._lines import DealLine, Held, placed
from cribbage.notation._turns import claims_a_go, readings
from cribbage.rules import dealt_sizes, next_seat


def work_out(line: DealLine, dealer: int) -> KnownDeal:
    rules, play, is_cut = line.rules, line.play or (), line.is_played_out or line.is_cut
    deal = KnownDeal(rules, dealer, None if line.now else line.side_scores)
    if not (line.is_dealt or line.is_played_out):
        return deal
    hands = [_held(line, seat, n, is_cut) for seat, n in enumerate(dealt_sizes(rules, dealer))]
    thrown, crib = _throws_and_crib(line, [hand.thrown for hand in hands])
    throwers = tuple([seat for seat, throw in enumerate(thrown) if throw])
    if line.order and tuple(sorted(line.order)) != throwers:
        raise line.fault("the order must name each seat that has thrown, once", "order")
    is_last = line.sequel == "nothing" and line.show is None and line.resigned is None
    deal = deal._replace(
        thrown=thrown,
        throwers=line.order or throwers,
        crib=crib,
        starter=(line.starter or UNKNOWN) if is_cut else None,
        skips_play=line.reaches_the_show and (line.forgotten or not play),
        shows=rules.players + 1 if line.is_played_out or is_last else len(line.show or ()),
    )
    closed = (line.reaches_the_show and not line.forgotten) or claims_a_go(play)
    kept, pone = [hand.cards for hand in hands], next_seat(rules, dealer)
    with placed(line.number):
        for each in readings(play, kept, pone, rules.single_count, closed, line.names):
            deal = deal._replace(kept=each.hands, laid=each.laid, limits=each.limits)
            if fault := first_too_many(cards := deal.cards):
                columns = [at for at, card in line.cards if card.mask & cards[fault[0]].mask]
                raise line.fault(fault[1], max(columns))
            if not deal.limits or ranks_to_fit(deal.limits, rest_of_the_pack(cards)):
                return deal
    raise line.fault("the cards that are left in the pack cannot explain this play", "play")


def _held(line: DealLine, seat: int, dealt: int, is_cut: bool) -> Held:
    """Return what a seat kept and threw, with an unknown card for each that is left out."""
    kept, written = line.rules.kept, line.hands[seat] if line.hands else None
    cards, thrown = written or Held((UNKNOWN,) * (kept if is_cut else dealt))
    if len(cards) == kept or not (thrown or is_cut):
        return Held(cards, tuple(sorted(thrown)) or (UNKNOWN,) * (dealt - len(cards)))
    if not thrown or UNKNOWN in thrown:
        raise line.fault("put this hand's throw in brackets after its cards", f"hand {seat}")
    if (hand := holding_each(cards, thrown)) is None:
        raise line.fault("the throw must be among the cards that were dealt", f"hand {seat}")
    if fault := first_too_many(hand):
        raise line.fault(fault[1], f"hand {seat}")
    return Held(left_after(hand, thrown), tuple(sorted(as_held(hand, thrown))))


def _throws_and_crib(
    line: DealLine, throws: Sequence[KnownCards]
) -> tuple[tuple[KnownCards, ...], KnownCards]:
    """Return each seat's throw and the whole crib, each with what the other tells of it."""
    from_pack = line.rules.dealt_to_crib
    known = [card for throw in throws for card in throw if card is not UNKNOWN]
    gaps = [seat for seat, throw in enumerate(throws) for card in throw if card is UNKNOWN]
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

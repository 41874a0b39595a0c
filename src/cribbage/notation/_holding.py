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
    """Return the deal that a line describes, with an unknown card for each that it leaves out."""
    rules = line.rules
    deal = KnownDeal(rules, dealer, None if line.now else line.side_scores)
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


def _with_the_play(line: DealLine, deal: KnownDeal) -> KnownDeal:
    """Return ``deal`` with the likeliest reading of the line's play that the pack allows."""
    play, pone = line.play or (), next_seat(line.rules, deal.dealer)
    # If the play is finished, or its last card claims a go, prefer readings that end the count.
    closed = (line.reaches_the_show and not line.forgotten) or claims_a_go(play)
    with placed(line.number):
        for each in readings(play, deal.kept, pone, line.rules.single_count, closed, line.names):
            played = deal._replace(kept=each.hands, laid=each.laid, limits=each.limits)
            cards = played.cards
            if fault := first_too_many(cards):
                place, why = fault
                columns = [at for at, card in line.cards if card.mask & cards[place].mask]
                raise line.fault(why, max(columns))
            # Any unknown cards must be able to explain the gos, with what is left of the pack.
            if not played.limits or ranks_to_fit(played.limits, rest_of_the_pack(cards)):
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
    line: DealLine, throws: Sequence[KnownCards]
) -> tuple[tuple[KnownCards, ...], KnownCards]:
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

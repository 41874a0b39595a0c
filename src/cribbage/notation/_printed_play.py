"""Score a play as it is printed in a book, with or without the hands, and check its claims."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from cribbage.cards import Card, Typed, Written, as_written, cards_that_fit, read_written, stand_ins
from cribbage.errors import HandError, IllegalActionError, NotationError
from cribbage.notation._miscount import Miscount, What
from cribbage.notation._parser import read_play
from cribbage.notation._parts import Call, Laid, Slot
from cribbage.notation._stand_ins import claims_a_go
from cribbage.notation._turns import Turns
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import Score, score_order, score_pegging


class Peg(NamedTuple):
    seat: int | None
    card: Written
    total: int  # the count
    score: Score
    leads: bool  # whether it begins a count


class PrintedPlay(NamedTuple):
    pegs: list[Peg]
    bare: int
    miscounts: list[Miscount]


def peg_printed(text: str, hands: Sequence[str], rules: Rules | None) -> PrintedPlay:
    """The first hand leads. Without rules, the hands may be of any size."""
    play = read_play(text)
    if not play:
        raise HandError("no cards are given")
    if any(laid.call != Call() for laid in play):
        raise NotationError("calls of muggins belong in a record, which cribbage check reads")
    bare = stand_ins([laid.card for laid in play])
    pegs, bits = _with_hands(play, hands, rules) if hands else _without_hands(play, bare, rules)
    miscounts = []
    for laid, peg in zip(play, pegs, strict=True):
        claims: list[tuple[What, int | None, int]] = [
            ("count", laid.count, peg.total),
            ("play", laid.points, peg.score.total),
        ]
        miscounts += [
            Miscount(
                line=1,
                seat=peg.seat,
                what=what,
                cards=str(laid.card),
                claimed=claimed,
                right=right,
                score=peg.score,
            )
            for what, claimed, right in claims
            if claimed is not None and claimed != right
        ]
    return PrintedPlay(pegs, bits, miscounts)


def _without_hands(play: list[Laid], typed: Typed, rules: Rules | None) -> tuple[list[Peg], int]:
    if rules and len(play) > rules.players * rules.kept:
        raise HandError(f"a play has at most {rules.players * rules.kept} cards by these rules")
    rules, pegs = rules or STANDARD, list[Peg]()
    try:
        for card, count, score in score_order(
            typed.cards, rules, go=bool(play[-1].gos) or claims_a_go(play)
        ):
            pegs.append(Peg(None, play[len(pegs)].card, count, score, count == card.pips))
    except IllegalActionError as error:  # said again, in case the card's suit is a stand-in
        raise IllegalActionError(
            f"the play is over before {play[len(pegs)].card}", error.reason
        ) from None
    # Later on, a go might be written for a seat that has no cards left.
    for laid, peg in zip(play, pegs[: rules.kept], strict=False):
        if laid.gos and cards_that_fit(peg.total) == cards_that_fit(0):
            raise HandError(f"nobody can say go on {peg.total}, where every card fits")
    for laid, following in zip(play, pegs[1:], strict=False):
        if laid.gos >= rules.players and not following.leads:
            raise HandError(f"everyone said go after {laid.card}, but {following.card} would fit")
    return pegs, typed.bare


def _with_hands(
    play: list[Laid], texts: Sequence[str], rules: Rules | None
) -> tuple[list[Peg], int]:
    hands = [[card for _, card in read_written(text)] for text in texts]
    _hands_of(hands, rules)  # a fault in the hands comes first
    turns = Turns(play, single_count=bool(rules and rules.single_count), closed=False)
    reading = next(turns.readings([[Slot(card) for card in hand] for hand in hands], 0), None)
    if reading is None:
        raise HandError(turns.fault[1])
    held = [[slot.card for slot in seat.laid + seat.left if slot.card] for seat in reading.seats]
    real, bare = _hands_of(held, rules)
    still_to_lay = [iter(hand) for hand in real]
    order = [next(still_to_lay[seat]) for seat in reading.layers]
    # A card that was laid by its rank is given back so, though the hand may have its suit.
    bare |= sum([c.bit for c, laid in zip(order, play, strict=True) if laid.card.suit is None])
    pegs = score_pegging(real, order, rules=rules)
    return [
        Peg(p.seat, as_written(p.card, bare), p.total, p.score, p.total == p.card.pips)
        for p in pegs
    ], bare


def _hands_of(hands: list[list[Written]], rules: Rules | None) -> tuple[list[list[Card]], int]:
    cards, bare = stand_ins([card for hand in hands for card in hand])
    pack = iter(cards)
    real = [list(islice(pack, len(hand))) for hand in hands]
    score_pegging(real, [], rules=rules)
    return real, bare

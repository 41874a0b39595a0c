"""Score a whole play of cards that may lack their suits, which make no difference in it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from cribbage.cards import Card, KnownCard, check_one_pack, stand_ins
from cribbage.errors import IllegalActionError
from cribbage.rules import Rules
from cribbage.scoring._known import KnownScore
from cribbage.scoring._whole_play import score_order, score_pegging


class KnownPeg(NamedTuple):
    """A :class:`PeggedCard` that may lack its suit."""

    seat: int | None  # None if the hands are not given
    card: KnownCard
    total: int  # the count
    score: KnownScore  # with any go


def pegs_in_order(cards: Sequence[KnownCard], rules: Rules, *, go: bool) -> list[KnownPeg]:
    """Score cards whose holders are unknown, as :func:`score_order` does."""
    real, pegs = stand_ins(cards), list[KnownPeg]()
    try:
        for card, (_, total, score) in zip(cards, score_order(real, rules, go=go), strict=True):
            pegs.append(KnownPeg(None, card, total, KnownScore.of(score.items, real, cards)))
    except IllegalActionError as error:  # its message has a made-up suit, so word it again
        why = f"the play is over before {cards[len(pegs)]}"
        raise IllegalActionError(why, error.reason) from None
    return pegs


def pegs_from_hands(
    hands: Sequence[Sequence[KnownCard]],
    order: Iterable[tuple[int, KnownCard]],
    rules: Rules | None,
) -> list[KnownPeg]:
    """Score a play as :func:`score_pegging` does. ``order`` has each card's seat, and the card."""
    cards = [card for hand in hands for card in hand]
    check_one_pack(cards)
    pack = iter(stand_ins(cards))
    held = [list(islice(pack, len(hand))) for hand in hands]
    real, known = list[Card](), []
    for seat, card in order:
        real.append(next(c for c in held[seat] if c.rank == card.rank and c not in real))
        known.append(card)
    return [
        KnownPeg(peg.seat, card, peg.total, KnownScore.of(peg.score.items, real, known))
        for peg, card in zip(score_pegging(held, real, rules=rules), known, strict=True)
    ]

"""Score a whole play, count after count."""

from collections.abc import Iterable, Iterator, Sequence
from typing import final

import attrs

from cribbage._checks import counted, expect
from cribbage.cards._card import Card, CardsLike, as_cards, refuse_repeats
from cribbage.cards._hand import Hand, as_hands, without
from cribbage.cards._play import MAX_COUNT, NEW_COUNT, Play
from cribbage.errors import HandError, IllegalActionError, Reason
from cribbage.rules import Rules
from cribbage.scoring._categories import LARGEST_HAND
from cribbage.scoring._pegging import check_playable, next_to_play, peg_go, peg_last_laid
from cribbage.scoring._score import Score, score_of


@final
@attrs.frozen
class PeggedCard:
    """One card of a play, as :func:`score_pegging` reports it."""

    seat: int
    """Who laid it: an index into the hands."""
    card: Card
    """The card."""
    total: int
    """The count that it made."""
    score: Score
    """What it pegged, with any go or last card."""


def score_pegging(
    hands: Iterable[CardsLike], order: CardsLike, *, rules: Rules | None = None
) -> tuple[PeggedCard, ...]:
    """Score a whole or partial play, with one entry for each card.

    >>> hands = ["KS 9H 4C 2D", "QD 8C 7S 6H"]
    >>> for peg in score_pegging(hands, "KS QD 9H 2D 8C"):
    ...     print(peg.seat, peg.card, peg.total, peg.score.total)
    0 KS 10 0
    1 QD 20 0
    0 9H 29 0
    0 2D 31 2
    1 8C 8 0

    Args:
        hands: Two to four hands of one to eight cards. The first leads.
        order: The cards as they were laid.
        rules: If given, the hands must be as many and as large as in that variant, and a
            five-card play stops after one count.

    Raises:
        HandError: A card is given twice, or the hands are of the wrong number or size.
        IllegalActionError: The order could not happen.
    """
    held = list(as_hands(hands))
    cards = as_cards(order)
    _check_hands(held, rules)
    refuse_repeats(cards)
    pegs = []
    play = NEW_COUNT
    seat: int | None = 0
    for card in cards:
        if seat is None:
            raise _too_late(card)
        _check_turn(held, seat, card)
        check_playable(seat, held[seat], play, card)
        held[seat] = without(held[seat], card)
        play = play.add(card)
        following = next_to_play(held, seat, play.total)
        score = _score(play, ends_count=following is None, last_card=not any(held))
        pegs.append(PeggedCard(seat, card, play.total, score))
        if following is None and not (rules and rules.single_count):
            play, following = NEW_COUNT, next_to_play(held, seat, 0)
        seat = following
    return tuple(pegs)


def score_order(cards: Sequence[Card], rules: Rules) -> Iterator[tuple[Card, int, Score]]:
    """Score cards whose holders are unknown. A count ends where the next card would not fit."""
    refuse_repeats(cards)
    play = NEW_COUNT
    for place, card in enumerate(cards, 1):
        if place > 1 and not play and rules.single_count:
            raise _too_late(card)
        play = play.add(card)
        last_card = place == len(cards) == rules.players * rules.kept
        blocked = place < len(cards) and not play.accepts(cards[place])
        ends_count = last_card or blocked or play.total == MAX_COUNT
        yield card, play.total, _score(play, ends_count=ends_count, last_card=last_card)
        if ends_count:
            play = NEW_COUNT


def _score(play: Play, *, ends_count: bool, last_card: bool) -> Score:
    score = peg_last_laid(play.cards, play.total)
    if ends_count:
        return score_of(score.items + peg_go(play.cards, play.total, last_card=last_card).items)
    return score


def _too_late(card: Card) -> IllegalActionError:
    return IllegalActionError(f"the play is over before {card}", Reason.GAME_OVER)


def _check_turn(hands: Sequence[Hand], seat: int, card: Card) -> None:
    for holder, hand in enumerate(hands):
        if holder != seat and card in hand:
            raise IllegalActionError(
                f"seat {holder} holds {card}, but it is seat {seat}'s turn", Reason.OUT_OF_TURN
            )


def _check_hands(hands: Sequence[Hand], rules: Rules | None) -> None:
    if not 2 <= len(hands) <= 4:
        raise HandError(f"a play has 2 to 4 hands, not {len(hands)}")
    for hand in hands:
        if not 1 <= len(hand) <= LARGEST_HAND:
            raise HandError(f"a hand has 1 to {LARGEST_HAND} cards, not {len(hand)}")
    refuse_repeats(card for hand in hands for card in hand)
    if rules is not None:
        expect(rules, Rules, "rules")
        if [len(hand) for hand in hands] != [rules.kept] * rules.players:
            raise HandError(
                f"these rules have {rules.players} hands of {counted(rules.kept, 'card')}"
            )

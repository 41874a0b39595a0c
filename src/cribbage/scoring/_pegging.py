"""The rules of the play: what a card pegs, whose turn it is, and what the go is worth."""

from bisect import insort
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, final

import attrs

from cribbage._checks import expect
from cribbage._wording import counted
from cribbage.cards import (
    MAX_COUNT,
    NEW_COUNT,
    Card,
    CardLike,
    CardsLike,
    Hand,
    Play,
    Ranked,
    as_card,
    as_hands,
    cards_in_order,
    cards_that_fit,
    refuse_repeats,
    total_of,
    without,
)
from cribbage.errors import HandError, IllegalActionError, IllegalCardsError, Reason
from cribbage.rules import Rules
from cribbage.scoring._combinations import SHORTEST_RUN
from cribbage.scoring._score import (
    NOTHING,
    Score,
    ScoreItem,
    ScoreKind,
    item_of,
    new_score,
    score_of,
)
from cribbage.scoring._show import LARGEST_HAND

# Ranks can be laid in millions of orders, so this table stops growing. Common ones come first.
_POINTS: dict[int, int] = {}
_MOST_REMEMBERED = 40_000

_new_tuple = tuple.__new__  # skips the Python-level constructor of a named tuple


def peg_count(cards: tuple[Ranked, ...], total: int) -> list[ScoreItem]:
    """Two for making the count fifteen or 31."""
    if total == 15:
        return [item_of(ScoreKind.FIFTEEN, cards, 2)]
    if total == MAX_COUNT:
        return [item_of(ScoreKind.THIRTY_ONE, cards, 2)]
    return []


def peg_pairs(cards: tuple[Ranked, ...]) -> list[ScoreItem]:
    """Two for each pair among the last cards, while they are all of one rank."""
    size = 1
    while size < len(cards) and cards[-size - 1].rank == cards[-1].rank:
        size += 1
    return [item_of(ScoreKind.PAIR, cards[-size:], size * (size - 1))] if size > 1 else []


def peg_run(cards: tuple[Ranked, ...]) -> list[ScoreItem]:
    """One a card for the longest tail that makes a run, in any order."""
    ranks: list[int] = []
    longest = 0
    for card in reversed(cards):
        if card.rank in ranks:
            break
        insort(ranks, card.rank)
        if ranks[-1] - ranks[0] + 1 == len(ranks) >= SHORTEST_RUN:
            longest = len(ranks)
    return [item_of(ScoreKind.RUN, cards[-longest:], longest)] if longest else []


def peg_last_laid(cards: tuple[Ranked, ...], total: int) -> Score:
    """Return what the last of a count's ``cards`` pegs, without any go."""
    return new_score((*peg_count(cards, total), *peg_pairs(cards), *peg_run(cards)))


def peg_go(cards: tuple[Ranked, ...], total: int, *, last_card: bool) -> Score:
    """One for ending a count, unless it ended on 31, which has had its two."""
    if total == MAX_COUNT:
        return NOTHING
    return new_score((item_of(ScoreKind.LAST_CARD if last_card else ScoreKind.GO, cards[-1:], 1),))


def score_play(play: CardsLike, card: CardLike) -> Score:
    """Score a card laid on a play: fifteen, 31, pairs and runs.

    The go depends on the cards still held; :func:`score_pegging` includes it.

    >>> print(score_play("4H 6D", "5S"))
    Fifteen  4H 6D 5S  2
    Run      4H 6D 5S  3
    Total              5

    Raises:
        NotationError: Text does not read as cards.
        HandError: A card is given twice, or the count passes 31.
    """
    after = Play(play).add(card)
    return peg_last_laid(after.cards, after.total)


def play_points(play: CardsLike, card: CardLike) -> int:
    """Return the total of :func:`score_play`, faster.

    >>> play_points("7C 7D 7H", "7S")
    12

    Raises:
        NotationError: Text does not read as cards.
        HandError: A card is given twice, or the count passes 31.
    """
    if type(play) is not Play:
        play = Play(play)
    if type(card) is not Card:
        card = as_card(card)
    key = play.rank_key + card.rank
    points = _POINTS.get(key)
    if points is None or not play.fitting & card.mask:
        points = score_play(play, card).total
        if len(_POINTS) < _MOST_REMEMBERED:
            _POINTS[key] = points
    return points


class Holding(Protocol):
    """A hand, or all that a hidden hand may hold."""

    @property
    def mask(self) -> int: ...


class Turn(NamedTuple):
    """What follows a card."""

    seat: int | None  # who lays next, or None if the play is over
    stuck: tuple[int, ...]  # the seats passed over that have cards, and so say go
    go: Score | None  # None while the count goes on; then what its last card pegs for ending it


def lay(hands: Sequence[Hand], play: Play, seat: int, card: Card) -> tuple[tuple[Hand, ...], Play]:
    """Return the hands and the count after ``seat``, whose turn it is, lays ``card``."""
    held = [*hands]
    if not held[seat].mask & card.mask:
        raise not_held(seat, card)
    if not play.fitting & card.mask:
        raise IllegalCardsError(
            f"{card} would take the count from {play.total} over 31, and seat {seat} "
            "has a card that fits",
            Reason.OVER_31,
        )
    held[seat] = without(held[seat], card)
    return tuple(held), play.add(card)


def next_turn(
    hands: Sequence[Holding], cards: tuple[Ranked, ...], total: int, seat: int, single_count: bool
) -> Turn:
    """Return what follows now that ``seat`` has laid the last of a count's ``cards``."""
    stuck: tuple[int, ...] = ()
    leader, other, seats, fitting = None, seat, len(hands), cards_that_fit(total)
    for _ in hands:
        other = (other + 1) % seats
        held = hands[other].mask
        if held & fitting:
            return _new_tuple(Turn, (other, stuck, None))
        if held and leader is None:
            leader = other
        if held and other != seat and total < MAX_COUNT:
            stuck += (other,)
    go = peg_go(cards, total, last_card=leader is None)
    return _new_tuple(Turn, (None if single_count else leader, stuck, go))


def peg_with_go(cards: tuple[Ranked, ...], turn: Turn) -> Score:
    """Return what the last of a count's ``cards`` pegs, with any go of the ``turn`` after it."""
    score = peg_last_laid(cards, total_of(cards))
    return score_of(score.items + turn.go.items) if turn.go else score


def not_held(seat: int, card: Card) -> IllegalActionError:
    # The same words wherever the card is, so that a refusal gives nothing away.
    return IllegalActionError(f"seat {seat} does not hold {card}", Reason.CARD_NOT_HELD)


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
        hands: Two to four hands of one to eight cards, or as many as the rules have. The first
            leads.
        order: The cards as they were laid.
        rules: If given, the hands must be as many and as large as in that variant, and a
            five-card play stops after one count.

    Raises:
        HandError: A card is given twice, or the hands are of the wrong number or size.
        IllegalActionError: The order could not happen.
    """
    held = as_hands(hands)
    cards = cards_in_order(order, "order")
    check_hand_sizes([len(hand) for hand in held], rules)
    refuse_repeats(card for hand in held for card in hand)
    refuse_repeats(cards)
    pegs = []
    play = NEW_COUNT
    seat: int | None = 0
    for card in cards:
        if seat is None:
            raise IllegalActionError(f"the play is over before {card}", Reason.GAME_OVER)
        _check_turn(held, seat, card)
        held, play = lay(held, play, seat, card)
        turn = next_turn(held, play.cards, play.total, seat, bool(rules and rules.single_count))
        pegs.append(PeggedCard(seat, card, play.total, peg_with_go(play.cards, turn)))
        seat, play = turn.seat, play if turn.go is None else NEW_COUNT
    return tuple(pegs)


def _check_turn(hands: Sequence[Hand], seat: int, card: Card) -> None:
    for holder, hand in enumerate(hands):
        if holder != seat and card in hand:
            raise IllegalActionError(
                f"seat {holder} holds {card}, but it is seat {seat}'s turn", Reason.OUT_OF_TURN
            )


def check_hand_sizes(sizes: list[int], rules: Rules | None) -> None:
    """Raise unless hands of these ``sizes`` could make a play, by the ``rules`` if given."""
    if rules is None and not 2 <= len(sizes) <= 4:
        raise HandError(f"a play has 2 to 4 hands, not {len(sizes)}; for five, give the rules")
    for size in sizes:
        if not 1 <= size <= LARGEST_HAND:
            raise HandError(f"a hand has 1 to {LARGEST_HAND} cards, not {size}")
    if rules is not None and sizes != [expect(rules, Rules, "rules").kept] * rules.players:
        raise HandError(f"these rules have {rules.players} hands of {counted(rules.kept, 'card')}")

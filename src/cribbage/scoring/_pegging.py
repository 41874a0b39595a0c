"""The rules of the play: what a card pegs, and what the go is worth."""

from bisect import insort

from cribbage.cards import MAX_COUNT, Card, CardLike, CardsLike, Play, Ranked, as_card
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

# Ranks can be laid in millions of orders, so this table stops growing. Common ones come first.
_POINTS: dict[int, int] = {}
_MOST_REMEMBERED = 40_000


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
    return score_of(peg_count(cards, total) + peg_pairs(cards) + peg_run(cards))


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

"""Pictures of hands, scores and the board. Each has its own background, to suit any page."""

from collections.abc import Iterable, Sequence

from cribbage._checks import counted, expect
from cribbage._public import publish
from cribbage.cards import (
    Card,
    CardLike,
    CardsLike,
    all_known,
    as_card,
    as_cards,
    as_known,
    refuse_repeats,
)
from cribbage.drawing import Picture, board_picture, cards_picture, score_picture
from cribbage.game import State, View
from cribbage.records import Game
from cribbage.scoring import Score

__all__ = ["Picture", "board", "hand", "score"]


def hand(cards: CardsLike, starter: CardLike | None = None, *, title: str | None = None) -> Picture:
    """Draw cards in the order given, with the starter set apart.

    >>> from cribbage import svg
    >>> "<title>jack of clubs; starter five of clubs</title>" in svg.hand("JC", "5C")
    True

    Args:
        cards: The hand.
        starter: The starter, if it has been cut.
        title: For screen readers, in place of the cards' names.

    Raises:
        HandError: A card is given twice.
    """
    held = as_cards(cards)
    cut = None if starter is None else as_card(starter)
    refuse_repeats([*held, cut] if cut else held)
    if title is None:
        title = _in_words(held) or "no cards"
        if cut:
            title += f"; starter {_in_words([cut])}"
    return cards_picture(all_known(held), as_known(cut) if cut else None, title=title)


def score(score: Score, *, title: str | None = None) -> Picture:
    """Draw a score, with the cards of each combination.

    >>> from cribbage import svg
    >>> "<title>2 points: two for his heels</title>" in svg.score(heels("JH"))
    True

    Args:
        score: What any scorer returned.
        title: For screen readers, in place of the spoken score.
    """
    expect(score, Score, "score")
    if title is None:
        title = f"{counted(score.total, 'point')}: {score.spoken()}"
    return score_picture(score, title)


def board(
    position: Game | State | View, *, names: Sequence[str] | None = None, title: str | None = None
) -> Picture:
    """Draw the board, with a lane for each side. The front peg is solid, and the back peg a ring.

    >>> from cribbage import svg
    >>> drawn = svg.board(new_game(scores=(94, 88)), names=["North", "South"])
    >>> "<title>North 94, South 88; game is 121</title>" in drawn
    True

    Args:
        position: Whose rules and pegs to draw.
        names: A name for each seat.
        title: For screen readers, in place of the scores.

    Raises:
        RulesError: There is not one name for each seat.
    """
    if isinstance(position, Game):
        position = position.state
    if not isinstance(position, State | View):
        raise TypeError(f"expected a Game, State or View, not {type(position).__name__}")
    return board_picture(position, names, title)


def _in_words(cards: Iterable[Card]) -> str:
    return ", ".join(f"{card.rank.name} of {card.suit.name}".lower() for card in cards)


publish(__name__)

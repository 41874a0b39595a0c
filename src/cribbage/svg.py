"""Pictures of hands, scores and the board. Each has its own background, to suit any page."""

import os
from collections.abc import Sequence
from typing import final

from cribbage._checks import class_of, expect
from cribbage._files import replace_file
from cribbage.cards import CardLike, CardsLike, as_card, as_cards, hand_picture, refuse_repeats
from cribbage.game import State, View, pegboard_of
from cribbage.hosting import Game
from cribbage.scoring import Score, score_picture

__all__ = ["Picture", "board", "hand", "score"]


@final
class Picture(str):
    """SVG text. A notebook displays it, and it can go into a page as it is."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file. Any old file is replaced whole, or else left as it was.

        >>> import pathlib, tempfile
        >>> from cribbage import svg
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     svg.hand("5H 5D 5S JC", "5C").save(pathlib.Path(folder, "hand.svg"))

        Raises:
            OSError: The file cannot be written.
        """
        replace_file(path, self.encode())

    def _repr_svg_(self) -> str:
        return str(self)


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
    return Picture(hand_picture(held, cut, title))


def score(score: Score, *, title: str | None = None) -> Picture:
    """Draw a score, with the cards of each combination.

    >>> from cribbage import svg
    >>> "<title>2 points: two for his heels</title>" in svg.score(heels("JH"))
    True

    Args:
        score: What any scorer returned.
        title: For screen readers, in place of the spoken score.
    """
    return Picture(score_picture(expect(score, Score, "score"), title))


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
        raise TypeError(f"expected a Game, State or View, not {class_of(position)}")
    return Picture(pegboard_of(position, names, title).draw())

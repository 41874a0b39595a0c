"""An itemised score."""

from collections.abc import Callable, Iterable, Sequence
from typing import SupportsIndex, final

import attrs

from cribbage._checks import as_flag, as_int, counted, expect
from cribbage._columns import in_columns
from cribbage._drawing import draw_sum
from cribbage._frozen import builder
from cribbage.cards import Card, CardsLike, as_cards, names, refuse_repeats
from cribbage.errors import HandError
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._talk import Item, label, spoken_score


def as_points(points: SupportsIndex) -> int:
    return as_int(points, "points")


def _cards(cards: CardsLike) -> tuple[Card, ...]:
    return tuple(as_cards(cards))


@final
@attrs.frozen(weakref_slot=False)
class ScoreItem:
    """One combination, and what it is worth."""

    kind: ScoreKind
    """What scored."""
    cards: tuple[Card, ...] = attrs.field(converter=_cards)
    """The cards that made it: in index order in the show, and as laid in the play."""
    points: int = attrs.field(converter=as_points)
    """Its points, at least 1."""

    def __attrs_post_init__(self) -> None:
        expect(self.kind, ScoreKind, "kind")
        refuse_repeats(self.cards)
        if self.points < 1:
            raise HandError(f"a combination scores at least 1, not {self.points}")


def _items(items: Iterable[ScoreItem]) -> tuple[ScoreItem, ...]:
    return tuple(expect(item, ScoreItem, "an item") for item in items)


@final
@attrs.frozen(weakref_slot=False)
class Score:
    """Points, with the cards that made them. ``str`` lists them, and ``int`` gives the total.

    A score of nothing is false. To compare a score with a number, use :attr:`total`.

    >>> print(score_hand("7C 8D 8H KS", "2C"))
    Fifteen  7C 8D  2
    Fifteen  7C 8H  2
    Pair     8D 8H  2
    Total           6
    """

    items: tuple[ScoreItem, ...] = attrs.field(default=(), converter=_items)
    """The combinations. In the show their order is fifteens, pairs, runs, flush, nobs."""

    @property
    def total(self) -> int:
        """The sum of the items."""
        total = 0
        for item in self.items:
            total += item.points
        return total

    def spoken(self, *, short: bool = False) -> str:
        """Return the score as a player says it aloud.

        >>> score_hand("7C 8D 8H KS", "2C").spoken()
        'fifteen two, fifteen four, and a pair is six'
        >>> score_hand("9C TD TH JS", "2C").spoken(short=True)
        'a double run is eight'

        Args:
            short: Whether to say runs and their pairs together: a double run, a triple run or a
                double double run.
        """
        return spoken_score(self.items, short=as_flag(short, "short"))

    def __int__(self) -> int:
        return self.total

    def __bool__(self) -> bool:
        return bool(self.items)

    def __str__(self) -> str:
        return in_rows(self.items)

    def _repr_svg_(self) -> str:
        return score_picture(self)


NOTHING = Score()
item_of: Callable[[ScoreKind, tuple[Card, ...], int], ScoreItem] = builder(ScoreItem)
new_score: Callable[[tuple[ScoreItem, ...]], Score] = builder(Score)


def score_of(items: Iterable[ScoreItem]) -> Score:
    return new_score(tuple(items))


def bare_points(kind: ScoreKind, points: int) -> Score:
    """Return a score of points that no cards made, such as a claim or the pone's bonus."""
    return score_of([item_of(kind, (), points)]) if points else NOTHING


def in_rows(items: Sequence[Item]) -> str:
    """Return a line for each item, with its name, cards and points, and a line for the total."""
    rows = [(label(item).capitalize(), names(item.cards), item.points) for item in items]
    rows.append(("Total", "", sum([item.points for item in items])))
    if any(item.cards for item in items):
        return "\n".join(in_columns(rows, "<<>"))
    return "\n".join(in_columns([(name, points) for name, _, points in rows], "<>"))


def score_picture(score: Score, title: str | None = None) -> str:
    """Draw a row for each item, and the total. The title defaults to the spoken score."""
    if title is None:
        title = f"{counted(score.total, 'point')}: {score.spoken()}"
    return draw_sum([(label(i).capitalize(), i.cards, i.points) for i in score.items], title)

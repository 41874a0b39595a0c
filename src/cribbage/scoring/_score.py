"""An itemised score, and the words that players say it in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import SupportsIndex, final

import attrs

from cribbage._checks import as_flag, as_int, expect
from cribbage._drawing import draw_sum
from cribbage._frozen import builder
from cribbage._wording import counted, in_columns
from cribbage.cards import Card, CardsLike, Ranked, as_cards, names, refuse_repeats
from cribbage.errors import HandError


class ScoreKind(StrEnum):
    """What a :class:`ScoreItem` is for. Later releases may add kinds."""

    FIFTEEN = "fifteen"
    """Cards that add to fifteen."""
    PAIR = "pair"
    """Two of a rank. In the play, three or four of a rank are one item too."""
    RUN = "run"
    """Three or more consecutive ranks."""
    FLUSH = "flush"
    """A hand of one suit."""
    NOBS = "nobs"
    """The jack of the starter's suit."""
    HEELS = "heels"
    """A jack as starter."""
    THIRTY_ONE = "thirty_one"
    """A count of exactly 31."""
    GO = "go"
    """The last card of a count that stops short of 31."""
    LAST_CARD = "last_card"
    """The last card of the whole play, short of 31."""
    PONE_BONUS = "pone_bonus"
    """The first pone's head start in the five-card game."""
    CLAIM = "claim"
    """Muggins: points pegged as claimed. Itemising them would give the true score away."""
    MUGGINS = "muggins"
    """Muggins: points that the opponent missed."""
    OVERCLAIM = "overclaim"
    """Muggins: the excess of the opponent's claim."""
    FALSE_CHALLENGE = "false_challenge"
    """Muggins: the points that the opponent called when none were missed."""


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
        rows = [(label(item).capitalize(), names(item.cards), item.points) for item in self.items]
        rows.append(("Total", "", self.total))
        if any(item.cards for item in self.items):
            return "\n".join(in_columns(rows, "<<>"))
        return "\n".join(in_columns([(name, points) for name, _, points in rows], "<>"))

    def _repr_svg_(self) -> str:
        return score_picture(self)


NOTHING = Score()
item_of: Callable[[ScoreKind, tuple[Ranked, ...], int], ScoreItem] = builder(ScoreItem)
new_score: Callable[[tuple[ScoreItem, ...]], Score] = builder(Score)


def score_of(items: Iterable[ScoreItem]) -> Score:
    return new_score(tuple(items))


def bare_points(kind: ScoreKind, points: int) -> Score:
    """Return a score of points that no cards made, such as a claim or the pone's bonus."""
    return score_of([item_of(kind, (), points)]) if points else NOTHING


def score_picture(score: Score, title: str | None = None) -> str:
    """Draw a row for each item, and the total. The title defaults to the spoken score."""
    if title is None:
        title = f"{counted(score.total, 'point')}: {score.spoken()}"
    return draw_sum([(label(i).capitalize(), i.cards, i.points) for i in score.items], title)


_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_PAIRS = {3: "pair royal", 4: "double pair royal"}
# By the numbers of runs and of pairs.
_MULTIPLE_RUNS = {(2, 1): "double", (3, 3): "triple", (4, 2): "double double", (4, 6): "quadruple"}
_POINTS_FOR = {
    ScoreKind.NOBS: "his nobs",
    ScoreKind.HEELS: "his heels",
    ScoreKind.GO: "the go",
    ScoreKind.LAST_CARD: "last card",
    ScoreKind.PONE_BONUS: "last",
    ScoreKind.CLAIM: "the claim",
    ScoreKind.MUGGINS: "muggins",
    ScoreKind.OVERCLAIM: "the overclaim",
    ScoreKind.FALSE_CHALLENGE: "the false challenge",
}


def in_words(number: int) -> str:
    if not 0 <= number < 100:
        return str(number)
    if number < 20:
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def label(item: ScoreItem) -> str:
    """Return the name of an item, such as "pair royal" or "last card"."""
    if item.kind is ScoreKind.PAIR:
        return _PAIRS.get(len(item.cards), "pair")
    return "thirty-one" if item.kind is ScoreKind.THIRTY_ONE else item.kind.replace("_", " ")


def spoken_score(items: Sequence[ScoreItem], *, in_play: bool = False, short: bool = False) -> str:
    """Return the items as a player says them, with a running total.

    ``in_play`` gives "fifteen for two", not "fifteen two". ``short`` gives "a double run", not
    its runs and its pair.
    """
    phrases: list[str] = []
    total = 0
    for kind, name, points in _short_phrases(items) if short else _phrases(items):
        total += points
        if kind is ScoreKind.FIFTEEN and not in_play:
            phrases.append(f"{name} {in_words(total)}")
        elif phrases or kind is None:
            phrases.append(f"{name} is {in_words(total)}")
        else:
            phrases.append(name if kind in _POINTS_FOR else f"{name} for {in_words(total)}")
    if len(phrases) > 1 and items[-1].kind is not ScoreKind.FIFTEEN:
        phrases[-1] = f"and {phrases[-1]}"
    return ", ".join(phrases) or "no score"


def _short_phrases(items: Sequence[ScoreItem]) -> Iterator[tuple[ScoreKind | None, str, int]]:
    """Yield what :func:`_phrases` does, but with a double run or the like as one, of no kind."""
    stretches: dict[frozenset[int], list[ScoreItem]] = {}
    for item in items:
        if item.kind is ScoreKind.RUN:
            stretches.setdefault(frozenset(card.rank for card in item.cards), []).append(item)
    rest, together = list(items), []
    for ranks, runs in stretches.items():
        pairs = [
            i for i in items if i.kind is ScoreKind.PAIR and {c.rank for c in i.cards} <= ranks
        ]
        if name := _MULTIPLE_RUNS.get((len(runs), len(pairs))):
            length = f" of {in_words(len(ranks))}" if len(ranks) > 3 else ""
            together.append((None, f"a {name} run{length}", sum(i.points for i in runs + pairs)))
            rest = [item for item in rest if item not in runs + pairs]
    fifteens = [item for item in rest if item.kind is ScoreKind.FIFTEEN]
    yield from _phrases(fifteens)
    yield from together
    yield from _phrases([item for item in rest if item not in fifteens])


def _phrases(items: Sequence[ScoreItem]) -> Iterator[tuple[ScoreKind, str, int]]:
    """Yield the kind, words and points of each thing that a player says.

    The pairs of one rank are said together, and so are the runs of one length.
    """
    for (kind, _), members in groupby(items, key=_said_together):
        group = list(members)
        points = sum(item.points for item in group)
        if kind is ScoreKind.PAIR:
            size = next((size for size in _PAIRS if size * (size - 1) == points), 2)
            yield kind, f"a {_PAIRS.get(size, 'pair')}", points
        elif kind is ScoreKind.RUN:
            runs = "a run" if len(group) == 1 else f"{in_words(len(group))} runs"
            yield kind, f"{runs} of {in_words(len(group[0].cards))}", points
        elif kind is ScoreKind.FLUSH:
            yield kind, "a flush", points
        elif kind in _POINTS_FOR:
            yield kind, f"{in_words(points)} for {_POINTS_FOR[kind]}", points
        else:
            yield from ((kind, label(item), item.points) for item in group)


def _said_together(item: ScoreItem) -> tuple[ScoreKind, object]:
    if item.kind is ScoreKind.PAIR:
        return item.kind, {card.rank for card in item.cards}
    return item.kind, len(item.cards)

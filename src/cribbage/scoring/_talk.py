"""Scores in the words that players use."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Protocol

from cribbage.cards import Card, KnownCard
from cribbage.scoring._kinds import ScoreKind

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


class Item(Protocol):
    """An item of a score, whether or not its cards have suits."""

    @property
    def kind(self) -> ScoreKind: ...
    @property
    def cards(self) -> Sequence[Card | KnownCard]: ...
    @property
    def points(self) -> int: ...


def in_words(number: int) -> str:
    if not 0 <= number < 100:
        return str(number)
    if number < 20:
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def label(item: Item) -> str:
    """Return the name of an item, such as "pair royal" or "last card"."""
    if item.kind is ScoreKind.PAIR:
        return _PAIRS.get(len(item.cards), "pair")
    return "thirty-one" if item.kind is ScoreKind.THIRTY_ONE else item.kind.replace("_", " ")


def spoken_score(items: Sequence[Item], *, in_play: bool = False, short: bool = False) -> str:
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


def _short_phrases(items: Sequence[Item]) -> Iterator[tuple[ScoreKind | None, str, int]]:
    """Yield what :func:`_phrases` does, but with a double run or the like as one, of no kind."""
    stretches: dict[frozenset[int], list[Item]] = {}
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


def _phrases(items: Sequence[Item]) -> Iterator[tuple[ScoreKind, str, int]]:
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


def _said_together(item: Item) -> tuple[ScoreKind, object]:
    if item.kind is ScoreKind.PAIR:
        return item.kind, {card.rank for card in item.cards}
    return item.kind, len(item.cards)

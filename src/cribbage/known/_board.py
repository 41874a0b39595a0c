"""Every hole that each side's peg may be in, when some points are in doubt."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from cribbage.game import is_void, settle_challenge, settle_claim, sides_out
from cribbage.rules import Rules, opponent_of
from cribbage.scoring import KnownScore, Score, ScoreKind, Verdict, bare_points, verdict_on


class Totals(NamedTuple):
    """The points that something may be worth. The first is what the written cards or claim give."""

    right: Sequence[int]
    possible: Sequence[int] = ()  # these need something that is not written, such as nobs

    def map(self, change: Callable[[int], int]) -> "Totals":
        return Totals([*map(change, self.right)], [*map(change, self.possible)])


class Award(NamedTuple):
    seat: int
    part: str  # what it is called in a sum, such as "pegged" or "crib"
    score: KnownScore


class Way(NamedTuple):
    """One way in which a side's peg may have moved."""

    hole: int
    is_sure: bool = True  # False if it needs a total that is only possible
    or_more: bool = False  # some of the play is forgotten, so any later hole will do
    awards: tuple[Award, ...] = ()


Pegs = tuple[tuple[Way, ...], ...]  # by side; and a side's first way is the one that is written


class KnownBoard(NamedTuple):
    """Each side is followed by itself, so no combination of their ways is ruled out."""

    rules: Rules
    pegs: Pegs  # if nobody is out. A side that is surely out has no way left here.
    endings: tuple[Pegs, ...] = ()  # the pegs at each moment when the game may have ended
    result: tuple[Way, ...] | None = None  # the ending, if the points as written lead to one

    @classmethod
    def at(cls, rules: Rules, scores: Iterable[int]) -> Self:
        return cls(rules, tuple([(Way(score),) for score in scores]))

    @property
    def as_written(self) -> tuple[Way, ...]:
        """Each side's way if every claim stands, and nothing scores that is not written."""
        return self.result or tuple([ways[0] for ways in self.pegs])

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([way.hole for way in self.as_written])

    @property
    def is_surely_over(self) -> bool:
        return not all(self.pegs)

    def other_may_be_out(self, seat: int) -> bool:
        """Say whether a side other than this seat's may have ended the game."""
        side = self.rules.side_of(seat)
        return any(pegs[side][0].hole < self.rules.targets[side] for pegs in self.endings)

    def going_on(self) -> Self:
        """Return the board once it is known that the game has not ended yet."""
        return self._replace(endings=(), result=None)

    def verdicts_on(self, scores: tuple[int, ...]) -> list[tuple[Verdict, Way]]:
        """Judge each side's score, by the moment of the deal that suits them all best.

        Return each verdict with the way that the side would have gone by then, as it is written.
        """
        targets, winners = self.rules.targets, sides_out(self.rules, scores)
        moments = (*self.endings, self.pegs) if winners else (self.pegs, *self.endings)
        verdicts, pegs = min(
            ((list(map(_verdict_on_score, scores, each, targets)), each) for each in moments),
            key=lambda both: (both[0].count("wrong"), both[0].count("unsure")),
        )
        ways = list(self.as_written)
        if winners and verdicts[winners[0]] != "wrong":  # the others stopped when it went out
            ways = [ways[side] if side in winners else each[0] for side, each in enumerate(pegs)]
        elif winners:  # a wrong winner is one mistake, not two
            (blamed,) = sides_out(self.rules, self.scores) or winners
            verdicts = ["wrong" if side == blamed else "right" for side in range(len(scores))]
        return list(zip(verdicts, ways, strict=True))

    def restarted(self, scores: Sequence[int], verdicts: Sequence[Verdict]) -> "KnownBoard":
        """Return the board for a deal that is said to start from these scores.

        A wrong one may be only a slip of the pen, so that side may start from the right one too.
        """
        pegs = []
        for score, verdict, ways in zip(scores, verdicts, self.pegs, strict=True):
            others = ways if verdict == "wrong" else ()
            pegs.append((Way(score), *(way._replace(awards=()) for way in others)))
        return KnownBoard(self.rules, tuple(pegs))

    def totals_for_card(self, seat: int, score: KnownScore, go: KnownScore) -> Totals:
        """Return what may be claimed for a card together with its go.

        The stinkhole may void the go. One that comes after the winning points may be left out.
        """
        side, right, possible = self.rules.side_of(seat), list[int](), list[int]()
        for way in self.pegs[side]:
            to_go = self.rules.targets[side] - way.hole - score.total
            totals = right if way.is_sure else possible
            if to_go <= 0 or self._is_void(to_go, go):
                totals.append(score.total)
            if not self._is_void(to_go, go):
                totals.append(score.total + go.total)
        return Totals(right, possible)

    def peg(self, seat: int, part: str, score: KnownScore, totals: Totals | None = None) -> Self:
        """Peg a score, or any one of some totals in its place."""
        side = self.rules.side_of(seat)
        right, possible = totals or Totals([score.total])
        awards = [
            Award(seat, part, score if points == score.total else _without_cards(points))
            for points in (*right, *possible)
        ]
        target, moved = self.rules.targets[side], []
        for way in self.pegs[side]:
            for place, award in enumerate(awards):
                is_sure, points = way.is_sure and place < len(right), award.score.total
                if self._is_void(target - way.hole, award.score):
                    moved.append(way._replace(is_sure=is_sure))
                    continue
                so_far = (*way.awards, award)
                moved.append(Way(min(way.hole + points, target), is_sure, way.or_more, so_far))
                if way.or_more and points:
                    moved.append(Way(target, is_sure, False, so_far))
        return self._moved(side, moved)

    def peg_wrong_claim(self, seat: int, part: str, claim: int, true: Totals) -> Self:
        """Without muggins it may have stood, been put right, or been taken by the opponent."""
        own = Totals([claim, *true.right], true.possible)
        return self._peg_both(seat, part, own, own.map(lambda total: abs(total - claim)))

    def peg_claim(self, seat: int, part: str, claim: int | None, true: Totals) -> Self:
        """Peg a claim in muggins, or with None a right one. A wrong one may have been put right."""

        def settled(total: int) -> tuple[Score, Score]:
            count = bare_points(ScoreKind.CLAIM, total)
            return settle_claim(self.rules, count, total if claim is None else claim)

        own, other = (
            true.map(lambda n: settled(n)[0].total),
            true.map(lambda n: settled(n)[1].total),
        )
        if claim not in (None, *true.right):
            own = Totals([*own.right, *true.right], [*own.possible, *true.possible])
            other = Totals([*other.right, 0], other.possible)
        return self._peg_both(seat, part, own, other)

    def peg_challenge(self, seat: int, called: int, missed: Totals) -> Self:
        """Peg a challenge to this seat's claim. After an overclaim there is none."""

        def points(to: int) -> Totals:
            return missed.map(
                lambda n: settle_challenge(self.rules, n, called)[to].total if n >= 0 else 0
            )

        return self._peg_both(seat, "muggins", points(0), points(1))

    def forget_the_play(self) -> Self:
        """Allow for any number of points, with which any side may have gone out."""
        pegs = [tuple([way._replace(or_more=True) for way in ways]) for ways in self.pegs]
        board = self._replace(pegs=tuple(pegs))
        for side, (ways, target) in enumerate(zip(pegs, self.rules.targets, strict=True)):
            board = board._moved(side, [*ways, *(way._replace(hole=target) for way in ways)])
        return board

    def _peg_both(self, seat: int, part: str, own: Totals, other: Totals) -> Self:
        board = self.peg(seat, part, KnownScore(), own)
        return board.peg(opponent_of(self.rules, seat), "muggins", KnownScore(), other)

    def _is_void(self, to_go: int, score: KnownScore) -> bool:
        return bool(score.items) and is_void(self.rules, to_go, score.items[0].kind)

    def _moved(self, side: int, ways: Sequence[Way]) -> Self:
        """Give a side new ways, and keep one for each hole. Those at the target make an ending."""
        target, found = self.rules.targets[side], dict[tuple[int, bool], Way]()
        for way in ways:
            first = found.setdefault(key := (way.hole, way.or_more), way)
            if way.is_sure and not first.is_sure:
                found[key] = way
        # A way that allows any later hole makes those beyond it needless, unless one is the first.
        last = min([w.hole for w in found.values() if w.or_more and w.is_sure], default=target)
        kept = [way for place, way in enumerate(found.values()) if way.hole <= last or not place]
        short = tuple([way for way in kept if way.hole < target])
        out = tuple([way for way in found.values() if way.hole == target])
        ending = (*self.pegs[:side], out, *self.pegs[side + 1 :])
        board = self._replace(pegs=(*self.pegs[:side], short, *self.pegs[side + 1 :]))
        if not all(ending):
            return board
        if not self.result and ways[0].hole == target:
            board = board._replace(result=tuple([each[0] for each in ending]))
        return board._replace(endings=(*self.endings, ending))


def _verdict_on_score(score: int, ways: Sequence[Way], target: int) -> Verdict:
    reached = [w for w in ways if score == w.hole or (w.or_more and w.hole < score < target)]
    return verdict_on(score, [score for way in reached if way.is_sure], [score for _ in reached])


@lru_cache(maxsize=64)
def _without_cards(points: int) -> KnownScore:
    return KnownScore.of(bare_points(ScoreKind.CLAIM, points).items)

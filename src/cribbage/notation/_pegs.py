"""Where each side's peg may be, when a written game leaves some points in doubt.

A record may leave out a suit or part of the play, or have a wrong claim that the players may have
corrected. So a peg is followed along every *way* that it may have moved. If a side on hole 60 shows
a hand that is 4, or 5 with nobs, then the hand's :class:`Totals` are a sure 4 and an unsure 5, and
the side has two ways: a sure one to hole 64, and an unsure one to hole 65.

When a way reaches the target, the game may have ended. The pegs at that moment are set aside as an
*ending*, and the other ways go on. The next written scores are then judged against all of them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

from cribbage._partial import Verdict
from cribbage.game import Award, hole_after, is_void, settle_call, sides_out
from cribbage.rules import Rules, opponent_of
from cribbage.scoring import NOTHING, Score, ScoreKind, bare_points


class Totals(NamedTuple):
    """The numbers of points that a card or a hand may be worth."""

    sure: Sequence[int]  # these fit what is written; the first is what the cards or claim give
    unsure: Sequence[int] = ()  # these need something that is not written, such as nobs

    @property
    def every(self) -> tuple[int, ...]:
        """The sure totals, and then the unsure ones."""
        return (*self.sure, *self.unsure)

    def map(self, change: Callable[[int], int]) -> "Totals":
        """Return the totals with ``change`` applied to each."""
        return Totals([*map(change, self.sure)], [*map(change, self.unsure)])


class Pegged(NamedTuple):
    """Points that a seat pegged."""

    seat: int
    part: str  # their name in a message, such as "pegged" or "crib"
    points: int  # negative if the table took them back
    score: Score = NOTHING  # nothing for an award


class Way(NamedTuple):
    """One way in which a side's peg may have moved."""

    hole: int  # where the peg ends up
    is_sure: bool = True  # False if the way needs an unsure total
    or_more: bool = False  # some of the play is forgotten, so any later hole will do
    pegged: tuple[Pegged, ...] = ()  # what moved the peg in this deal


Pegs = tuple[tuple[Way, ...], ...]  # each side's ways, of which the first is the one as written


class Board(NamedTuple):
    """The ways that each side's peg may have moved. Pegging returns a new board.

    Each side is followed by itself, so any way of one side may go with any way of another.
    """

    rules: Rules
    pegs: Pegs  # the ways that are short of the target; a side that is surely out has none
    endings: tuple[Pegs, ...] = ()  # the pegs at each moment when the game may have ended
    result: tuple[Way, ...] | None = None  # each side's way, if the points as written end the game

    @classmethod
    def at(cls, rules: Rules, scores: Iterable[int]) -> Self:
        """Return a board on which each side is surely at its score."""
        return cls(rules, tuple([(Way(score),) for score in scores]))

    @property
    def as_written(self) -> tuple[Way, ...]:
        """Each side's way if every claim stands, and nothing scores that is not written."""
        return self.result or tuple([ways[0] for ways in self.pegs])

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's score, by the points as they are written."""
        return tuple([way.hole for way in self.as_written])

    @property
    def is_surely_over(self) -> bool:
        """Whether some side is out by every way, and so has none left short of the target."""
        return not all(self.pegs)

    def other_may_be_out(self, seat: int) -> bool:
        """Say whether a side other than this seat's may have ended the game."""
        side = self.rules.side_of(seat)
        # In an ending, every side is short of its target but the one that went out.
        return any(pegs[side][0].hole < self.rules.targets[side] for pegs in self.endings)

    def going_on(self) -> Self:
        """Return the board without its endings, because the record shows that the game went on."""
        return self._replace(endings=(), result=None)

    def verdicts_on(self, scores: tuple[int, ...]) -> list[tuple[Verdict, Way]]:
        """Judge the ``scores`` that are written after this deal. Return a pair for each side.

        A pair is the verdict on the side's score, and the way that explains what it should be. All
        the scores are compared with one moment: the ending, or the pegs now, that fits them best.
        """
        out = sides_out(self.rules, scores)
        # A tie goes to the first moment: an ending if the scores have a winner, or else now.
        moments = (*self.endings, self.pegs) if out else (self.pegs, *self.endings)
        pegs, verdicts = _best_fit(scores, moments, self.rules.targets)
        ways = list(self.as_written)
        if out and verdicts[out[0]] != "wrong":  # the other sides stopped when this one went out
            ways = [ways[side] if side in out else each[0] for side, each in enumerate(pegs)]
        elif out:  # a wrong winner is one mistake, not two
            (blamed,) = sides_out(self.rules, self.scores) or out
            verdicts = ["wrong" if side == blamed else "right" for side in range(len(scores))]
        return list(zip(verdicts, ways, strict=True))

    def restarted(self, scores: Sequence[int], verdicts: Sequence[Verdict]) -> "Board":
        """Return the board for the next deal, given its written ``scores`` and their ``verdicts``.

        A wrong score may be only a slip of the pen, so that side may also still be on any hole that
        its points led to.
        """
        pegs = []
        for score, verdict, ways in zip(scores, verdicts, self.pegs, strict=True):
            others = ways if verdict == "wrong" else ()
            pegs.append((Way(score), *(way._replace(pegged=()) for way in others)))
        return Board(self.rules, tuple(pegs))

    def totals_for_card(self, seat: int, score: Score, go: Score) -> Totals:
        """Return what a seat may claim for a card that pegs ``score``, together with its ``go``.

        The stinkhole may void the go. A go that comes after the winning points may be left out.
        """
        side = self.rules.side_of(seat)
        sure: list[int] = []
        unsure: list[int] = []
        for way in self.pegs[side]:
            to_go = self.rules.targets[side] - way.hole - score.total
            totals = sure if way.is_sure else unsure
            if to_go <= 0 or self._is_void(to_go, go):
                totals.append(score.total)
            if not self._is_void(to_go, go):
                totals.append(score.total + go.total)
        return Totals(sure, unsure)

    def peg(self, seat: int, part: str, score: Score, totals: Totals | None = None) -> Self:
        """Return the board after a seat pegs ``score``, which messages will name ``part``.

        If ``totals`` are given, the seat pegs any one of them instead, so each way branches.
        """
        totals = totals or Totals([score.total])
        choices = [
            Pegged(seat, part, n, score if n == score.total else bare_points(ScoreKind.CLAIM, n))
            for n in totals.every
        ]
        return self._peg_one_of(seat, choices, len(totals.sure))

    def peg_award(self, award: Award) -> Self:
        return self._peg_one_of(award.seat, [Pegged(award.seat, "awards", award.points)], 1)

    def _peg_one_of(self, seat: int, choices: Sequence[Pegged], sure: int) -> Self:
        """Return the board after a seat pegs any of ``choices``, whose first ``sure`` are sure."""
        side = self.rules.side_of(seat)
        target = self.rules.targets[side]
        moved = []
        for way in self.pegs[side]:
            for place, pegged in enumerate(choices):
                is_sure = way.is_sure and place < sure
                if self._is_void(target - way.hole, pegged.score):
                    moved.append(way._replace(is_sure=is_sure))
                    continue
                hole, so_far = hole_after(way.hole, pegged.points, target), (*way.pegged, pegged)
                moved.append(Way(hole, is_sure, way.or_more, so_far))
                if way.or_more and pegged.points > 0:  # from a later hole, they may go out
                    moved.append(Way(target, is_sure, False, so_far))
        return self._moved(side, moved)

    def peg_wrong_claim(self, seat: int, part: str, claim: int, true: Totals) -> Self:
        """Return the board after a seat makes a wrong ``claim`` for cards worth one of ``true``.

        The rules have no muggins, so the record does not say what was pegged. The claim may have
        stood or been corrected, and the opponent may have taken the difference anyway.
        """
        own = Totals([claim, *true.sure], true.unsure)
        differences = own.map(lambda total: abs(total - claim))  # the first is 0: the claim stood
        return self._peg_both(seat, part, own, differences)

    def peg_call(
        self, seat: int, part: str, true: Totals, claim: int | None, called: int | None = None
    ) -> Self:
        """Return the board after a ``claim`` in muggins; or if ``called``, after its challenge.

        ``true`` is what the cards may really be worth. The call is settled by the rules against
        each of those totals. If no ``claim`` is written, the seat claimed its true points.
        """

        def pegged(total: int) -> tuple[int, int]:
            """Return the claimer's and the opponent's points, if ``total`` is the true one."""
            score, claimed = bare_points(ScoreKind.CLAIM, total), total if claim is None else claim
            stages = [*settle_call(self.rules, score, claimed, called or 0), (NOTHING, NOTHING)]
            own, other = stages[0 if called is None else 1]
            return own.total, other.total

        own, other = true.map(lambda n: pegged(n)[0]), true.map(lambda n: pegged(n)[1])
        if called is None and claim is not None and claim not in true.sure:
            # The players may instead have corrected the claim. Then the seat pegged its true
            # points, and the opponent nothing.
            own = Totals([*own.sure, *true.sure], [*own.unsure, *true.unsure])
            other = Totals([*other.sure, 0], other.unsure)
        return self._peg_both(seat, part, own, other)

    def forget_the_play(self) -> Self:
        """Return the board after a play that is not written.

        Each side may now be on any later hole, and may even have gone out.
        """
        pegs = [tuple([way._replace(or_more=True) for way in ways]) for ways in self.pegs]
        board = self._replace(pegs=tuple(pegs))
        for side, (ways, target) in enumerate(zip(pegs, self.rules.targets, strict=True)):
            board = board._moved(side, [*ways, *(way._replace(hole=target) for way in ways)])
        return board

    def _peg_both(self, seat: int, part: str, own: Totals, other: Totals) -> Self:
        """Return the board after a seat pegs one of ``own``, and its opponent one of ``other``."""
        board = self.peg(seat, part, NOTHING, own)
        return board.peg(opponent_of(self.rules, seat), "muggins", NOTHING, other)

    def _is_void(self, to_go: int, score: Score) -> bool:
        """Say whether the stinkhole voids ``score`` for a side with ``to_go`` holes to go."""
        return bool(score.items) and is_void(self.rules, to_go, score.items[0].kind)

    def _moved(self, side: int, ways: Sequence[Way]) -> Self:
        """Return the board with new ``ways`` for a side, of which the first is as written.

        Those short of the target become the side's pegs. Any at the target make an ending, which
        is also the result if it is the first ending that the points as written reach.
        """
        target, distinct = self.rules.targets[side], _one_for_each_hole(ways)
        # A sure way that allows any later hole covers the ways beyond it. The first is always kept.
        last = min([way.hole for way in distinct if way.or_more and way.is_sure], default=target)
        kept = [way for place, way in enumerate(distinct) if way.hole <= last or place == 0]
        short = tuple([way for way in kept if way.hole < target])
        out = tuple([way for way in distinct if way.hole == target])
        board = self._replace(pegs=(*self.pegs[:side], short, *self.pegs[side + 1 :]))
        ending = (*self.pegs[:side], out, *self.pegs[side + 1 :])
        if not all(ending):  # this side cannot be out, or another surely went out first
            return board
        if not self.result and ways[0].hole == target:
            board = board._replace(result=tuple([each[0] for each in ending]))
        return board._replace(endings=(*self.endings, ending))


def _one_for_each_hole(ways: Sequence[Way]) -> list[Way]:
    """Return the ways without repeats. Of those that end alike, keep the first sure one if any."""
    found: dict[tuple[int, bool], Way] = {}
    for way in ways:
        end = way.hole, way.or_more
        if end not in found or (way.is_sure and not found[end].is_sure):
            found[end] = way
    return list(found.values())


def _best_fit(
    scores: Sequence[int], moments: Sequence[Pegs], targets: Sequence[int]
) -> tuple[Pegs, list[Verdict]]:
    """Return the first of the ``moments`` that best fits the ``scores``, and its verdicts."""
    judged = [(pegs, list(map(_verdict_on_score, scores, pegs, targets))) for pegs in moments]

    def faults(moment: tuple[Pegs, list[Verdict]]) -> tuple[int, int]:
        _, verdicts = moment
        return verdicts.count("wrong"), verdicts.count("unsure")

    return min(judged, key=faults)


def _verdict_on_score(score: int, ways: Sequence[Way], target: int) -> Verdict:
    """Judge a side's written ``score`` against the ``ways`` that its peg may have moved.

    It is "right" if what is written leads there, and "unsure" if it needs something that is not
    written, such as nobs. After a forgotten play, any later hole short of the target fits too.
    """
    fitting = [w for w in ways if score == w.hole or (w.or_more and w.hole < score < target)]
    if any(way.is_sure for way in fitting):
        return "right"
    return "unsure" if fitting else "wrong"

"""The fourth step: audit a deal's claims, and peg its points as the players did."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from cribbage._partial import (
    Choice,
    PartHand,
    PartView,
    action_of,
    verdicts_on_counts,
    with_known_suits,
    without_each,
)
from cribbage.errors import LineError
from cribbage.game import Action, Cut, Deal, Phase, Resign, Show
from cribbage.notation._holding import Course, DealCards
from cribbage.notation._lines import DealLine, WrittenClaim
from cribbage.notation._miscount import Finding
from cribbage.notation._pegs import Board
from cribbage.notation._settling import AuditedAction, settle_card, settle_hand, settle_unclaimed


class PointsMade(NamedTuple):
    """The true points that a seat made in one part of a deal. Pegging includes his heels."""

    seat: int
    as_dealer: bool
    part: str  # "pegging", "hand" or "crib"
    points: float


class AuditedDeal(NamedTuple):
    """A deal whose claims have been judged and whose points have been pegged."""

    line: DealLine
    deal: DealCards
    start: Board  # the pegs before the deal
    board: Board  # the pegs where the line stops
    end: PartView  # what every seat can see there
    history: tuple[AuditedAction, ...]  # without any calls in muggins that cannot be judged
    findings: tuple[Finding, ...]

    @property
    def has_its_play(self) -> bool:
        """Whether every card that was laid is written."""
        return not (self.line.forgotten or any(way.or_more for way in self.board.as_written))

    def points_made(self) -> Iterator[PointsMade]:
        """Yield the true points of each part of the deal that is both complete and written."""
        deal, claims = self.deal, self.line.show or ()
        shows = [action for _, action in self.history if isinstance(action, Show)]
        if shows and self.has_its_play:
            for seat, pegged in enumerate(self._pegged()):
                yield PointsMade(seat, seat == deal.dealer, "pegging", pegged)
        for place, show in enumerate(shows):
            hand = deal.shown(place)
            points = _true_points(hand, claims[place].points if place < len(claims) else None)
            if points is not None:
                part = "crib" if hand.is_crib else "hand"
                yield PointsMade(show.seat, show.seat == deal.dealer, part, points)

    def actions(self) -> Iterator[Action]:
        """Yield the deal's actions, for the reducer. It must have its play, and every suit."""
        deal, laid = self.deal, iter(self.deal.laid_as_held())
        for view, move in self.history:
            if view.phase is Phase.DEAL and move is None:
                hands = [kept + thrown for kept, thrown in zip(deal.kept, deal.thrown, strict=True)]
                from_pack = without_each(deal.crib, chain(*deal.thrown))
                yield Deal(map(with_known_suits, hands), with_known_suits(from_pack))
            elif move is None:
                yield Cut(with_known_suits([deal.starter]))
            elif isinstance(move, Choice):
                yield action_of(move if move.is_throw else move._replace(cards=(next(laid),)))
            else:
                yield move

    def _pegged(self) -> list[int]:
        """Return what each seat pegged for heels and in the play."""
        pegged = [0] * self.deal.rules.players
        for way in self.board.as_written:
            for seat, part, score in way.awards:
                if part in ("heels", "pegged"):
                    pegged[seat] += score.total
        return pegged


def audit(line: DealLine, course: Course, start: Board) -> AuditedDeal:
    """Judge the claims that ``line`` makes for each step of ``course``, pegging from ``start``."""
    board, end = start, course.view
    due: PartView | None = None  # the view, once the line has stopped with a call due
    history: list[AuditedAction] = []
    findings: list[Finding] = []
    play, show = list(line.play or ()), list(line.show or ())  # what is still to be judged
    count_verdicts = verdicts_on_counts(course.deal.laid, [laid.total for laid in play])
    for step in course.steps:
        laid = play.pop(0) if step.kind == "lay" else None
        claim = show.pop(0) if step.hand and show else None
        if written := laid or claim:
            _check_it_goes_on(board, line, written.column, due)
            board = board.going_on()
        elif due or (line.sequel == "nothing" and board.other_may_be_out(step.seat)):
            end = step.before  # nothing tells whether this step was ever taken
            break
        if laid:
            settled = settle_card(step, laid, next(count_verdicts), board, line)
        elif step.hand:
            settled = settle_hand(step, step.hand, claim or WrittenClaim(), board, line)
        else:
            settled = settle_unclaimed(step, course.deal, board)
        if not board.result:
            history.append(AuditedAction(step.before._replace(scores=board.scores), step.action))
            history += settled.calls
        board, due = settled.board, settled.due
        findings += settled.findings
    if show:  # claims are left over, because the game ended, a call is due or the play stops short
        _check_it_goes_on(board, line, show[0].column, due)
        raise _unfinished_play(line)
    if due and line.is_played_out:
        _check_it_goes_on(board, line, "play", due)
    may_be_over = board.result or (board.endings and line.sequel == "result")
    if end.phase is Phase.PLAY and line.reaches_the_show and not may_be_over:
        raise _unfinished_play(line)
    end = due or end
    if line.resigned is not None:
        _check_it_goes_on(board, line, "resign", due=None)  # a seat may resign with a call due
        board = board.going_on()
        history.append(AuditedAction(end._replace(scores=board.scores), Resign(line.resigned)))
    end = end.at_scores(board.scores, line.resigned)
    return AuditedDeal(line, course.deal, start, board, end, tuple(history), tuple(findings))


def _check_it_goes_on(board: Board, line: DealLine, where: int | str, due: PartView | None) -> None:
    """More is written at ``where``, so raise if the game is over or a call is still ``due``."""
    if board.is_surely_over:
        scores = "-".join(map(str, board.scores))
        raise line.fault(f"the game is over before this, at {scores}; stop there", where)
    if due:
        raise line.fault("a claim or a challenge is still due before this", where)


def _unfinished_play(line: DealLine) -> LineError:
    why = "the play is unfinished; end it with ... if the rest is forgotten"
    return line.fault(why, line.play[-1].column if line.play else "play")


def _true_points(hand: PartHand, claimed: int | None) -> float | None:
    """Return the claim if the cards allow it, or else their mean; or None if a rank is unknown."""
    if claimed is not None and hand.verdict(claimed) != "wrong":
        return claimed
    return hand.mean if hand.has_every_rank else None

"""The fourth step: audit a deal's claims, and peg its points as the players did."""

from collections.abc import Iterator
from typing import NamedTuple

from cribbage.errors import LineError
from cribbage.game import Phase, Resign, Show
from cribbage.known import DealRun, KnownAction, KnownBoard, KnownDeal, KnownView, PointsMade
from cribbage.notation._lines import DealLine, WrittenClaim
from cribbage.notation._miscount import Finding
from cribbage.notation._settling import AuditedAction, settle_card, settle_hand, settle_unclaimed
from cribbage.scoring import KnownHand, Verdict, verdicts_on_counts


class AuditedDeal(NamedTuple):
    """A deal whose claims have been judged and whose points have been pegged."""

    line: DealLine
    deal: KnownDeal
    start: KnownBoard  # the pegs before the deal
    board: KnownBoard  # the pegs where the line stops
    end: KnownView  # what every seat can see there
    history: tuple[AuditedAction, ...]  # without any calls in muggins that cannot be judged
    findings: tuple[Finding, ...]

    @property
    def actions(self) -> list[KnownAction | None]:
        return [each.action for each in self.history]

    @property
    def has_its_play(self) -> bool:
        """Whether every card that was laid is written."""
        return not (self.line.forgotten or any(way.or_more for way in self.board.as_written))

    def points_made(self) -> Iterator[PointsMade]:
        """Yield the true points of each part of the deal that is both complete and written."""
        deal, claims = self.deal, self.line.show or ()
        shows = sum([isinstance(action, Show) for action in self.actions])
        if shows and self.has_its_play:
            for seat, pegged in enumerate(self._pegged()):
                yield PointsMade(seat, seat == deal.dealer, "pegging", pegged)
        for place in range(shows):
            shown = deal.shown_after(place)
            claimed = claims[place].points if place < len(claims) else None
            points = _true_points(deal.hand_to_score(shown), claimed)
            if points is not None:
                is_dealer = shown.seat == deal.dealer
                yield PointsMade(shown.seat, is_dealer, "crib" if shown.is_crib else "hand", points)

    def _pegged(self) -> list[int]:
        """Return what each seat pegged for heels and in the play."""
        pegged = [0] * self.deal.rules.players
        for way in self.board.as_written:
            for seat, part, score in way.awards:
                if part in ("heels", "pegged"):
                    pegged[seat] += score.total
        return pegged


def audit(line: DealLine, run: DealRun, start: KnownBoard) -> AuditedDeal:
    """Judge the claims that ``line`` makes for each step of ``run``, pegging from ``start``."""
    board, end = start, run.end
    due: KnownView | None = None  # the view, once the line has stopped with a call due
    history: list[AuditedAction] = []
    findings: list[Finding] = []
    play, show = list(line.play or ()), list(line.show or ())  # what is still to be judged
    count_verdicts = _verdicts_on_counts(line, run)
    for step in run.steps:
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
            settled = settle_unclaimed(step, run.deal, board)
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
    return AuditedDeal(line, run.deal, start, board, end, tuple(history), tuple(findings))


def _verdicts_on_counts(line: DealLine, run: DealRun) -> Iterator[Verdict]:
    """Return a verdict for each card laid, on any count that is written after it."""
    play = line.play or ()
    true = [step.total for step in run.steps if step.kind == "lay"]
    return verdicts_on_counts([laid.card for laid in play], true, [laid.total for laid in play])


def _check_it_goes_on(
    board: KnownBoard, line: DealLine, where: int | str, due: KnownView | None
) -> None:
    """More is written at ``where``, so raise if the game is over or a call is still ``due``."""
    if board.is_surely_over:
        scores = "-".join(map(str, board.scores))
        raise line.fault(f"the game is over before this, at {scores}; stop there", where)
    if due:
        raise line.fault("a claim or a challenge is still due before this", where)


def _unfinished_play(line: DealLine) -> LineError:
    why = "the play is unfinished; end it with ... if the rest is forgotten"
    return line.fault(why, line.play[-1].column if line.play else "play")


def _true_points(hand: KnownHand, claimed: int | None) -> int | None:
    """Return the claim if the cards allow it, or else their score; or None if that is unknown."""
    if claimed is not None and hand.verdict(claimed) != "wrong":
        return claimed
    return hand.score.total if hand.has_every_rank else None

"""Audit one deal: judge what is claimed at each step, and peg its points as the players did."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cribbage._partial import (
    UNKNOWN,
    Choice,
    Move,
    PartHand,
    PartView,
    Verdict,
    action_of,
    rank_alone,
    rest_of_the_pack,
    verdicts_on_counts,
    with_known_suits,
    without_each,
)
from cribbage.cards import Rank
from cribbage.errors import LineError
from cribbage.game import (
    Action,
    Award,
    Challenge,
    Claim,
    Cut,
    Deal,
    Phase,
    Resign,
    Show,
    may_challenge,
)
from cribbage.notation._deal import Course, DealCards, DealStep
from cribbage.notation._lines import Call, DealLine, Laid, Place, WrittenAward, WrittenClaim
from cribbage.notation._miscount import Claimant, Finding
from cribbage.notation._pegs import Board, Totals
from cribbage.rules import opponent_of, pegs_own_penalties
from cribbage.scoring import find_heels, score_of

_NO_MUGGINS = "these rules have no muggins here; see the rules line"


class AuditedAction(NamedTuple):
    view: PartView  # what every seat could see before the action, with the scores
    action: Move | Resign | Award | None  # None for a deal, a cut, or a forgotten play
    miscounted: tuple[int, int] | None = None  # without muggins: a wrong claim, and the true count


class Settled(NamedTuple):
    """The outcome of one step."""

    board: Board  # the pegs after it
    findings: Sequence[Finding] = ()
    calls: Sequence[AuditedAction] = ()  # its claim and challenge in muggins, and awards between
    due: PartView | None = None  # the view, if the line stops with a call due
    miscounted: tuple[int, int] | None = None


def settle_unclaimed(step: DealStep, deal: DealCards, board: Board) -> Settled:
    """Peg a step for which nothing is claimed: the deal, a throw, the cut or a forgotten play."""
    if step.kind == "forget":
        return Settled(board.forget_the_play())
    if step.kind == "cut" and deal.starter is UNKNOWN:
        heels = score_of(find_heels(rank_alone(Rank.JACK)))
        may_be_a_jack = any(card.rank == Rank.JACK for card in rest_of_the_pack(deal.cards))
        totals = Totals([0], [heels.total] if may_be_a_jack else [])
        return Settled(board.peg(step.seat, "heels", heels, totals))
    if not step.score.items:
        return Settled(board)
    part = "heels" if step.kind == "cut" else "head start"
    return Settled(board.peg(step.seat, part, step.score))


def settle_card(
    step: DealStep, laid: Laid, count_verdict: Verdict, board: Board, line: DealLine
) -> Settled:
    """Judge what is written after the card ``laid``, and peg the card and any go.

    ``count_verdict`` is the verdict on its written count, which depends on the counts before it.
    """
    seat, score, go = step.seat, step.score, step.go
    who = Claimant(line.number, seat, line.names)
    claim = laid.claim._replace(column=laid.column)
    with_go = board.totals_for_card(seat, score, go)
    so_far = (*step.before.laid, laid.card)
    if step.claiming:  # in muggins the go is not claimed
        true, claimed = Totals([score.total]), _claimed_for_card(step, laid, with_go)
        findings = who.card(laid._replace(points=None), so_far, score, count_verdict, true)
        findings += [who.points(points, so_far, score, true) for points in claimed]
        claim = claim._replace(points=claimed[0] if claimed else None)
        settled = _muggins(step, step.claiming, claim, true, board, line)
    else:
        if laid.claim != WrittenClaim():
            raise line.fault(_NO_MUGGINS, laid.column)
        go_counts = with_go.sure[:1] != [score.total]  # not if it is void, or the card won
        made = score_of(score.items + go.items) if go_counts else score
        findings = who.card(laid, so_far, made, count_verdict, with_go)
        if laid.points is not None and laid.points not in with_go.every:
            return _miscounted(seat, "pegged", laid.points, with_go, board, findings)
        settled = Settled(board.peg(seat, "pegged", score))
    board = settled.board
    if go.items and not settled.due:
        board = board.peg(seat, "pegged", go)
    return Settled(board, findings, settled.calls, settled.due)


def settle_hand(
    step: DealStep, hand: PartHand, claim: WrittenClaim, board: Board, line: DealLine
) -> Settled:
    """Judge the ``claim`` for a hand or crib, and peg it. The claim may have no points written."""
    seat, claimed = step.seat, claim.points
    is_wrong = claimed is not None and hand.verdict(claimed) == "wrong"
    findings = []
    if claimed is not None and (hand.has_every_rank or is_wrong):  # or else it is taken on trust
        findings.append(Claimant(line.number, seat, line.names).hand(claimed, hand))
    if step.claiming:
        true = _totals_for_hand(hand, None if is_wrong else claimed)
        return _muggins(step, step.claiming, claim, true, board, line)._replace(findings=findings)
    if claim.muggins is not None or claim.due or _awards_while_due("claim", step, line):
        raise line.fault(_NO_MUGGINS, claim.column)
    if claimed is None:
        board = board.peg(seat, step.part, hand.score, _totals_for_hand(hand))
    elif is_wrong:
        return _miscounted(seat, step.part, claimed, _totals_for_hand(hand), board, findings)
    else:
        board = board.peg(seat, step.part, hand.score, Totals([claimed]))
    return Settled(board, findings)


def _miscounted(
    seat: int, part: str, claim: int, true: Totals, board: Board, findings: Sequence[Finding]
) -> Settled:
    """Peg a wrong ``claim`` in a game without muggins. Of the ``true`` totals, note the nearest."""
    nearest = min(true.every, key=lambda total: abs(total - claim), default=claim)
    return Settled(
        board.peg_wrong_claim(seat, part, claim, true), findings, miscounted=(claim, nearest)
    )


def _claimed_for_card(step: DealStep, laid: Laid, with_go: Totals) -> list[int]:
    """Return the points claimed for a card in muggins, without its go.

    "(claim 2)" and "(15-2)" are both claims, so there are two if they disagree. ``with_go`` is
    what the second kind should say.
    """
    claimed = [] if laid.claim.points is None else [laid.claim.points]
    if laid.points is None:
        return claimed
    if laid.points in with_go.sure:
        return claimed or [step.score.total]
    without_go = max(0, laid.points - step.go.total)
    return claimed if without_go in claimed else [*claimed, without_go]


def _totals_for_hand(hand: PartHand, trusted: int | None = None) -> Totals:
    """Return what a hand may be worth. ``trusted`` is any claim that its cards allow."""
    if hand.has_every_rank:  # only suits can be in doubt
        return Totals([hand.score.total if trusted is None else trusted], hand.possible)
    return Totals(hand.possible if trusted is None else [trusted, *hand.possible])


def _muggins(
    step: DealStep,
    view: PartView,
    claim: WrittenClaim,
    true: Totals,
    board: Board,
    line: DealLine,
) -> Settled:
    """Settle a ``claim`` for ``true`` points and its challenge. ``view`` is from just before them.

    A claim that is left out was right, and a challenge that is left out was for no points.
    """
    board, calls = _peg_awards(_awards_while_due("claim", step, line), view, board, line)
    if claim.due == "claim":
        return Settled(board, calls=calls, due=view)
    if calls:
        _check_it_goes_on(board, line, claim.column, due=None)
    seat, opponent = step.seat, opponent_of(line.rules, step.seat)
    challenged = claim.muggins or 0
    if max(claim.points or 0, challenged) > line.rules.best_hand:
        raise line.fault(f"points must be from 0 to {line.rules.best_hand}", claim.column)
    claimed = true.sure[0] if claim.points is None else claim.points
    challengeable = [claim.points is None or may_challenge(n, claimed) for n in true.every]
    calls.append(AuditedAction(view._replace(scores=board.scores), Claim(seat, claimed)))
    board = board.peg_call(seat, step.part, true, claim.points)

    between = _awards_while_due("muggins", step, line)
    if claim.due or challenged or between:
        if not any(challengeable) or board.is_surely_over:
            raise line.fault("no challenge follows an overclaim or a win", claim.column)
        board = board.going_on()
    view = view._replace(phase=Phase.CHALLENGE, to_act=(opponent,), claim=claimed)
    board, awarded = _peg_awards(between, view, board, line)
    if between and not claim.due:
        _check_it_goes_on(board, line, claim.column, due=None)
    calls, view = calls + awarded, view._replace(scores=board.scores)
    if challengeable[0] and not (board.result or claim.due):
        calls.append(AuditedAction(view, Challenge(opponent, challenged)))
    if challenged or (pegs_own_penalties(line.rules) and not claim.due):
        board = board.peg_call(seat, "muggins", true, claim.points, challenged)

    # A review cannot judge the calls if unwritten cards or suits decide whether the claim is right.
    if len(set(true.every)) > 1 and claimed in true.every:
        calls = [each for each in calls if isinstance(each.action, Award)]
    return Settled(board, calls=calls, due=view if claim.due else None)


def _awards_while_due(call: Call, step: DealStep, line: DealLine) -> list[WrittenAward]:
    """Return the awards that were made while this ``call`` was due for a card or a hand."""
    return line.awards_at(Place(step.place.stage, step.place.done + 1), call)


def _peg_awards(
    awards: Sequence[WrittenAward], view: PartView, board: Board, line: DealLine
) -> tuple[Board, list[AuditedAction]]:
    """Peg ``awards`` that were made in this ``view``. Return the board, and their history."""
    history = []
    for each in awards:
        _check_it_goes_on(board, line, each.column, due=None)
        board = board.going_on()
        history.append(AuditedAction(view._replace(scores=board.scores), each.award))
        board = board.peg_award(each.award)
        if any(column > each.column for column, _ in line.cards):
            _check_it_goes_on(board, line, each.column, due=None)
    return board, history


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
        shows = [action for _, action, _ in self.history if isinstance(action, Show)]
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
        for view, move, _ in self.history:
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
            for seat, part, points, _ in way.pegged:
                if part in ("heels", "pegged"):
                    pegged[seat] += points
        return pegged


def audit(line: DealLine, course: Course, start: Board) -> AuditedDeal:
    """Judge the claims that ``line`` makes for each step of ``course``, pegging from ``start``."""
    board, end = start, course.view
    due: PartView | None = None  # the view, once the line has stopped with a call due
    history: list[AuditedAction] = []
    findings: list[Finding] = []
    play, show = list(line.play or ()), list(line.show or ())  # what is still to be judged
    count_verdicts = verdicts_on_counts(course.deal.laid, [laid.total for laid in play])
    awards = [each for each in line.awards if not each.due]  # the rest go with their calls
    for step in course.steps:
        now = [each for each in awards if each.place <= step.place]
        board, awarded = _peg_awards(now, step.before, board, line)
        history, awards = history + awarded, awards[len(now) :]
        laid = play.pop(0) if step.kind == "lay" else None
        claim = show.pop(0) if step.hand and show else None
        if written := laid or claim or (awards[0] if awards else None):
            _check_it_goes_on(board, line, written.column, due)
            board = board.going_on()
        elif awarded and line.order and step.kind == "throw":
            _check_it_goes_on(board, line, "order", due)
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
            before = step.before._replace(scores=board.scores)
            history.append(AuditedAction(before, step.action, settled.miscounted))
            history += settled.calls
        board, due = settled.board, settled.due
        findings += settled.findings
    if show:  # claims are left over, because the game ended, a call is due or the play stops short
        _check_it_goes_on(board, line, show[0].column, due)
        raise _unfinished_play(line)
    if due and line.is_played_out:
        _check_it_goes_on(board, line, "play", due)
    board, awarded = _peg_awards(awards, due or end, board, line)
    history += awarded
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
    return sum([n * chance for n, chance in hand.odds().items()]) if hand.has_every_rank else None

"""The fourth step: audit a deal's claims, and peg its points as the players did."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage.cards import UNKNOWN, Rank, rank_alone, rest_of_the_pack
from cribbage.game import Challenge, Claim, Phase, Resign, Show
from cribbage.known import (
    DealRun,
    KnownAction,
    KnownBoard,
    KnownDeal,
    KnownStep,
    KnownView,
    PointsMade,
    Totals,
)
from cribbage.notation._lines import Call, DealLine, Laid
from cribbage.notation._miscount import Claimant, Finding
from cribbage.rules import opponent_of
from cribbage.scoring import KnownHand, LaidCard, Verdict, heels_known, verdicts_on_counts


class Turn(NamedTuple):
    view: KnownView  # what every seat could see
    action: KnownAction | None  # what happened next; None for chance


class AuditedDeal(NamedTuple):
    line: DealLine
    deal: KnownDeal
    start: KnownBoard
    board: KnownBoard
    end: KnownView
    turns: tuple[Turn, ...]  # without any calls in muggins that cannot be judged
    findings: tuple[Finding, ...]

    @property
    def has_its_play(self) -> bool:
        """Whether every card that was laid is written."""
        return not (self.line.forgotten or any(way.or_more for way in self.board.as_written))

    def points_made(self) -> Iterator[PointsMade]:
        """Yield the true points of each part of the deal that is both complete and written."""
        deal, calls = self.deal, self.line.show or ()
        shows = sum([isinstance(turn.action, Show) for turn in self.turns])
        if shows and self.has_its_play:
            pegged = [0] * deal.rules.players
            for way in self.board.as_written:
                for seat, part, score in way.awards:
                    if part in ("heels", "pegged"):
                        pegged[seat] += score.total
            for seat, points in enumerate(pegged):
                yield PointsMade(seat, seat == deal.dealer, "pegging", points)
        for place in range(shows):
            shown = deal.shown_after(place)
            hand, claim = (
                deal.hand_to_score(shown),
                calls[place].claim if place < len(calls) else None,
            )
            if claim is None or hand.verdict(claim) == "wrong":
                claim = hand.score.total if hand.has_every_rank else None
            if claim is not None:
                is_dealer = shown.seat == deal.dealer
                yield PointsMade(shown.seat, is_dealer, "crib" if shown.is_crib else "hand", claim)


class _Settled(NamedTuple):
    """What one step comes to."""

    board: KnownBoard
    findings: Sequence[Finding] = ()
    calls: Sequence[Turn] = ()
    due: KnownView | None = None  # the view, if the line stops with a call due


def audit(line: DealLine, run: DealRun, start: KnownBoard) -> AuditedDeal:
    board, end, due, turns, findings = start, run.end, None, list[Turn](), list[Finding]()
    play, show = list(line.play or ()), list(line.show or ())
    totals = [step.total for step in run.steps if step.kind == "lay"]
    counts = verdicts_on_counts([x.card for x in play], totals, [x.total for x in play])
    for step in run.steps:
        laid = play.pop(0) if step.kind == "lay" else None
        call = show.pop(0) if step.hand and show else None
        if written := laid or call:
            board = _going_on(board, line, written.column, due)
        elif due or (line.sequel == "nothing" and board.other_may_be_out(step.seat)):
            end = step.before  # nothing tells whether this count was ever made
            break
        if laid:
            settled = _card(step, laid, next(counts), board, line)
        elif step.hand:
            settled = _hand(step, step.hand, call or Call(), board, line)
        else:
            settled = _Settled(_unclaimed(step, run.deal, board))
        if not board.result:
            before = step.before._replace(scores=board.scores)
            turns += [Turn(before, step.action), *settled.calls]
        board, due = settled.board, settled.due
        findings += settled.findings
    if show or (due and line.is_played_out):
        _going_on(board, line, show[0].column if show else "play", due)
    may_be_over = board.result or (board.endings and line.sequel == "result")
    if show or (end.phase is Phase.PLAY and line.reaches_the_show and not may_be_over):
        why = "the play is unfinished; end it with ... if the rest is forgotten"
        raise line.fault(why, line.play[-1].column if line.play else "play")
    if line.resigned is not None:
        board = _going_on(board, line, "resign", None)
        turns.append(Turn((due or end)._replace(scores=board.scores), Resign(line.resigned)))
    end = (due or end).at_scores(board.scores, line.resigned)
    return AuditedDeal(line, run.deal, start, board, end, tuple(turns), tuple(findings))


def _going_on(
    board: KnownBoard, line: DealLine, where: int | str, due: KnownView | None
) -> KnownBoard:
    """Something more is written, so the game did not end before it."""
    if board.is_surely_over:
        scores = "-".join(map(str, board.scores))
        raise line.fault(f"the game is over before this, at {scores}; stop there", where)
    if due:
        raise line.fault("a claim or a challenge is still due before this", where)
    return board.going_on()


def _unclaimed(step: KnownStep, deal: KnownDeal, board: KnownBoard) -> KnownBoard:
    if step.kind == "forget":
        return board.forget_the_play()
    jack, part = rank_alone(Rank.JACK), "heels" if step.kind == "cut" else "head start"
    if step.kind == "cut" and deal.starter is UNKNOWN:
        heels = heels_known(jack)
        is_free = any(card.rank == jack.rank for card in rest_of_the_pack(deal.cards))
        return board.peg(step.seat, part, heels, Totals([0], [heels.total] if is_free else []))
    return board.peg(step.seat, part, step.score) if step.score.items else board


def _card(
    step: KnownStep, laid: Laid, count: Verdict, board: KnownBoard, line: DealLine
) -> _Settled:
    seat, score, go = step.seat, step.score, step.go
    who, call = Claimant(line.number, seat, line.names), laid.call._replace(column=laid.column)
    with_go = board.totals_for_card(seat, score, go)
    played = LaidCard([*(each.card for each in step.before.laid), laid.card], step.total, score)
    if step.claiming:  # in muggins the go is not claimed
        true, claims = Totals([score.total]), [] if call.claim is None else [call.claim]
        if laid.points in with_go.right:
            claims = claims or [score.total]
        elif laid.points is not None:
            claims.append(max(0, laid.points - go.total))
        findings = who.card(laid._replace(points=None), played, count, true)
        findings += [who.points(n, played, true) for n in dict.fromkeys(claims)]
        call = call._replace(claim=claims[0] if claims else None)
        settled = _muggins(step, step.claiming, call, true, board, line)._replace(findings=findings)
    else:
        _refuse_calls(call, call.claim, line)
        made = score if with_go.right[:1] == [score.total] else score.and_then(go)
        findings = who.card(laid, played._replace(score=made), count, with_go)
        if laid.points is not None and laid.points not in (*with_go.right, *with_go.possible):
            return _Settled(board.peg_wrong_claim(seat, "pegged", laid.points, with_go), findings)
        settled = _Settled(board.peg(seat, "pegged", score), findings)
    if go.items and not settled.due:
        return settled._replace(board=settled.board.peg(seat, "pegged", go))
    return settled


def _hand(
    step: KnownStep, hand: KnownHand, call: Call, board: KnownBoard, line: DealLine
) -> _Settled:
    claim, findings = call.claim, []
    is_wrong = claim is not None and hand.verdict(claim) == "wrong"
    if claim is not None and (hand.has_every_rank or is_wrong):  # or else it is taken on trust
        findings.append(Claimant(line.number, step.seat, line.names).hand(claim, hand))
    if not step.claiming:
        _refuse_calls(call, None, line)
        if claim is not None and not is_wrong:
            return _Settled(board.peg(step.seat, step.part, hand.score, Totals([claim])), findings)
    true = (
        Totals([hand.score.total], hand.possible) if hand.has_every_rank else Totals(hand.possible)
    )
    if claim is not None and not is_wrong:
        true = true._replace(right=[claim] if hand.has_every_rank else [claim, *true.right])
    if step.claiming:
        return _muggins(step, step.claiming, call, true, board, line)._replace(findings=findings)
    if claim is None:
        return _Settled(board.peg(step.seat, step.part, hand.score, true))
    return _Settled(board.peg_wrong_claim(step.seat, step.part, claim, true), findings)


def _muggins(
    step: KnownStep, view: KnownView, call: Call, true: Totals, board: KnownBoard, line: DealLine
) -> _Settled:
    """Settle a claim and its challenge. Left out, they are right and silent."""
    seat, opponent, called = step.seat, opponent_of(line.rules, step.seat), call.muggins or 0
    if call.due == "claim":
        return _Settled(board, due=view)
    if max(call.claim or 0, called) > line.rules.best_hand:
        raise line.fault(f"points must be from 0 to {line.rules.best_hand}", call.column)
    claim = true.right[0] if call.claim is None else call.claim
    missed = true.map(lambda total: 0 if call.claim is None else total - claim)
    calls = [Turn(view._replace(scores=board.scores), Claim(seat, claim))]
    board = board.peg_claim(seat, step.part, call.claim, true)
    if call.due or called:
        if max([*missed.right, *missed.possible]) < 0 or board.is_surely_over:
            raise line.fault("no challenge follows an overclaim or a win", call.column)
        board = board.going_on()
    view = view._replace(
        phase=Phase.CHALLENGE, to_act=(opponent,), claim=claim, scores=board.scores
    )
    if missed.right[0] >= 0 and not (board.result or call.due):
        calls.append(Turn(view, Challenge(opponent, called)))
    if called:
        board = board.peg_challenge(seat, called, missed)
    totals = {*true.right, *true.possible}
    can_be_judged = len(totals) == 1 or claim not in totals
    return _Settled(board, (), calls if can_be_judged else (), view if call.due else None)


def _refuse_calls(call: Call, claim: int | None, line: DealLine) -> None:
    if claim is not None or call.muggins is not None or call.due:
        raise line.fault("these rules have no muggins here; see the rules line", call.column)

"""Audit each deal of a game, and check that the deal passes on and the scores follow."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from cribbage._partial import PartView
from cribbage.errors import LineError
from cribbage.game import Award, after_awards, sides_out
from cribbage.notation._deal import Course, work_out
from cribbage.notation._deal_audit import AuditedDeal, audit
from cribbage.notation._lines import NO_STAR, DealLine, Sequel, name_of
from cribbage.notation._miscount import Claimant, Finding, Miscount, miscounts_in
from cribbage.notation._pegs import Board
from cribbage.rules import endless, next_seat, seats_of


class Checked(NamedTuple):
    """What comes of checking a record's deals."""

    deals: dict[int, AuditedDeal]  # those that can be read, by their numbers from 1
    end: PartView | None  # where the game stands after them
    findings: tuple[Finding, ...]
    errors: tuple[LineError, ...]


def check_deals(lines: Sequence[DealLine | None]) -> Checked:
    """Check a record's deals in turn. None stands for a line that could not be read.

    Each line has its own scores, so one that is wrong or unreadable does not spoil the rest.
    """
    deals: dict[int, AuditedDeal] = {}
    end: PartView | None = None
    findings: list[Finding] = []
    errors: list[LineError] = []
    lines, too_late = _split_at_the_result(lines)
    for number, line in enumerate(lines, 1):
        if line is None:
            continue
        before = deals.get(number - 1)
        sequel = _sequel_to(number, lines)
        try:
            _check_it_can_follow(line, before)
            begins_no_deal = line.is_final or (line.dealer is None and number > 1)
            if begins_no_deal and line.has_scores_alone and sequel == "nothing":
                on_the_scores, _ = _check_scores(before, line, line.side_scores)
                findings += on_the_scores
                end = _view_at_last_scores(line, before)
            else:
                audited = _check_as_far_as_it_went(attrs.evolve(line, sequel=sequel), before)
                deals[number] = audited
                findings += audited.findings
                end = audited.end
        except LineError as error:
            errors.append(error)
    return Checked(deals, end, tuple(findings), (*errors, *too_late))


def miscount_in_the_result(lines: Sequence[DealLine | None]) -> Miscount | None:
    """Return any miscount in a game's final scores, or any overclaim that took a side out."""
    checked, last = check_deals(lines), lines[-1]
    wrong = miscounts_in(checked.findings, "wrong")
    if last is None or not checked.deals:
        return None
    if last.is_final and (in_the_result := [each for each in wrong if each.line == last.number]):
        return in_the_result[0]
    deal, rules = checked.deals[max(checked.deals)], last.rules
    if rules.muggins:  # whose rules put an overclaim right
        return None
    for side, way in enumerate(deal.board.result or ()):
        overclaims = [
            each
            for each in miscounts_in(deal.findings, "wrong")
            if each.what in ("play", "hand", "crib")
            and each.seat in seats_of(rules, side)
            and each.claimed > each.right
        ]
        claimed = deal.start.scores[side] + sum(each.points for each in way.pegged)
        excess = sum(each.claimed - each.right for each in overclaims)
        if claimed - excess < rules.targets[side] <= claimed:
            return overclaims[0]
    return None


def _split_at_the_result(
    lines: Sequence[DealLine | None],
) -> tuple[Sequence[DealLine | None], list[LineError]]:
    """Return the lines as far as the game's result, and an error for each that comes after it."""
    for number, line in enumerate(lines, 1):
        # With a star, the line may be a deal whose score is mistyped.
        if line and line.is_result and line.dealer is None:
            why = (
                f"the game ended on line {line.number}; for another, put a blank line first, "
                "and read the file with read_records or cribbage check"
            )
            return lines[:number], [later.fault(why) for later in lines[number:] if later]
    return lines, []


def check_deal(line: DealLine, before: AuditedDeal | None = None) -> AuditedDeal:
    """Work out and audit one line. Its scores are judged by the deal ``before``, if any."""
    if out := sides_out(line.rules, line.side_scores):
        side = out[0]
        raise line.fault(f"the game is over at {line.side_scores[side]}", _score_of(side, line))
    if line.dealer is None:
        raise line.fault(NO_STAR, "score 0")
    course = Course(work_out(line, line.dealer, is_first=before is None))
    findings, start = _check_scores(before, line, _scores_before(line, course))
    audited = audit(line, course, start)
    return audited._replace(findings=(*findings, *audited.findings))


def _check_as_far_as_it_went(line: DealLine, before: AuditedDeal | None) -> AuditedDeal:
    """Check a deal of a record. If an award ends the game, the deal was not played out."""
    if line.awards and line.sequel == "result":
        stopped = check_deal(attrs.evolve(line, sequel="position"), before)
        if stopped.board.result and isinstance(stopped.history[-1].action, Award):
            return stopped
    return check_deal(line, before)


def _sequel_to(number: int, lines: Sequence[DealLine | None]) -> Sequel:
    """Return what follows the line with this ``number``, from 1."""
    if number == len(lines):
        return "nothing"
    following = lines[number]
    if following is None or following.is_final:  # an unreadable line may be the result
        return "result"
    return "deal"


def _scores_before(line: DealLine, course: Course) -> tuple[int, ...]:
    """Return each side's score before the deal. After "now", take off what was pegged in it."""
    if not line.now:
        return line.side_scores
    from_zero = Board.at(endless(line.rules), [0] * line.rules.sides)
    pegged = audit(line, course, from_zero).board.scores
    scores = tuple([now - points for now, points in zip(line.side_scores, pegged, strict=True)])
    # A position may follow a miscount that it does not show, but a record shows them all.
    if min(scores) < 0 and line.sequel != "position" and not line.rules.muggins:
        raise line.fault("these scores are less than was pegged in this deal", "score 0")
    return scores


def _check_it_can_follow(line: DealLine, before: AuditedDeal | None) -> None:
    """Raise if two sides are out, the deal ``before`` was resigned, or the wrong seat deals."""
    if len(sides_out(line.rules, line.side_scores)) > 1:
        raise line.fault("only one side can reach its target")
    if before is None or (line.dealer is None and not line.is_final):
        return
    if before.line.resigned is not None:
        raise line.fault(f"the game was resigned on line {before.line.number}")
    dealer = next_seat(line.rules, before.deal.dealer)
    if line.dealer != dealer and not (line.is_final or before.board.is_surely_over):
        who = name_of(dealer, line.names)
        why = f"the deal passes to {who}, so the star is on the wrong score, or a deal is left out"
        raise line.fault(why)


def _view_at_last_scores(line: DealLine, before: AuditedDeal | None) -> PartView:
    """Return where a game stands, by the scores on its last line."""
    rules = line.rules
    dealer = next_seat(rules, before.deal.dealer) if before else 0
    view = PartView.before_a_deal(rules, dealer)
    return view.at_scores(line.side_scores, before.line.resigned if before else None)


def _check_scores(
    before: AuditedDeal | None, line: DealLine, scores: tuple[int, ...]
) -> tuple[list[Finding], Board]:
    """Judge a line's ``scores`` by the deal ``before``.

    Return a finding for each side, and the board on which the line's own deal starts.
    """
    rules = line.rules
    if before is None:
        return [], Board.at(rules, scores)
    board, start = before.board, before.start
    taken_back = [each.award for each in before.line.awards if each.award.points < 0]
    lowest = after_awards(rules, [min([w.hole for w in ways]) for ways in start.pegs], taken_back)
    for side, ways in enumerate(start.pegs):
        if scores[side] < lowest[side]:
            why = f"a score cannot go down, from {ways[0].hole} to {scores[side]}"
            if taken_back:
                why += ", by more than was taken back"
            if board.is_surely_over and line.dealer is not None:
                why = f"the game ended on line {before.line.number}; begin another with a header"
            raise line.fault(why, _score_of(side, line))
    findings = []
    for side, (verdict, way) in enumerate(board.verdicts_on(scores)):
        who = Claimant(line.number, seats_of(rules, side)[0], line.names)
        gain = scores[side] - start.scores[side]
        is_out = way.hole == rules.targets[side]
        findings.append(who.deal(verdict, gain, way, is_out=is_out))
    return findings, board.restarted(scores, [each.verdict for each in findings])


def _score_of(side: int, line: DealLine) -> str:
    """Return the key in ``line.columns`` of a side's score."""
    return f"score {seats_of(line.rules, side)[0]}"

"""Check a record's deals one after another: the deal passes on, and the scores follow."""

from collections.abc import Sequence

import attrs

from cribbage.game import outcome_of, sides_out
from cribbage.notation._miscount import Miscount
from cribbage.notation._parser import is_final, side_scores
from cribbage.notation._parts import DealLine
from cribbage.notation._replay import Replay, replay
from cribbage.rules import Rules, next_seat, seats_of
from cribbage.scoring import score_of


@attrs.define
class Checked:
    deals: list[Replay] = attrs.Factory(list)
    miscounts: list[Miscount] = attrs.Factory(list)
    unsure: list[Miscount] = attrs.Factory(list)
    claims: int = 0


def check_deals(lines: Sequence[DealLine], rules: Rules) -> Checked:
    """Each line starts from its own scores, so one miscount does not spoil the lines after it."""
    checked = Checked()
    for place, line in enumerate(lines, 1):
        before, is_last = checked.deals[-1] if checked.deals else None, place == len(lines)
        if before and is_last and is_final(line, rules) and _has_scores_alone(line):
            _check_final_scores(before, line, checked)
            break
        if before:
            _check_goes_on(before, line)
        deal = replay(line, rules, followed=not is_last, finish=True)
        if before:
            _check_scores(before, line, deal.start, checked)
        checked.deals.append(deal)
        checked.miscounts += deal.miscounts
        checked.unsure += deal.unsure
        checked.claims += deal.claims
    return checked


def _has_scores_alone(line: DealLine) -> bool:
    return not line.is_dealt and line.resigned is None


def _check_goes_on(before: Replay, line: DealLine) -> None:
    outcome = before.board.outcome
    # A win that nobody claimed may have been missed, and is then a miscount.
    if outcome and (outcome.resigned is not None or before.won_by_claim) and not before.miscounts:
        raise line.fault(
            f"the game ended on line {before.line.number}; begin another with a header line"
        )
    if outcome and outcome.resigned is not None:
        raise line.fault(f"the game was resigned on line {before.line.number}")
    dealer = next_seat(before.rules, before.line.dealer or 0)
    if line.dealer not in (None, dealer):
        raise line.fault(f"the deal passes to seat {dealer}, so the star is on the wrong score")


def _check_final_scores(before: Replay, line: DealLine, checked: Checked) -> None:
    """A last line may give the result. It settles a game whose last points were not written."""
    rules, scores = before.rules, side_scores(line, before.rules)
    if len(sides_out(rules, scores)) > 1:
        raise line.fault("only one side can reach its target")
    if before.board.outcome and before.board.outcome.resigned is not None:
        _check_goes_on(before, line)
    _check_scores(before, line, scores, checked, final=True)
    before.board = attrs.evolve(before.board, scores=scores, outcome=outcome_of(rules, scores))


def _check_scores(
    before: Replay, line: DealLine, scores: Sequence[int], checked: Checked, *, final: bool = False
) -> None:
    rules = before.rules
    for side, (score, leeway) in enumerate(zip(scores, before.leeway, strict=True)):
        seat, start = seats_of(rules, side)[0], before.start[side]
        if score < start:
            raise line.fault(f"a score cannot go down, from {start} to {score}", f"score {seat}")
        made = score_of(
            item for e in before.awards if rules.side_of(e.seat) == side for item in e.score.items
        )
        pegged, target = before.board.scores[side], rules.targets[side]
        # Past the target the peg stops, but a miscount there is measured from the whole award.
        reached = pegged if score == target else start + made.total
        sure = {min(reached + off, target) for off in leeway.by_claims}
        possible = {min(each + off, target) for each in sure for off in leeway.by_suits}
        checked.claims += 1
        if score in sure or (leeway.unlimited and (final or score >= min(sure))):
            continue
        (checked.unsure if score in possible else checked.miscounts).append(
            Miscount(
                line=line.number,
                seat=seat,
                what="deal",
                cards="",
                claimed=score - start,
                right=made.total,
                score=made,
            )
        )
